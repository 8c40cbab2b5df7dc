"""The description length of a graph under the degree-corrected blockmodel, in nats.

After Peixoto, "Nonparametric Bayesian inference of the microcanonical stochastic block model"
(2017).
"""

import math
from dataclasses import replace

import numpy as np

from clusterlib.engine.blocks import Blocks, Multigraph
from clusterlib.engine.counting import log_choose, log_factorials, log_partitions
from clusterlib.engine.edges import select
from clusterlib.network import Network


def as_counts(graph: Network) -> Network:
    """The graph whose weights count its edges: each counts once, unless they are whole numbers."""
    if graph.has_whole_weights and graph.edges.weights.all():
        return graph
    edges = select(graph.edges, graph.edges.weights > 0)
    weights = edges.weights if graph.has_whole_weights else np.ones(len(edges.weights))
    return replace(graph, edges=edges._replace(weights=weights))


class DescriptionLength:
    """The length for any blocks of one graph, whose weights are counts."""

    def __init__(self, counts: Network) -> None:
        ends, weights = counts.edges.members.reshape(-1, 2), counts.edges.weights
        is_loop = ends[:, 0] == ends[:, 1]
        loops = np.bincount(ends[is_loop, 0], weights[is_loop], counts.n_nodes).astype(np.int64)
        degrees = counts.degrees.astype(np.int64)
        classes = np.unique(degrees, return_inverse=True)[1].astype(np.int32)
        self.graph = Multigraph(counts.adjacency, loops, degrees, classes)
        self._n_nodes, self._n_edges = counts.n_nodes, int(weights.sum())
        self._constant = (
            log_factorials(weights)
            + loops.sum() * math.log(2)
            - log_factorials(degrees)
            + math.log(counts.n_nodes)
            + math.lgamma(counts.n_nodes + 1)
        )

    def of_count(self, n_groups: int) -> float:
        """The terms that depend on the number of groups alone."""
        n_blocks = n_groups * (n_groups + 1) // 2
        sizes = log_choose(self._n_nodes - 1, n_groups - 1)
        return sizes + log_choose(n_blocks + self._n_edges - 1, self._n_edges)

    def __call__(self, blocks: Blocks) -> float:
        inner = blocks.between.diagonal()
        counts = blocks.between[blocks.between > 1]
        return float(
            self._constant
            + self.of_count(len(inner))
            + log_factorials(blocks.volumes)
            + log_partitions(blocks.volumes, blocks.sizes).sum()
            - log_factorials(blocks.histograms[blocks.histograms > 1])
            - inner.sum() * math.log(2)
            - (log_factorials(counts) + log_factorials(inner)) / 2
        )
