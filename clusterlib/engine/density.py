"""BlackHole's second phase: DBSCAN in linear memory, and votes among neighbours."""

import numpy as np

from clusterlib.engine.edges import Adjacency
from clusterlib.engine.kernel import Flags, Floats, Ints, Longs, Singles, kernel
from clusterlib.engine.tree import Tree, build_tree

NOISE = -1


def dbscan(positions: Singles, is_core: Flags, radius: float) -> Ints:
    """Clusters of core points within `radius` of each other, with the points that they reach.

    A collapsed cluster has quadratically many close pairs, so none is ever listed: each point is
    claimed once, and a search skips the cells that have no point left.
    """
    tree, order, points = build_tree(positions, np.ones(len(positions), np.float32))
    labels = np.empty(len(order), np.int32)
    labels[order] = _flood(tree, points, is_core[order], radius)
    return labels


@kernel
def _flood(tree: Tree, points: Singles, is_core: Flags, radius: float) -> Ints:
    spans, _, _, lows, highs = tree
    n_points, dimensions = points.shape
    labels, stack = np.full(n_points, NOISE, np.int32), np.empty(n_points + 1, np.int32)
    claimed = np.zeros(len(spans), np.int32)
    reach = radius * radius * (1 + 1e-9)  # the radius is itself one of the distances
    n_clusters = 0
    for seed in range(n_points):
        if labels[seed] != NOISE or not is_core[seed]:
            continue
        stack[0], depth = seed, 1
        while depth:
            depth -= 1
            point, cell = stack[depth], 0
            while cell < len(spans):
                start, stop, gap = spans[cell, 0], spans[cell, 1], 0.0
                for axis in range(dimensions):
                    here = np.float64(points[point, axis])
                    gap += max(lows[cell, axis] - here, here - highs[cell, axis], 0.0) ** 2
                if claimed[cell] == stop - start or gap > reach:
                    cell = spans[cell, 2]
                    continue
                for other in range(start, stop if spans[cell, 2] == cell + 1 else start):
                    if labels[other] != NOISE:
                        continue
                    gap = 0.0
                    for axis in range(dimensions):
                        gap += (np.float64(points[point, axis]) - points[other, axis]) ** 2
                    if gap <= reach:
                        labels[other], stack[depth] = n_clusters, other
                        depth += is_core[other]
                        _claim(spans, claimed, other)
                cell += 1
        n_clusters += 1
    return labels


@kernel
def _claim(spans: Ints, claimed: Ints, point: int) -> None:
    """Count the point in every cell from the root to its leaf."""
    cell = 0
    claimed[0] += 1
    while spans[cell, 2] != cell + 1:
        cell = cell + 1 if point < spans[cell + 1, 1] else spans[cell + 1, 2]
        claimed[cell] += 1


@kernel
def vote(pairs: Adjacency, degrees: Floats, labels: Ints, voters: Ints) -> None:
    """Give each voter to the neighbouring cluster that it has most edges to, beyond chance."""
    volumes, ties, total = np.zeros(len(labels)), np.zeros(len(labels)), 0.0
    for node in range(len(labels)):
        total += degrees[node]
        if labels[node] != NOISE:
            volumes[labels[node]] += degrees[node]
    for node in voters:
        if labels[node] != NOISE:
            volumes[labels[node]] -= degrees[node]
        entries = range(pairs.offsets[node], pairs.offsets[node + 1])
        for entry in entries:
            if labels[pairs.neighbours[entry]] != NOISE:
                ties[labels[pairs.neighbours[entry]]] += pairs.weights[entry]
        best_excess = -np.inf
        for entry in entries:
            cluster = labels[pairs.neighbours[entry]]
            if cluster != NOISE and ties[cluster] > 0:
                excess = ties[cluster] - degrees[node] * volumes[cluster] / total
                if excess > best_excess:
                    labels[node], best_excess = cluster, excess
                ties[cluster] = 0.0
        if labels[node] != NOISE:
            volumes[labels[node]] += degrees[node]


@kernel
def propagate(pairs: Adjacency, labels: Ints, order: Longs, luck: Floats) -> int:
    """Give each node its neighbours' commonest label, by `luck` in a tie. Counts the moves."""
    ties, moved = np.zeros(len(labels)), 0
    for node in order:
        entries = range(pairs.offsets[node], pairs.offsets[node + 1])
        for entry in entries:
            ties[labels[pairs.neighbours[entry]]] += pairs.weights[entry]
        best, most, best_draw = labels[node], ties[labels[node]], 1.0
        for entry in entries:
            label = labels[pairs.neighbours[entry]]
            draw = (luck[label] + luck[node]) % 1
            if ties[label] > most or (ties[label] == most and draw > best_draw):
                best, most, best_draw = label, ties[label], draw
            ties[label] = 0.0
        moved += best != labels[node]
        labels[node] = best
    return moved
