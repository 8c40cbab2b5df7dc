"""The profile's tasks: each tries many sets, and returns the best of each size."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from clusterlib.analysis.bisection import halves, improved
from clusterlib.analysis.scores import SCORES, Sets
from clusterlib.analysis.tasks import stop_if_abandoned
from clusterlib.engine.kernel import Flags, Ints, Longs
from clusterlib.engine.pagerank import pagerank_orderings
from clusterlib.engine.prefixes import OVER_HALF, Orderings, orderings_of
from clusterlib.engine.subgraphs import Graph

LEAST_REACH, GROWTH = 10, 1.5
EFFORT = 4  # times as many sources as SNAP draws, so that luck counts for less
TASK_VOLUME = 300_000  # what the walks of one task reach in all


class Candidate(NamedTuple):
    """`loss` is the score, negated if higher is better."""

    loss: float
    nodes: Ints


Best = dict[int, Candidate]
"""By size class."""


def size_classes(sizes: Longs) -> Longs:
    """Sizes rounded down to two digits. One set a class holds O(N) members in all, not O(N²)."""
    units = 10 ** np.maximum(np.log10(np.arange(sizes.max(initial=0) + 1) + 0.5) - 1, 0).astype(int)
    return (np.arange(len(units)) // units * units)[sizes]


def walks(graph: Graph, rng: np.random.Generator) -> Iterator[tuple[Ints, float]]:
    """SNAP's schedule, cut into tasks: the sources and the reach K = 1 / ε of each."""
    n_nodes, n_edges, reach = len(graph.degrees), len(graph.weights) // 2, float(LEAST_REACH)
    while n_edges and reach <= max(2 * n_edges, LEAST_REACH):
        count = min(EFFORT * (2 + 10 * int(n_edges // reach)), n_nodes)
        sources = rng.choice(n_nodes, count, replace=False).astype(np.int32)
        tasks = min(1 + int(count * reach // TASK_VOLUME), count)
        yield from ((batch, reach) for batch in np.array_split(sources, tasks))
        reach *= GROWTH


def local_spectral(graph: Graph, score: str, sources: Ints, reach: float) -> Best:
    return _best(graph, score, pagerank_orderings(graph, sources, reach), True)


def metis_mqi(
    graph: Graph, score: str, parts: list[Ints], seed: tuple[int, ...]
) -> tuple[Best, list[Ints]]:
    """Halve each part and improve the halves, which are also returned to be halved in turn."""
    rng, smaller, orders, ends = np.random.default_rng(seed), [], [], []
    for half in (half for part in parts for half in halves(graph, part, rng)):
        stop_if_abandoned()
        order, is_end = improved(graph, half)
        smaller.append(half)
        orders.append(order)
        ends.append(is_end)
    if not smaller:
        return {}, []
    return _best(graph, score, orderings_of(orders), np.concatenate(ends)), smaller


def _best(graph: Graph, score: str, orderings: Orderings, is_tried: Flags | bool) -> Best:
    """The best in each class, among the prefixes tried that hold at most half the volume."""
    sets, chosen = Sets.of_prefixes(graph, orderings), SCORES[score]
    places = np.flatnonzero(is_tried & (sets.volume < sets.total_volume * OVER_HALF))
    losses = chosen.of(sets)[places] * (-1 if chosen.higher_is_better else 1)
    classes = size_classes(sets.size[places])
    least = np.full(classes.max(initial=0) + 1, np.inf)
    np.fmin.at(least, classes, losses)
    is_least = losses == least[classes]
    found, firsts = np.unique(classes[is_least], return_index=True)
    stops = places[is_least][firsts] + 1
    return {
        int(size): Candidate(least[size], orderings.nodes[stop - sets.size[stop - 1] : stop].copy())
        for size, stop in zip(found, stops, strict=True)
    }
