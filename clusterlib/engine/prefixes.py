"""What there is to count about every prefix of an ordering of nodes, in one pass."""

import heapq
from typing import NamedTuple

import numpy as np

from clusterlib.engine.edges import offsets_of
from clusterlib.engine.kernel import Floats, Ints, Longs, int64, kernel, uint32, uint64
from clusterlib.engine.subgraphs import Graph

OVER_HALF = 0.5 + 1e-9  # so that rounding does not tip a node whose edges divide evenly


class Orderings(NamedTuple):
    """Ordering `i` is `nodes[offsets[i]:offsets[i + 1]]`. Each place in `nodes` ends a prefix."""

    offsets: Longs
    nodes: Ints


def orderings_of(orders: list[Ints]) -> Orderings:
    return Orderings(offsets_of(np.array([*map(len, orders)])), np.concatenate(orders))


@kernel
def prefix_cuts(graph: Graph, orderings: Orderings) -> tuple[Longs, Floats, Floats]:
    """The size, the volume and the cut of each prefix."""
    count = len(orderings.nodes)
    sizes, volumes, cuts = np.empty(count, np.int64), np.empty(count), np.empty(count)
    joined = np.full(len(graph.degrees), -1, np.int32)  # the last ordering that each node joined
    for ordering in range(len(orderings.offsets) - 1):
        start, volume, cut = orderings.offsets[ordering], 0.0, 0.0
        for place in range(start, orderings.offsets[ordering + 1]):
            node, inside = orderings.nodes[place], 0.0
            for entry in range(uint64(graph.offsets[node]), uint64(graph.offsets[node + 1])):
                is_inside = joined[uint32(graph.neighbours[entry])] == ordering
                inside += graph.weights[entry] * is_inside
            joined[node] = ordering
            volume += graph.degrees[node]
            cut = max(cut + graph.linked[node] - 2 * inside, 0.0)
            sizes[place], volumes[place], cuts[place] = place + 1 - start, volume, cut
    return sizes, volumes, cuts


@kernel
def prefix_fractions(graph: Graph, orderings: Orderings) -> tuple[Floats, Floats, Floats]:
    """Of the members' out-degree fractions: the largest, the sum, and how many are over half."""
    count = len(orderings.nodes)
    largest, sums, counts = np.empty(count), np.empty(count), np.empty(count)
    joined, fractions = np.full(len(graph.degrees), -1, np.int32), np.zeros(len(graph.degrees))
    for ordering in range(len(orderings.offsets) - 1):
        heap, total, over_half = [(0.0, 0)][:0], 0.0, 0
        for place in range(orderings.offsets[ordering], orderings.offsets[ordering + 1]):
            node, leaving = orderings.nodes[place], 0.0
            for entry in range(graph.offsets[node], graph.offsets[node + 1]):
                other, weight = graph.neighbours[entry], graph.weights[entry]
                if joined[other] == ordering:
                    lowered = max(fractions[other] - weight / graph.degrees[other], 0.0)
                    total -= fractions[other] - lowered
                    over_half -= lowered <= OVER_HALF < fractions[other]
                    fractions[other] = lowered
                else:
                    leaving += weight
            joined[node], fractions[node] = ordering, leaving / graph.degrees[node]
            total += fractions[node]
            over_half += fractions[node] > OVER_HALF
            heapq.heappush(heap, (-fractions[node], int64(node)))
            # Fractions only fall, so a stale entry can wait until it comes to the top.
            while -heap[0][0] != fractions[heap[0][1]]:
                heapq.heapreplace(heap, (-fractions[heap[0][1]], heap[0][1]))
            largest[place], sums[place], counts[place] = -heap[0][0], total, over_half
    return largest, sums, counts
