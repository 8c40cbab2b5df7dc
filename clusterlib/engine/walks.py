"""Breadth-first search, and a drawing of its tree."""

import math
from typing import NamedTuple

import numpy as np

from clusterlib.engine.edges import Edges, Incidence
from clusterlib.engine.kernel import Floats, Ints, kernel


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
    order[0], hops[start], done, reached = start, 0, 0, 1
    while done < reached < n_nodes:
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
