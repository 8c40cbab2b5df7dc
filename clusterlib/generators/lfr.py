"""The benchmark of Lancichinetti, Fortunato and Radicchi (2008), by matching stubs."""

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Floats, Ints, Longs
from clusterlib.errors import InputError
from clusterlib.generators.checks import MAX_MEMBERS, checked, seeded
from clusterlib.generators.planted import is_repeat, numbered
from clusterlib.listing import Listing, assemble
from clusterlib.network import Network

REWIRINGS = 40


def lfr(
    nodes: int,
    mixing: float,
    *,
    mean_degree: float = 20,
    max_degree: int = 50,
    sizes: tuple[int, int] = (50, 500),
    exponents: tuple[float, float] = (2, 1),
    seed: int = 0,
) -> Network:
    """A simple graph with power-law degrees and community sizes, in the node attribute "group".

    Args:
        mixing: The share of each node's edges that leave its community.
        sizes: The least and the greatest size of a community.
        exponents: Those of the degrees and of the sizes.

    Stubs that would still make a loop or a repeat after rewiring are dropped. That is about one in
    a thousand, but a few in a hundred if hubs must link to most of their community.
    """
    nodes = checked("nodes", nodes, 2, MAX_MEMBERS // 4, whole=True)
    max_degree = checked("max_degree", max_degree, 1, nodes - 1, whole=True)
    mean_degree = checked("mean_degree", mean_degree, 1, min(max_degree, MAX_MEMBERS / nodes))
    least = checked("The least size", sizes[0], 2, nodes, whole=True)
    most = checked("The greatest size", sizes[1], least, nodes, whole=True)
    of_degrees, of_sizes = (checked("An exponent", each, 0, 5) for each in exponents)
    rng = seeded(seed)

    degrees = _degrees(nodes, mean_degree, max_degree, of_degrees, rng)
    inside = np.floor(degrees * (1 - checked("mixing", mixing, 0, 1)) + rng.random(nodes)).astype(
        int
    )
    groups = _assign(inside, _sizes(nodes, least, most, of_sizes, rng), rng)
    everyone = np.arange(nodes, dtype=np.int32)
    inner = _match(np.repeat(everyone, inside), groups, None, rng)
    outer = _match(np.repeat(everyone, degrees - inside), np.zeros_like(groups), groups, rng)
    table = pd.DataFrame({"group": groups + 1}, numbered(nodes))
    return assemble(
        Listing(table.index, np.append(inner, outer), nodes=table, known_groups="group")
    )


def _power_law(low: int, high: int, exponent: float) -> tuple[Longs, Floats]:
    values = np.arange(low, high + 1)
    return values, values**-exponent / (values**-exponent).sum()


def _degrees(
    nodes: int, mean: float, most: int, exponent: float, rng: np.random.Generator
) -> Longs:
    """A power law from the least degree that gives the mean, which is drawn only in part."""
    values, chances = _power_law(1, most, exponent)
    excess = np.cumsum(((values - mean) * chances)[::-1])[::-1]  # of the law from each value on
    if excess[0] > 1e-9:
        raise InputError("With this exponent and max_degree, the mean degree cannot be so low.")
    least = np.flatnonzero(excess <= 1e-9)[-1]
    chances[:least] = 0
    if values[least] < mean:
        chances[least] -= excess[least] / (values[least] - mean)
    return rng.choice(values, nodes, p=chances.clip(0) / chances.clip(0).sum())


def _sizes(nodes: int, least: int, most: int, exponent: float, rng: np.random.Generator) -> Longs:
    values, chances = _power_law(least, most, exponent)
    sizes = rng.choice(values, nodes // least + 1, p=chances)
    sizes = sizes[np.cumsum(sizes) <= nodes]
    left = nodes - sizes.sum()
    if left >= least:
        return np.append(sizes, left)
    room = np.repeat(np.arange(len(sizes)), most - sizes)
    if len(room) < left:
        raise InputError(f"Communities of {least} to {most} do not add up to {nodes:,} nodes.")
    return sizes + np.bincount(rng.choice(room, left, replace=False), minlength=len(sizes))


def _assign(inside: Longs, sizes: Longs, rng: np.random.Generator) -> Longs:
    """Seat the nodes at random among the communities that are large enough, the neediest first."""
    seats = np.repeat(np.arange(len(sizes)), sizes)
    is_free, groups = np.ones(len(seats), bool), np.empty(len(seats), np.int64)
    for need in np.unique(inside)[::-1]:
        waiting, free = (
            np.flatnonzero(inside == need),
            np.flatnonzero(is_free & (sizes[seats] > need)),
        )
        if len(free) < len(waiting):
            raise InputError("The communities are too small for these degrees and this mixing.")
        taken = rng.choice(free, len(waiting), replace=False)
        groups[waiting], is_free[taken] = seats[taken], False
    return groups


def _match(stubs: Ints, pools: Longs, apart: Longs | None, rng: np.random.Generator) -> Ints:
    """Pair stubs within their pool. Nodes with the same value of `apart` are never paired."""
    pairs = np.empty((0, 2), np.int32)
    for _ in range(REWIRINGS):
        if len(pairs):  # some good pairs make room for the stubs that are left
            sizes = np.bincount(pools[pairs[:, 0]], minlength=pools.max() + 1)
            wanted = np.bincount(pools[stubs], minlength=len(sizes)) // 2 / np.maximum(sizes, 1)
            is_undone = rng.random(len(pairs)) < np.minimum(wanted, 0.1)[pools[pairs[:, 0]]]
            stubs, pairs = np.append(stubs, pairs[is_undone]), pairs[~is_undone]
        stubs = stubs[np.argsort(pools[stubs] + rng.random(len(stubs)))]
        ends = np.cumsum(np.bincount(pools[stubs]))
        odd = ends[np.diff(ends, prepend=0) % 2 == 1] - 1
        pairs = np.concatenate((pairs, np.sort(np.delete(stubs, odd).reshape(-1, 2), axis=1)))
        first, second = pairs.T if apart is None else apart[pairs.T]
        is_bad = (first == second) | is_repeat(pairs)
        stubs, pairs = np.append(stubs[odd], pairs[is_bad]), pairs[~is_bad]
        if 1000 * is_bad.sum() <= len(pairs):
            break
    return pairs
