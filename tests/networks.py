"""Small networks for tests, made without going through a file."""

import networkx as nx
import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

from clusterlib.listing import Listing, assemble


def numbered(n_nodes):
    return pd.Index([str(node) for node in range(n_nodes)])


def graph(pairs, weights=None, n_nodes=None, **more):
    """Node i has the id str(i), and stands in row i."""
    members = np.array(list(pairs), np.int32).ravel()
    weights = None if weights is None else np.array(weights, float)
    ids = numbered(n_nodes or members.max() + 1)
    return assemble(Listing(ids, members, weights=weights, **more))


def hypergraph(groups, weights=None, n_nodes=None):
    members = np.array([node for group in groups for node in group], np.int32)
    sizes = np.array([len(group) for group in groups])
    weights = None if weights is None else np.array(weights, float)
    return assemble(Listing(numbered(n_nodes or members.max() + 1), members, sizes, weights))


def member_lists(edges):
    return np.split(edges.members, edges.offsets[1:-1]) if len(edges.weights) else []


def random_groups(rng, n_nodes, n_edges, sizes):
    return [rng.choice(n_nodes, rng.choice(sizes), replace=False) for _ in range(n_edges)]


def random_multigraph(rng, n_nodes, n_edges):
    """With loops, parallel edges and perhaps isolated nodes."""
    return graph(rng.integers(n_nodes, size=(n_edges, 2)), n_nodes=n_nodes)


def cliques(count, size):
    return [
        (first + one, first + other)
        for first in range(0, count * size, size)
        for one in range(size)
        for other in range(one)
    ]


def as_networkx(network):
    found = nx.empty_graph(network.n_nodes)
    for members, weight in zip(member_lists(network.edges), network.edges.weights, strict=True):
        found.add_edge(*members.tolist(), weight=weight)
    return found


def known_labels(network):
    return pd.factorize(network.nodes[network.known_groups])[0].astype(np.int32)


def ari(network, result):
    return adjusted_rand_score(known_labels(network), result.labels)


def nmi(network, result):
    return normalized_mutual_info_score(known_labels(network), result.labels)


TWO_TRIANGLES = [(0, 1), (0, 2), (1, 2), (3, 4), (3, 5), (4, 5), (2, 3)]
