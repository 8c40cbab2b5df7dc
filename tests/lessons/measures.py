"""Measures that owe nothing to the code under test."""

import networkx as nx
import numpy as np


def pairs_of(network):
    return network.edges.members.reshape(-1, 2)


def inside_share(network, labels):
    ends = np.asarray(labels)[pairs_of(network)]
    return (ends[:, 0] == ends[:, 1]).mean()


def modularity(network, labels):
    labels = np.asarray(labels)
    parts = [np.flatnonzero(labels == each).tolist() for each in np.unique(labels)]
    return nx.community.modularity(nx.Graph(pairs_of(network).tolist()), parts)
