"""MQI: the subset of a set with the least cut over volume, by maximum flows (Lang and Rao, 2004).

With φ the set's cut over its volume, each node is supplied with the weight that leaves the set
there, and can absorb φ times its degree. The nodes that can still reach room to absorb, once no
more can flow, are a subset with a lower φ. Lowering φ only adds to the excess, so each round goes
on from the flow of the last. Capacities are floats, which take any weights and cannot overflow.
"""

from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Floats, Ints, Longs, inlined, kernel
from clusterlib.engine.subgraphs import Graph

IMPROVEMENT = 1 - 1e-9  # less than this is rounding


class Preflow(NamedTuple):
    """The state of push-relabel. A negative excess is room to absorb.

    A height is at most the hops to such room. The number of nodes, as a height, means no way.
    """

    spare: Floats
    reverse: Longs
    excess: Floats
    heights: Ints


@kernel
def rounds_survived(part: Graph, leaving: Floats) -> Ints:
    """For each node, how many of the ever better subsets hold it. The last of them is the best."""
    n_nodes = len(leaving)
    rounds, ratio = np.zeros(n_nodes, np.int32), leaving.sum() / part.degrees.sum()
    excess = leaving - ratio * part.degrees
    flow = Preflow(part.weights.copy(), _reverse_entries(part), excess, np.zeros_like(rounds))
    queue = np.empty(n_nodes + 1, np.int32)
    while True:
        waiting = _measure_heights(part, flow, queue)
        if waiting:
            _discharge(part, flow, queue, waiting)
            continue
        lowered = _kept_ratio(part, leaving, flow.heights)
        if not lowered < ratio * IMPROVEMENT:  # which is NaN if none is kept
            return rounds
        for node in range(n_nodes):
            rounds[node] += flow.heights[node] < n_nodes
            excess[node] += (ratio - lowered) * part.degrees[node]
        ratio = lowered


@kernel
def _reverse_entries(graph: Graph) -> Longs:
    cursor, reverse = graph.offsets.copy(), np.empty(len(graph.neighbours), np.int64)
    for entry, other in enumerate(graph.neighbours):
        reverse[entry] = cursor[other]
        cursor[other] += 1
    return reverse


@inlined
def _measure_heights(graph: Graph, flow: Preflow, queue: Ints) -> int:
    """Make the heights exact. Queue the nodes whose excess has a way to go, and count them."""
    heights, no_way, head, tail = flow.heights, len(flow.heights), 0, 0
    for node in range(no_way):
        if flow.excess[node] < 0:
            heights[node], queue[tail], tail = 0, node, tail + 1
        else:
            heights[node] = no_way
    while head < tail:
        node, head = queue[head], head + 1
        for entry in range(graph.offsets[node], graph.offsets[node + 1]):
            other = graph.neighbours[entry]
            if heights[other] == no_way and flow.spare[flow.reverse[entry]] > 0:
                heights[other], queue[tail], tail = heights[node] + 1, other, tail + 1
    waiting = 0
    for node in range(no_way):
        if flow.excess[node] > 0 and heights[node] < no_way:
            queue[waiting], waiting = node, waiting + 1
    return waiting


@inlined
def _discharge(graph: Graph, flow: Preflow, queue: Ints, tail: int) -> None:
    """Push excess downhill, and lift the nodes where it sticks, until measuring again would pay."""
    spare, reverse, excess, heights = flow
    head, work = 0, len(spare) + len(heights)
    while head != tail and work > 0:
        node, head = queue[head], (head + 1) % len(queue)
        lowest = len(heights) - 1
        for entry in range(graph.offsets[node], graph.offsets[node + 1]):
            other, work = graph.neighbours[entry], work - 1
            if spare[entry] > 0 and heights[other] < heights[node]:
                amount = min(excess[node], spare[entry])
                if excess[other] <= 0 < excess[other] + amount:
                    queue[tail], tail = other, (tail + 1) % len(queue)
                spare[entry] -= amount
                spare[reverse[entry]] += amount
                excess[node] -= amount
                excess[other] += amount
                if excess[node] == 0:
                    break
            elif spare[entry] > 0:
                lowest = min(lowest, heights[other])
        if excess[node] > 0:
            heights[node] = lowest + 1
            if heights[node] < len(heights):
                queue[tail], tail = node, (tail + 1) % len(queue)


@inlined
def _kept_ratio(graph: Graph, leaving: Floats, heights: Ints) -> float:
    """The cut over the volume of the nodes that have a way."""
    cut, volume, no_way = 0.0, 0.0, len(heights)
    for node in range(no_way):
        if heights[node] < no_way:
            cut, volume = cut + leaving[node], volume + graph.degrees[node]
            for entry in range(graph.offsets[node], graph.offsets[node + 1]):
                cut += graph.weights[entry] * (heights[graph.neighbours[entry]] == no_way)
    return cut / volume
