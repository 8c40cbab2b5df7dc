"""The description length of a graph under the degree-corrected blockmodel, in nats.

After Peixoto, "Nonparametric Bayesian inference of the microcanonical stochastic block model"
(2017).
"""

import math
from dataclasses import replace

import numpy as np

from clusterlib.engine.blocks import Multigraph
from clusterlib.engine.counting import log_choose, log_factorials, log_partitions, search_tables
from clusterlib.engine.edges import select
from clusterlib.engine.kernel import Floats, Ints
from clusterlib.engine.partition import collapse_pairs
from clusterlib.methods.trail import Aim, other_clusters
from clusterlib.network import Network


def as_counts(graph: Network) -> Network:
    """The graph whose weights count its edges: each counts once, unless they are whole numbers."""
    if graph.has_whole_weights and graph.edges.weights.all():
        return graph
    edges = select(graph.edges, graph.edges.weights > 0)
    weights = edges.weights if graph.has_whole_weights else np.ones(len(edges.weights))
    return replace(graph, edges=edges._replace(weights=weights))


def _open_groups(labels: Ints, node: int) -> Ints:
    """Any other group, unless that would empty its own: only merges and splits change how many."""
    is_alone = np.count_nonzero(labels == labels[node]) == 1
    return labels[:0] if is_alone else other_clusters(labels, node)


class DescriptionLength:
    """The length for any labels, numbered without gaps, of one graph whose weights are counts."""

    def __init__(self, counts: Network, is_corrected: bool = True) -> None:
        ends, weights = counts.edges.members.reshape(-1, 2), counts.edges.weights
        is_loop = ends[:, 0] == ends[:, 1]
        loops = np.bincount(ends[is_loop, 0], weights[is_loop], counts.n_nodes).astype(np.int64)
        degrees = counts.degrees.astype(np.int64)
        classes = np.unique(degrees * is_corrected, return_inverse=True)[1].astype(np.int32)
        self.graph = Multigraph(counts.adjacency, loops, degrees, classes)
        self.tables = search_tables()._replace(is_corrected=is_corrected)
        self._n_nodes, self._n_edges = counts.n_nodes, int(weights.sum())
        self._constant = (
            log_factorials(weights[weights > 1])
            + loops.sum() * math.log(2)
            - log_factorials(degrees) * is_corrected
            + math.log(counts.n_nodes)
            + math.lgamma(counts.n_nodes + 1)
        )

    @property
    def aim(self) -> Aim:
        return Aim("description length", self.general, _open_groups, "nats", is_cost=True)

    def of_count(self, n_groups: int) -> float:
        """The general model's terms that depend on the number of groups alone."""
        n_blocks = n_groups * (n_groups + 1) // 2
        sizes = log_choose(self._n_nodes - 1, n_groups - 1)
        return sizes + log_choose(n_blocks + self._n_edges - 1, self._n_edges)

    def general(self, labels: Ints) -> float:
        shared, _, across = self._shared(labels)
        return shared + self.of_count(int(labels.max()) + 1) - log_factorials(across)

    def assortative(self, labels: Ints) -> float:
        """With one rate for all pairs of different groups (Zhang and Peixoto, 2020)."""
        (shared, inner, _), count = self._shared(labels), int(labels.max()) + 1
        length = (
            shared + log_choose(self._n_nodes - 1, count - 1) + log_choose(count + inner - 1, inner)
        )
        if count > 1:
            outer = self._n_edges - inner
            length += (
                outer * log_choose(count, 2) - math.lgamma(outer + 1) + math.log(self._n_edges + 1)
            )
        return length

    def _shared(self, labels: Ints) -> tuple[float, int, Floats]:
        """The terms that both models have, the edges inside groups, and the counts between them.

        It works on sparse counts, since a clustering may have very many groups.
        """
        pairs, _, degrees, classes = self.graph
        sizes = np.bincount(labels)
        volumes = np.bincount(labels, degrees).astype(np.int64)
        offsets, others, across = collapse_pairs(pairs, labels, len(sizes))
        rows = np.repeat(np.arange(len(sizes)), np.diff(offsets))
        inner = (volumes - np.bincount(rows, across, len(sizes))) / 2
        if self.tables.is_corrected:
            placing = log_factorials(volumes) + log_partitions(volumes, sizes).sum()
        else:
            placing = (volumes * np.log(sizes)).sum()
        alike = np.unique((labels.astype(np.int64) << 32) + classes, return_counts=True)[1]
        shared = self._constant + placing - log_factorials(alike) - log_factorials(inner)
        return float(shared - inner.sum() * math.log(2)), int(inner.sum()), across[rows < others]
