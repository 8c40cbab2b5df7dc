"""A graph with its degrees, the part of it among some nodes, and distances within that."""

from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Floats, Ints, Longs, kernel


class Graph(NamedTuple):
    """Neighbour lists in rising order, with positive weights and no loops.

    `linked` adds up each node's list. `degrees` also counts its loops, and in a part of a larger
    graph, the edges that leave the part.
    """

    offsets: Longs
    neighbours: Ints
    weights: Floats
    linked: Floats
    degrees: Floats


@kernel
def induced(graph: Graph, nodes: Ints) -> tuple[Graph, Floats]:
    """The part among `nodes`, which are in rising order; and the weight that leaves it at each."""
    places, room = np.full(len(graph.degrees), -1, np.int32), 0
    for place, node in enumerate(nodes):
        places[node] = place
        room += graph.offsets[node + 1] - graph.offsets[node]
    offsets, neighbours = np.zeros(len(nodes) + 1, np.int64), np.empty(room, np.int32)
    weights, degrees = np.empty(room), np.empty(len(nodes))
    linked, leaving, filled = np.zeros(len(nodes)), np.zeros(len(nodes)), 0
    for place, node in enumerate(nodes):
        for entry in range(graph.offsets[node], graph.offsets[node + 1]):
            other, weight = places[graph.neighbours[entry]], graph.weights[entry]
            if other < 0:
                leaving[place] += weight
            else:
                neighbours[filled], weights[filled] = other, weight
                linked[place] += weight
                filled += 1
        offsets[place + 1], degrees[place] = filled, graph.degrees[node]
    return Graph(offsets, neighbours[:filled], weights[:filled], linked, degrees), leaving


@kernel
def distances_from(graph: Graph, source: int) -> tuple[int, int]:
    """How many other nodes `source` reaches, and the sum of the hops to them."""
    hops, queue = np.full(len(graph.degrees), -1, np.int32), np.empty(len(graph.degrees), np.int32)
    hops[source], queue[0] = 0, source
    head, tail, total = 0, 1, 0
    while head < tail:
        node, head = queue[head], head + 1
        total += hops[node]
        for entry in range(graph.offsets[node], graph.offsets[node + 1]):
            other = graph.neighbours[entry]
            if hops[other] < 0:
                hops[other], queue[tail], tail = hops[node] + 1, other, tail + 1
    return tail - 1, total
