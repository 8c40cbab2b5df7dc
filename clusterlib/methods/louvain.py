"""Louvain: the optimiser of HMLL and of the assortative model, and the start of others."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, Protocol, Self

import numpy as np

from clusterlib.engine.all_or_nothing import AllOrNothing, Crowding, make_level
from clusterlib.engine.kernel import Ints
from clusterlib.engine.partition import compact
from clusterlib.methods.trail import MOST_NODES, Move
from clusterlib.network import Network, counted

MAX_PASSES = 20
SKETCH_SWEEPS = 1.5
SKETCHED = "A quick preview, from the last result."
NEGLIGIBLE = 1e-4  # a pass that gains less than this share of the weight is the last


class Progress(NamedTuple):
    """`gain` is what the objective has risen by since the start, and `moves` are the latest."""

    labels: Ints
    gain: float
    sentence: str
    draft: bool
    moves: Iterable[Move] = ()


class Rise(NamedTuple):
    """One level of a pass: the labels after it, its gain, and on a small network its moves."""

    labels: Ints
    gain: float
    moves: Iterable[Move]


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
) -> Iterator[Rise]:
    """One pass: move the nodes, then whole clusters, and so on until nothing moves.

    A level is cut short once it has visited its nodes `sweeps` times over.
    """
    top, is_small = None, len(labels) <= MOST_NODES
    while True:
        start, labels, order = labels, labels.copy(), _visiting_order(len(labels), rng)
        gain = problem.move(labels, order, visits := int(sweeps * len(labels)))
        if top is not None and not gain:
            return
        moves = _replay(problem, start, order, visits, top) if is_small else ()
        labels, count = compact(labels)
        top = labels if top is None else labels[top]
        yield Rise(top, gain, moves)
        if count in (1, len(labels)):
            return
        problem, labels = problem.collapse(labels, count), np.arange(count, dtype=np.int32)


def _replay(
    problem: Problem, start: Ints, order: Ints, visits: int, top: Ints | None
) -> Iterator[Move]:
    """A level's moves, found by running it again and stopping it after fewer visits.

    Every move gains, so a stretch of visits without a gain has none, and is not looked into.
    """
    rows = np.arange(len(start)) if top is None else top

    def after(count: int) -> _Stop:
        labels = start.copy()
        gain = problem.move(labels, order, count) if count else 0.0
        return _Stop(count, gain, labels[rows])

    def between(early: _Stop, late: _Stop) -> Iterator[Move]:
        if early.gain == late.gain and np.array_equal(early.labels, late.labels):
            return
        if late.visits == early.visits + 1:
            yield Move(early.labels, late.labels)
            return
        middle = after(min((early.visits + late.visits) // 2, early.visits + len(start)))
        yield from between(early, middle)
        yield from between(middle, late)

    if top is None and len(np.unique(start)) == len(start):
        yield Move(None, start, "Each node starts alone.")
    yield from between(after(0), after(visits))


class _Stop(NamedTuple):
    visits: int
    gain: float
    labels: Ints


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
        for height, (labels, gain, moves) in enumerate(climb(problem, start, rng)):
            total += gain
            left = counted(int(labels.max()) + 1, "cluster")
            if height:
                sentence = f"Whole clusters have merged, into {left}."
            elif gain:  # not "settled": only the neighbours of a moved node were visited again
                sentence = f"Single nodes have moved, into {left}."
            else:
                sentence = "No node gains by moving."
            yield Progress(labels, total, sentence, draft=True, moves=moves)
            if is_merged and total - before <= negligible:
                break  # the nodes stayed, and the last pass found that no cluster would move
        is_last, moves = total - before <= negligible, ()
        if total > before or number == 1:
            count, (labels, gain) = labels.max(), problem.part(labels)
            total, is_merged = total + gain, labels.max() == count
            is_last = is_last and is_merged
            if not is_merged and len(labels) <= MOST_NODES:
                moves = [Move(None, labels, "Split the clusters that had fallen into pieces.")]
        verdict = "gained next to nothing" if is_last else "is complete"
        yield Progress(labels, total, f"Pass {number} of Louvain {verdict}.", False, moves)
        if is_last:
            return


def finish(run: Iterable[Progress | Rise]) -> tuple[Ints, Iterable[Move]]:
    """The labels that a run ends on, and all of its moves."""
    moves = []
    for last in run:
        moves.append(last.moves)
    return last.labels, chain(*moves)


def pair_problem(graph: Network, gamma: float) -> AllOrNothing:
    volume = graph.degrees.sum()
    crowding = Crowding(float(gamma * volume / 2), np.empty(0, np.int64), np.empty(0))
    level = make_level(graph.adjacency, graph.degrees / (volume or 1.0))
    return AllOrNothing(level, crowding, graph.edges)


def communities(graph: Network, gamma: float, rng: np.random.Generator) -> Iterator[Progress]:
    """Maximise modularity at resolution `gamma`, from one cluster a node."""
    alone = np.arange(graph.n_nodes, dtype=np.int32)
    return optimise(pair_problem(graph, gamma), alone, rng)


def first_pass(graph: Network, gamma: float, rng: np.random.Generator) -> Iterator[Progress]:
    for progress in communities(graph, gamma, rng):
        yield progress
        if not progress.draft:
            return


def rough_communities(graph: Network, gamma: float, rng: np.random.Generator) -> Ints:
    """The first pass alone, to start another search from."""
    return finish(first_pass(graph, gamma, rng))[0]


def sketch(problem: Problem, finest: Ints) -> Ints:
    """One hurried pass from the finest level of an earlier fit: a preview while a slider moves."""
    return finish(climb(problem, finest, np.random.default_rng(0), SKETCH_SWEEPS))[0]
