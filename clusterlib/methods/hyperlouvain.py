"""A hypergraph made ready for Louvain at any β and γ."""

from dataclasses import replace

import numpy as np

from clusterlib.engine import edges
from clusterlib.engine.kernel import Floats, Ints
from clusterlib.engine.louvain import Crowding, Level, make_level
from clusterlib.methods.modularity import optimise
from clusterlib.network import Network

REACH = 5  # in the projection for a start, a member is paired with at most twice this many


class HyperLouvain:
    """β and γ are arrays with an entry for each of `sizes`."""

    def __init__(self, network: Network) -> None:
        weights = network.edges.weights
        if not network.has_whole_weights:  # then their unit should change nothing
            scaled = network.edges._replace(weights=weights / weights.mean())
            network = replace(network, edges=scaled)
        self.network = network
        self.sizes = np.flatnonzero(network.size_weights)
        self._totals = network.size_weights[self.sizes]
        is_pair = network.edge_sizes == 2
        self._level = make_level(
            edges.adjacency(edges.select(network.edges, is_pair), network.n_nodes)
            if network.is_hypergraph
            else network.adjacency,
            network.degrees / (network.degrees.sum() or 1.0),
            edges.select(network.edges, ~is_pair),
        )
        self._group_sizes = network.edge_sizes[~is_pair]

    def _lookup(self, values: Floats) -> Floats:
        """The same values, indexed by size."""
        by_size = np.zeros(len(self.network.size_weights))
        by_size[self.sizes] = values
        return by_size

    def problem(self, beta: Floats, gamma: Floats) -> tuple[Level, Crowding]:
        pairs, groups, weight = self._level.pairs, self._level.groups, self._lookup(beta)
        level = self._level._replace(
            pairs=pairs._replace(weights=pairs.weights * weight[2]),
            groups=groups._replace(weights=groups.weights * weight[self._group_sizes]),
        )
        strength = self._lookup(beta * gamma * self._totals)
        larger = 3 + np.flatnonzero(strength[3:])
        return level, Crowding(float(strength[2]), larger, strength[larger])

    def refine(self, labels: Ints, beta: Floats, gamma: Floats, rng: np.random.Generator) -> Ints:
        """Climb J from `labels` until no node and no cluster gains by moving."""
        for progress in optimise(*self.problem(beta, gamma), self.network.edges, labels, rng):
            found = progress.labels
        return found

    def projection(self, beta: Floats) -> Network:
        """The graph of pairs within edges, weighted by β. Large edges are thinned."""
        network = self.network
        if not network.is_hypergraph:
            return network
        weights = network.edges.weights
        if beta.any():
            weights = weights * self._lookup(beta)[network.edge_sizes]
        kept = edges.select(network.edges._replace(weights=weights), weights > 0)
        held = edges.incidence(kept, network.n_nodes)
        return replace(network, edges=edges.project(kept, held, REACH, REACH * len(kept.members)))

    def matching_resolution(self, beta: Floats, gamma: Floats) -> float:
        """About the resolution at which the projection has clusters of the size that γ asks for.

        Among L equal clusters an edge is whole by chance L^(1 − k) of the time, so γ_k ~ L^(k − 1).
        """
        if not len(self.sizes):
            return 1.0
        shares = self._totals * (beta if beta.any() else 1)
        return float(np.average(gamma ** (1 / (self.sizes - 1)), weights=shares))
