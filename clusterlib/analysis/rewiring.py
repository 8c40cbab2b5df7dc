"""A random network with the same degrees."""

from dataclasses import replace

import numpy as np

from clusterlib.engine.edges import Edges
from clusterlib.engine.kernel import Floats, Ints, Longs
from clusterlib.engine.swaps import Fingerprints, swap_members
from clusterlib.generators.checks import seeded
from clusterlib.generators.planted import numbered
from clusterlib.listing import Listing, assemble
from clusterlib.network import Network, Report, check_network

PASSES = 6  # in each, every place asks for one swap and is asked for about one
LEAST_POOL = 32
NOTE = "Rewired at random, keeping every degree and the size of every edge."


def rewired(network: Network, seed: int = 0) -> Network:
    """Shuffle the edges by swapping members, without making a loop or a repeat.

    Each node keeps its number of edges, in and out if directed. Each edge keeps its size and its
    weight, and loops stay. Swaps are among edges of equal or nearly equal weight, so weighted
    degrees stay too: exactly if every weight is common, and roughly if not.

    >>> from clusterlib import load
    >>> karate = load("karate")
    >>> bool((rewired(karate).degrees == karate.degrees).all())
    True
    """
    check_network(network)
    listed = network.arcs or network.edges
    members = _shuffled(listed, network.n_nodes, network.is_directed, seeded(seed))
    sizes = network.edge_sizes if network.is_hypergraph else None
    tidy = assemble(
        Listing(numbered(network.n_nodes), members, sizes, listed.weights, network.is_directed)
    )
    report = Report((*network.report, NOTE))
    return replace(network, edges=tidy.edges, arcs=tidy.arcs, report=report)


def _shuffled(edges: Edges, n_nodes: int, is_directed: bool, rng: np.random.Generator) -> Ints:
    edges, starts = edges._replace(members=edges.members.copy()), edges.offsets[:-1]
    owners = np.repeat(np.arange(len(starts), dtype=np.int32), np.diff(edges.offsets))
    is_free = (edges.members[starts] != edges.members[starts + 1])[owners]
    factors = np.ones(len(owners), np.int64)
    if is_directed:  # only targets move, and an arc's print differs from that of its reverse
        is_free[starts], factors[starts] = False, 3
    places = np.flatnonzero(is_free)
    if not len(places):
        return edges.members
    places = places[np.argsort(edges.weights[owners[places]], kind="stable")]
    low, high = _pools(edges.weights[owners[places]])

    keys = rng.integers(2**62, size=n_nodes)
    prints = np.add.reduceat(keys[edges.members] * factors, starts)
    taken = np.zeros(1 << (8 * len(starts) + 2**14).bit_length(), np.uint8)
    np.add.at(taken, prints & (len(taken) - 1), np.uint8(1))
    known = Fingerprints(keys, factors, prints, taken)
    for _ in range(PASSES):
        swap_members(edges, owners, places, places[rng.integers(low, high)], known)
    return edges.members


def _pools(weights: Floats) -> tuple[Longs, Longs]:
    """For each of the rising weights, the range that it swaps within.

    A common weight has a pool to itself, and rare ones share with their neighbours.
    """
    least = max(LEAST_POOL, int(len(weights) ** 0.5))
    _, firsts, counts = np.unique(weights, return_index=True, return_counts=True)
    is_start = (counts >= least) | (np.diff(firsts // least, prepend=-1) > 0)
    bounds = np.append(firsts[is_start], len(weights))
    return np.repeat(bounds[:-1], np.diff(bounds)), np.repeat(bounds[1:], np.diff(bounds))
