"""Personalised PageRank by pushes, after Andersen, Chung and Lang (2006)."""

import numpy as np

from clusterlib.engine.kernel import Floats, Ints, inlined, kernel, uint32, uint64
from clusterlib.engine.prefixes import Orderings
from clusterlib.engine.subgraphs import Graph

TELEPORT = 0.001  # α
# A walk that has filled the graph only goes round until it decays, so it is stopped after this many
# edges and passes over them all. That also bounds it when the weights are very unequal.
FREE_WORK, PASSES = 10_000_000, 10


@kernel
def pagerank_orderings(graph: Graph, sources: Ints, reach: float) -> Orderings:
    """For each source, the nodes that it pushes to, by falling rank over degree.

    The tolerance ε is 1 / `reach`, in edges of the mean weight, so the walk spreads over a volume
    of about `reach`. The graph is connected.
    """
    n_nodes = len(graph.degrees)
    thresholds = graph.linked / (graph.linked.sum() / len(graph.weights) * reach)
    thresholds = np.maximum(thresholds, 1e-300)  # a push must leave a rank above 0
    ranks, room = np.zeros(n_nodes), thresholds.copy()
    queue, pushed = np.empty(n_nodes + 1, np.int32), np.empty(n_nodes, np.int32)
    offsets, nodes = np.zeros(len(sources) + 1, np.int64), np.empty(n_nodes, np.int32)
    for number, source in enumerate(sources):
        count = _push(graph, thresholds, source, ranks, room, queue, pushed)
        start, keys = offsets[number], np.empty(count)
        for place in range(count):
            node = pushed[place]
            keys[place], ranks[node] = -ranks[node] / graph.linked[node], 0.0
            room[node] = thresholds[node]
            for entry in range(uint64(graph.offsets[node]), uint64(graph.offsets[node + 1])):
                other = uint32(graph.neighbours[entry])
                room[other] = thresholds[other]
        if start + count > len(nodes):
            nodes = np.concatenate((nodes, nodes))
        for place, chosen in enumerate(np.argsort(keys, kind="mergesort")):
            nodes[start + place] = pushed[chosen]
        offsets[number + 1] = start + count
    return Orderings(offsets, nodes[: offsets[-1]])


@inlined
def _push(
    graph: Graph,
    thresholds: Floats,
    source: int,
    ranks: Floats,
    room: Floats,
    queue: Ints,
    pushed: Ints,
) -> int:
    """Fill `ranks`, list the nodes that have one in `pushed`, and return how many they are.

    `room` is ε d less the residual, so a node waits in the queue just when its room is negative.
    """
    room[source] = min(room[source] - 1, -room[source])
    queue[0], head, tail, count = source, 0, 1, 0
    work = FREE_WORK + PASSES * len(graph.weights)
    while head != tail and work > 0:
        node, head = queue[head], head + 1 if head + 1 < len(queue) else 0
        moved, room[node] = thresholds[node] / 2 - room[node], thresholds[node] / 2
        if ranks[node] == 0:
            pushed[count], count = node, count + 1
        ranks[node] += TELEPORT * moved
        share = (1 - TELEPORT) * moved / graph.linked[node]
        work -= graph.offsets[node + 1] - graph.offsets[node]
        for entry in range(uint64(graph.offsets[node]), uint64(graph.offsets[node + 1])):
            other = uint32(graph.neighbours[entry])
            before = room[other]
            room[other] = after = before - share * graph.weights[entry]
            queue[uint64(tail)] = other  # kept only if the tail moves, which spares a branch
            tail += (before >= 0) & (after < 0)
            tail = tail if tail < len(queue) else 0
    return count
