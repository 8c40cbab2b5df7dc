"""Breadth-first search, and a drawing of its tree."""

import math
from typing import NamedTuple

import numpy as np

from clusterlib.engine.edges import Edges, Incidence
from clusterlib.engine.kernel import Floats, Ints, int64, kernel

WIDE = 50_000  # nodes in a level, from which reading every edge in order beats following theirs


class Search(NamedTuple):
    """The nodes that were reached, in order; and each node's hops and parent, or −1."""

    order: Ints
    hops: Ints
    parents: Ints


@kernel
def breadth_first(edges: Edges, held: Incidence, start: int) -> Search:
    n_nodes = len(held.offsets) - 1
    order, is_crossed = np.empty(n_nodes, np.int32), np.zeros(len(edges.weights), np.bool_)
    hops, parents = np.full(n_nodes, -1, np.int32), np.full(n_nodes, -1, np.int32)
    order[0], hops[start], done, reached = start, 0, 0, int64(1)
    while done < reached < n_nodes:
        starts_level = done == 0 or hops[order[done]] > hops[order[done - 1]]
        if starts_level and reached - done > max(WIDE, n_nodes // 20):
            done, reached = reached, _sweep(edges, Search(order, hops, parents), reached)
            continue
        node, done = order[done], done + 1
        for entry in range(held.offsets[node], held.offsets[node + 1]):
            edge = held.edges[entry]
            if is_crossed[edge]:
                continue
            is_crossed[edge] = True
            for place in range(edges.offsets[edge], edges.offsets[edge + 1]):
                other = edges.members[place]
                if hops[other] < 0:
                    order[reached], hops[other], parents[other] = other, hops[node] + 1, node
                    reached += 1
    return Search(order[:reached], hops, parents)


@kernel
def _sweep(edges: Edges, search: Search, reached: int) -> int:
    """Add the next level, by looking at every edge. Returns how many nodes are then reached."""
    order, hops, parents = search
    level = hops[order[reached - 1]]
    for edge in range(len(edges.weights)):
        places, parent, has_new = range(edges.offsets[edge], edges.offsets[edge + 1]), -1, False
        for place in places:
            node = edges.members[place]
            parent, has_new = node if hops[node] == level else parent, has_new | (hops[node] < 0)
        if has_new & (parent >= 0):
            for place in places:
                node = edges.members[place]
                if hops[node] < 0:
                    order[reached], hops[node], parents[node] = node, level + 1, parent
                    reached += 1
    return reached


@kernel
def wedge_middles(search: Search) -> Floats:
    """An angle for each node, such that each subtree has a wedge of its own, by its size."""
    order, _, parents = search
    sizes, below = np.ones(len(parents)), np.zeros(len(parents))
    for place in range(len(order) - 1, 0, -1):
        node = order[place]
        sizes[node] += below[node]
        below[parents[node]] += sizes[node]
    widths, used, middles = np.zeros(len(parents)), np.zeros(len(parents)), np.zeros(len(parents))
    widths[order[0]] = 2 * math.pi
    for node in order[1:]:
        parent = parents[node]
        widths[node] = widths[parent] * sizes[node] / below[parent]
        middles[node] = middles[parent] - widths[parent] / 2 + used[parent] + widths[node] / 2
        used[parent] += widths[node]
    return middles
