"""Operations on labels: one whole number a node, naming its cluster."""

import numpy as np

from clusterlib.engine.edges import Adjacency, Edges, accumulate
from clusterlib.engine.kernel import Floats, Ints, inlined, kernel, uint32, uint64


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
        start, stop = uint64(edges.offsets[edge]), uint64(edges.offsets[edge + 1])
        first, last = uint32(edges.members[start]), uint32(edges.members[stop - uint64(1)])
        # Most pairs join nothing new, and one test for that is easy for the processor to foresee.
        is_idle = (labels[first] != labels[last]) | (parent[first] == parent[last])
        if (is_idle & (stop - start == 2)) | (edges.weights[edge] <= 0):
            continue
        for place in range(start, stop):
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


@kernel
def collapse_edges(edges: Edges, labels: Ints, count: int) -> tuple[Edges, Ints]:
    """Each edge that spans clusters, as the set of them; and which edges those were."""
    offsets, sources = (
        np.zeros(len(edges.offsets), np.int64),
        np.empty(len(edges.weights), np.int32),
    )
    members, weights = np.empty(len(edges.members), np.int32), np.empty(len(edges.weights))
    met_in = np.full(count, -1, np.int64)
    kept = 0
    for edge in range(len(edges.weights)):
        filled = offsets[kept]
        for place in range(edges.offsets[edge], edges.offsets[edge + 1]):
            cluster = labels[edges.members[place]]
            members[filled] = cluster
            filled += met_in[cluster] != edge
            met_in[cluster] = edge
        if filled - offsets[kept] > 1:
            weights[kept], sources[kept], offsets[kept + 1] = edges.weights[edge], edge, filled
            kept += 1
    return Edges(offsets[: kept + 1], members[: offsets[kept]], weights[:kept]), sources[:kept]


@kernel
def patterns(edges: Edges, labels: Ints) -> Ints:
    """How each edge divides among clusters: a row of the number of parts, the largest part, the
    second largest, and the sum of the squares of all."""
    found, counts = np.zeros((len(edges.weights), 4), np.int32), np.zeros(len(labels), np.int32)
    for edge in range(len(edges.weights)):
        places = range(edges.offsets[edge], edges.offsets[edge + 1])
        for place in places:
            counts[labels[edges.members[place]]] += 1
        for place in places:
            cluster = labels[edges.members[place]]
            part, counts[cluster] = counts[cluster], 0
            found[edge, 0] += part > 0
            found[edge, 2] = max(found[edge, 2], min(part, found[edge, 1]))
            found[edge, 1] = max(found[edge, 1], part)
            found[edge, 3] += part * part
    return found


@kernel
def collapse_pairs(pairs: Adjacency, labels: Ints, count: int) -> Adjacency:
    """The neighbour lists of the clusters, without the edges inside them."""
    starts = np.zeros(count + 1, np.int64)
    for label in labels:
        starts[label + 1] += 1
    cursor, by_cluster = accumulate(starts), np.empty(len(labels), np.int32)
    for node in range(len(labels)):
        by_cluster[cursor[labels[node]]] = node
        cursor[labels[node]] += 1

    room = min(len(pairs.weights), count * count) + 1
    offsets, neighbours = np.zeros(count + 1, np.int64), np.empty(room, np.int32)
    weights, ties = np.empty(room), np.zeros(count)
    far_ends = np.empty(len(pairs.neighbours), np.uint32)
    for entry in range(len(far_ends)):
        far_ends[entry] = labels[uint32(pairs.neighbours[entry])]
    filled = 0
    for cluster in range(count):
        ties[cluster] = 1.0  # as if already met, so that it is never listed
        for place in range(starts[cluster], starts[cluster + 1]):
            node = by_cluster[place]
            for entry in range(uint64(pairs.offsets[node]), uint64(pairs.offsets[node + 1])):
                other = far_ends[entry]
                if ties[other] == 0 and pairs.weights[entry] > 0:
                    neighbours[filled] = other
                    filled += 1
                ties[other] += pairs.weights[entry]
        ties[cluster] = 0.0
        for place in range(offsets[cluster], filled):
            weights[place], ties[neighbours[place]] = ties[neighbours[place]], 0.0
        offsets[cluster + 1] = filled
    return Adjacency(offsets, neighbours[:filled], weights[:filled])
