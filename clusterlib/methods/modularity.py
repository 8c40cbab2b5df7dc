"""Clusters of high modularity: the assortative model, and the start of other methods."""

import numpy as np

from clusterlib.engine.edges import Edges, adjacency, degrees
from clusterlib.engine.kernel import Ints
from clusterlib.engine.louvain import Crowding, Level, climb, make_level
from clusterlib.engine.partition import connected_pieces
from clusterlib.network import Network


def pair_level(pairs: Edges, n_nodes: int) -> Level:
    volumes = degrees(pairs, n_nodes)
    return make_level(adjacency(pairs, n_nodes), volumes / (volumes.sum() or 1.0))


def pair_crowding(pairs: Edges, gamma: float) -> Crowding:
    return Crowding(gamma * float(pairs.weights.sum()), np.empty(0, np.int64), np.empty(0))


def communities(network: Network, gamma: float, rng: np.random.Generator) -> Ints:
    """Connected clusters of high modularity at resolution `gamma`, from one pass of Louvain."""
    pairs = network.graph.edges
    level, alone = pair_level(pairs, network.n_nodes), np.arange(network.n_nodes, dtype=np.int32)
    *_, (labels, _) = climb(level, pair_crowding(pairs, gamma), alone, rng)
    return connected_pieces(pairs, labels)
