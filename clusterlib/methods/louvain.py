"""Louvain: the optimiser of HMLL and of the assortative model, and the start of others."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple, Protocol, Self

import numpy as np

from clusterlib.engine.all_or_nothing import AllOrNothing, Crowding, make_level
from clusterlib.engine.kernel import Ints
from clusterlib.engine.partition import compact
from clusterlib.network import Network

MAX_PASSES = 20
SKETCH_SWEEPS = 1.5
SKETCHED = "A quick preview, from the last result."
NEGLIGIBLE = 1e-4  # a pass that gains less than this share of the weight is the last


class Progress(NamedTuple):
    """`gain` is what the objective has risen by since the start."""

    labels: Ints
    gain: float
    sentence: str
    draft: bool


class Problem(Protocol):
    """An objective over the partitions of a network."""

    @property
    def weight(self) -> float:
        """The scale of the objective."""

    def move(self, labels: Ints, order: Ints, visits: int) -> float:
        """Move nodes in place, for at most so many visits, and return the gain."""

    def part(self, labels: Ints) -> tuple[Ints, float]:
        """Split the clusters that are in separate pieces, where that never costs; and the gain."""

    def collapse(self, labels: Ints, count: int) -> Self:
        """The same objective, but for a constant, with each cluster as one node."""


def climb(
    problem: Problem, labels: Ints, rng: np.random.Generator, sweeps: float = 1e6
) -> Iterator[tuple[Ints, float]]:
    """One pass: move the nodes, then whole clusters, and so on until nothing moves.

    Yields the labels after each level, with that level's gain. A level is cut short once it has
    visited its nodes `sweeps` times over.
    """
    labels, top = labels.copy(), None
    while True:
        gain = problem.move(labels, _visiting_order(len(labels), rng), int(sweeps * len(labels)))
        if top is not None and not gain:
            return
        labels, count = compact(labels)
        top = labels if top is None else labels[top]
        yield top, gain
        if count in (1, len(labels)):
            return
        problem, labels = problem.collapse(labels, count), np.arange(count, dtype=np.int32)


def _visiting_order(n_nodes: int, rng: np.random.Generator) -> Ints:
    """A shuffle of runs of nodes, since reading memory in runs is much quicker."""
    run = 1 + n_nodes // 2048
    order = (rng.permutation(-(-n_nodes // run))[:, None] * run + np.arange(run)).ravel()
    return order[order < n_nodes].astype(np.int32)


def optimise(problem: Problem, labels: Ints, rng: np.random.Generator) -> Iterator[Progress]:
    """Repeat passes from `labels` until one gains nothing."""
    total, negligible, is_merged = 0.0, NEGLIGIBLE * problem.weight, False
    for number in range(1, MAX_PASSES + 1):
        before, start = total, labels
        for height, (labels, gain) in enumerate(climb(problem, start, rng)):
            total += gain
            moved = "Merged whole clusters" if height else "Moved each node to its best cluster"
            yield Progress(
                labels, total, f"{moved}, which leaves {labels.max() + 1:,}.", draft=True
            )
            if is_merged and total - before <= negligible:
                break  # the nodes stayed, and the last pass found that no cluster would move
        is_last = total - before <= negligible
        if total > before or number == 1:
            count, (labels, gain) = labels.max(), problem.part(labels)
            total, is_merged = total + gain, labels.max() == count
            is_last = is_last and is_merged
        verdict = "gained next to nothing" if is_last else "is complete"
        yield Progress(labels, total, f"Louvain's pass {number} {verdict}.", draft=False)
        if is_last:
            return


def converge(problem: Problem, labels: Ints, rng: np.random.Generator) -> Ints:
    return deque(optimise(problem, labels, rng), maxlen=1).pop().labels


def pair_problem(graph: Network, gamma: float) -> AllOrNothing:
    volume = graph.degrees.sum()
    crowding = Crowding(float(gamma * volume / 2), np.empty(0, np.int64), np.empty(0))
    level = make_level(graph.adjacency, graph.degrees / (volume or 1.0))
    return AllOrNothing(level, crowding, graph.edges)


def communities(graph: Network, gamma: float, rng: np.random.Generator) -> Iterator[Progress]:
    """Maximise modularity at resolution `gamma`, from one cluster a node."""
    alone = np.arange(graph.n_nodes, dtype=np.int32)
    return optimise(pair_problem(graph, gamma), alone, rng)


def rough_communities(graph: Network, gamma: float, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """The first pass alone, to start another search from. Also gives its finest level."""
    found = communities(graph, gamma, rng)
    finest = next(found).labels
    return next(progress.labels for progress in found if not progress.draft), finest


def sketch(problem: Problem, finest: Ints) -> Ints:
    """One hurried pass from the finest level of an earlier fit: a preview while a slider moves."""
    *_, (labels, _) = climb(problem, finest, np.random.default_rng(0), SKETCH_SWEEPS)
    return labels
