"""Small networks for tests, made without going through a file."""

import numpy as np
import pandas as pd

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
