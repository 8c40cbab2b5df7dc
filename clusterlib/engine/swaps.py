"""Shuffling edges by swapping their members, which keeps every degree and every size."""

from typing import NamedTuple

from clusterlib.engine.edges import Edges
from clusterlib.engine.kernel import Bytes, Ints, Longs, inlined, kernel


class Fingerprints(NamedTuple):
    """A way to refuse repeated edges, which now and then also refuses a new one.

    An edge's print is the sum of its members' random keys, each times the factor of its place.
    `taken` counts the prints by their last bits, and its length is a power of two.
    """

    keys: Longs
    factors: Longs
    prints: Longs
    taken: Bytes


@kernel
def swap_members(
    edges: Edges, owners: Ints, places: Longs, partners: Longs, known: Fingerprints
) -> None:
    """Swap the member at each place with that at its partner, unless that makes a repeat.

    `owners` has the edge of each place. Partners have the same factor.
    """
    members, (keys, factors, prints, taken) = edges.members, known
    mask = len(taken) - 1
    for turn in range(len(places)):
        here, there = places[turn], partners[turn]
        one, other = owners[here], owners[there]
        change = (keys[members[there]] - keys[members[here]]) * factors[here]
        if taken[(prints[one] + change) & mask] or taken[(prints[other] - change) & mask]:
            continue
        if _holds(edges, one, members[there]) or _holds(edges, other, members[here]):
            continue
        members[here], members[there] = members[there], members[here]
        for edge, step in ((one, change), (other, -change)):
            taken[prints[edge] & mask] -= 1
            prints[edge] += step
            taken[prints[edge] & mask] += 1


@inlined
def _holds(edges: Edges, edge: int, node: int) -> bool:
    is_held = False
    for place in range(edges.offsets[edge], edges.offsets[edge + 1]):
        is_held |= edges.members[place] == node
    return is_held
