"""The twelve scores of a set of nodes.

Leskovec, Lang and Mahoney, "Empirical comparison of algorithms for network community detection"
(2010), with the definitions of their SNAP program. ODF is a node's out-degree fraction: the share
of its degree that leaves the set.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Floats, Ints, Longs
from clusterlib.engine.prefixes import OVER_HALF, Orderings, prefix_cuts, prefix_fractions
from clusterlib.engine.subgraphs import Graph
from clusterlib.network import Network


class Fractions(NamedTuple):
    """Of the ODFs of each set's members: the largest, the sum, and how many are over half."""

    largest: Floats
    total: Floats
    over_half: Floats


@dataclass(frozen=True)
class Sets:
    """What the scores need to know of some sets, in a graph of `n_nodes` and `total_volume`."""

    n_nodes: int
    total_volume: float
    size: Longs
    volume: Floats
    cut: Floats
    count_fractions: Callable[[], Fractions]  # dearer than the rest, and few scores need it

    @classmethod
    def of_clusters(cls, graph: Network, clusters: Ints, count: int) -> Self:
        ends, sides = graph.edges.members, clusters[graph.edges.members]
        crossing = graph.edges.weights * (sides[::2] != sides[1::2])
        leaving = sum(np.bincount(ends[side::2], crossing, graph.n_nodes) for side in (0, 1))
        odf, largest = leaving / np.where(graph.degrees > 0, graph.degrees, 1), np.zeros(count)
        np.maximum.at(largest, clusters, odf)
        volume, cut, total, over_half = (
            np.bincount(clusters, values, count).astype(np.float64)
            for values in (graph.degrees, leaving, odf, odf > OVER_HALF)
        )
        size, fractions = np.bincount(clusters, None, count), Fractions(largest, total, over_half)
        return cls(graph.n_nodes, volume.sum(), size, volume, cut, lambda: fractions)

    @classmethod
    def of_prefixes(cls, graph: Graph, orderings: Orderings) -> Self:
        return cls(
            len(graph.degrees),
            graph.degrees.sum(),
            *prefix_cuts(graph, orderings),
            lambda: Fractions(*prefix_fractions(graph, orderings)),
        )

    @cached_property
    def fractions(self) -> Fractions:
        return self.count_fractions()

    @property
    def other_volume(self) -> Floats:
        return self.total_volume - self.volume

    @property
    def inner_volume(self) -> Floats:
        """2m."""
        return self.volume - self.cut

    @property
    def inner_share(self) -> Floats:
        """m / M."""
        return self.inner_volume / self.total_volume

    @property
    def expected_share(self) -> Floats:
        """E(m) / M."""
        return (self.volume / self.total_volume) ** 2


class Score(NamedTuple):
    title: str
    formula: Callable[[Sets], Floats]
    higher_is_better: bool = False

    def of(self, sets: Sets) -> Floats:
        """NaN where the formula gives 0 / 0."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.formula(sets)


SCORES = {
    "conductance": Score("Conductance", lambda s: s.cut / np.minimum(s.volume, s.other_volume)),
    "expansion": Score("Expansion", lambda s: s.cut / s.size),
    "internal_density": Score(
        "Internal density",
        lambda s: np.where(s.size > 1, 1 - s.inner_volume / (s.size * (s.size - 1)), 1),
    ),
    "cut_ratio": Score("Cut ratio", lambda s: s.cut / (s.size * (s.n_nodes - s.size))),
    "normalised_cut": Score("Normalised cut", lambda s: s.cut / s.volume + s.cut / s.other_volume),
    "maximum_odf": Score("Maximum ODF", lambda s: s.fractions.largest),
    "average_odf": Score("Average ODF", lambda s: s.fractions.total / s.size),
    "flake_odf": Score("Flake ODF", lambda s: s.fractions.over_half / s.size),
    "modularity": Score("Modularity", lambda s: s.inner_share - s.expected_share, True),
    "modularity_ratio": Score("Modularity ratio", lambda s: s.inner_share / s.expected_share, True),
    "volume": Score("Volume", lambda s: s.volume, True),
    "edges_cut": Score("Edges cut", lambda s: s.cut),
}


def score_table(network: Network, clusters: Ints, count: int) -> pd.DataFrame:
    """A row for each of `count` clusters: its size and its scores, on a hypergraph's projection."""
    sets = Sets.of_clusters(network.graph, clusters, count)
    return pd.DataFrame({"size": sets.size} | {name: SCORES[name].of(sets) for name in SCORES})
