"""Operations on labels: one whole number a node, naming its cluster."""

import numpy as np

from clusterlib.engine.edges import Edges
from clusterlib.engine.kernel import Floats, Ints, inlined, kernel


def by_size(labels: Ints) -> Ints:
    """Renumber so that 0 is the largest cluster. Ties go to the one whose first node is earlier."""
    labels, _ = compact(labels)
    order = np.argsort(-np.bincount(labels), kind="stable")
    return np.argsort(order).astype(np.int32)[labels]


@kernel
def compact(labels: Ints) -> tuple[Ints, int]:
    """Renumber from 0 in order of first appearance. Also returns the number of clusters."""
    highest = 0
    for label in labels:
        highest = max(highest, label)
    renamed = np.full(highest + 1, -1, np.int32)
    result = np.empty(len(labels), np.int32)
    count = 0
    for node in range(len(labels)):
        if renamed[labels[node]] < 0:
            renamed[labels[node]] = count
            count += 1
        result[node] = renamed[labels[node]]
    return result, count


@kernel
def connected_pieces(edges: Edges, labels: Ints) -> Ints:
    """Split each cluster into the pieces that edges of positive weight hold together."""
    n_nodes = len(labels)
    parent = np.empty(n_nodes, np.int32)
    for node in range(n_nodes):
        parent[node] = node
    met_in = np.full(n_nodes, -1, np.int32)  # the last edge in which each cluster was met
    met_at = np.empty(n_nodes, np.int32)
    for edge in range(len(edges.weights)):
        if edges.weights[edge] <= 0:
            continue
        for place in range(edges.offsets[edge], edges.offsets[edge + 1]):
            node = edges.members[place]
            cluster = labels[node]
            if met_in[cluster] == edge:
                one, other = _root(parent, node), _root(parent, met_at[cluster])
                parent[max(one, other)] = min(one, other)
            met_in[cluster], met_at[cluster] = edge, node
    for node in range(n_nodes):
        parent[node] = parent[parent[node]]  # a parent comes earlier, so it is already a root
    return compact(parent)[0]


@inlined
def _root(parent: Ints, node: int) -> int:
    while parent[node] != node:
        parent[node] = parent[parent[node]]
        node = parent[node]
    return node


@kernel
def whole_weight(edges: Edges, labels: Ints, largest_size: int) -> Floats:
    """For each edge size, the weight of the edges that lie inside one cluster."""
    whole = np.zeros(largest_size + 1)
    for edge in range(len(edges.weights)):
        start, stop = edges.offsets[edge], edges.offsets[edge + 1]
        cluster = labels[edges.members[start]]
        strangers = 0
        for place in range(start + 1, stop):
            strangers += labels[edges.members[place]] != cluster
        whole[stop - start] += edges.weights[edge] * (strangers == 0)
    return whole
