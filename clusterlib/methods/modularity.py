"""Louvain run to its end: the assortative model, HMLL's optimiser, and the start of others."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from clusterlib.engine.edges import Edges
from clusterlib.engine.kernel import Ints
from clusterlib.engine.louvain import Crowding, Level, climb, make_level
from clusterlib.engine.partition import connected_pieces
from clusterlib.network import Network

MAX_PASSES = 20
SKETCH_SWEEPS = 1.5
SKETCHED = "A quick preview, from the last result."
NEGLIGIBLE = 1e-5  # a pass that gains less than this share of the weight is the last


class Progress(NamedTuple):
    labels: Ints
    sentence: str
    draft: bool


def optimise(
    level: Level, crowding: Crowding, edges: Edges, labels: Ints, rng: np.random.Generator
) -> Iterator[Progress]:
    """Repeat passes from `labels` until one gains nothing. Each ends with connected clusters."""
    weight = level.pairs.weights.sum() / 2 + level.groups.weights.sum()
    for number in range(1, MAX_PASSES + 1):
        gained, start = 0.0, labels
        for height, (labels, gain) in enumerate(climb(level, crowding, start, rng)):
            gained += gain
            moved = "Merged whole clusters" if height else "Moved each node to its best cluster"
            yield Progress(labels, f"{moved}, which leaves {labels.max() + 1:,}.", draft=True)
        pieces = connected_pieces(edges, labels)
        is_last = gained <= NEGLIGIBLE * weight and pieces.max() == labels.max()
        labels = pieces
        verdict = "gained nothing more" if is_last else "is complete"
        yield Progress(labels, f"Louvain's pass {number} {verdict}.", draft=False)
        if is_last:
            return


def pair_problem(graph: Network, gamma: float) -> tuple[Level, Crowding]:
    volume = graph.degrees.sum()
    crowding = Crowding(float(gamma * volume / 2), np.empty(0, np.int64), np.empty(0))
    return make_level(graph.adjacency, graph.degrees / (volume or 1.0)), crowding


def communities(graph: Network, gamma: float, rng: np.random.Generator) -> Iterator[Progress]:
    """Maximise modularity at resolution `gamma`, from one cluster a node."""
    alone = np.arange(graph.n_nodes, dtype=np.int32)
    return optimise(*pair_problem(graph, gamma), graph.edges, alone, rng)


def rough_communities(graph: Network, gamma: float, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """The first pass alone, to start another search from. Also gives its finest level."""
    found = communities(graph, gamma, rng)
    finest = next(found).labels
    return next(progress.labels for progress in found if not progress.draft), finest


def sketch(level: Level, crowding: Crowding, finest: Ints) -> Ints:
    """One hurried pass from the finest level of an earlier fit: a preview while a slider moves."""
    *_, (labels, _) = climb(level, crowding, finest, np.random.default_rng(0), SKETCH_SWEEPS)
    return labels
