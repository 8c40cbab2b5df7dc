"""A binary space tree over points in Z-order, for repulsion and for DBSCAN."""

from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Ints, Longs, Singles, kernel

LEAF_SIZE = 32


class Tree(NamedTuple):
    """Cells in preorder. A row of `spans` is a cell's first point, its end, and the cell after it.

    That skips its subtree, so a leaf's is the next. `lows` and `highs` are the corners of its box.
    """

    spans: Ints
    masses: Singles
    centres: Singles
    lows: Singles
    highs: Singles


def build_tree(positions: Singles, masses: Singles) -> tuple[Tree, Longs, Singles]:
    """The tree, the order in which it holds the nodes, and their positions in that order."""
    keys = np.sort(_morton_keys(np.ascontiguousarray(positions[:, :3])))
    order = keys & 0xFFFFFFFF
    points = positions.take(order, axis=0)
    return _grow(keys >> 32, points, masses[order]), order, points


@kernel
def _morton_keys(positions: Singles) -> Longs:
    """Each node's place along a Z-order curve, above its index."""
    n_nodes, dimensions = positions.shape
    bits, extent = 30 // dimensions, 1e-9
    for coordinate in positions.ravel():
        extent = max(extent, abs(float(coordinate)))
    spaced = np.zeros(1 << bits, np.int64)  # each number with its bits moved apart
    for number in range(1, 1 << bits):
        spaced[number] = (spaced[number >> 1] << dimensions) | (number & 1)
    keys = np.empty(n_nodes, np.int64)
    for node in range(n_nodes):
        keys[node] = node
        for axis in range(dimensions):
            cell = int((positions[node, axis] / extent + 1) / 2 * ((1 << bits) - 1))
            keys[node] |= spaced[cell] << (32 + axis)
    return keys


@kernel
def _grow(keys: Longs, points: Singles, masses: Singles) -> Tree:
    """Halve each cell at the highest bit in which its keys differ, then sum from the leaves up."""
    n_nodes, dimensions = points.shape
    spans, pending = np.empty((2 * n_nodes, 3), np.int32), np.empty(128, np.int64)
    n_cells, start, depth, pending[0] = 0, 0, 0, n_nodes
    while depth >= 0:
        stop = pending[depth]
        spans[n_cells, 0], spans[n_cells, 1] = start, stop
        n_cells += 1
        if stop - start <= LEAF_SIZE:
            start, depth = stop, depth - 1
            continue
        middle, differing = (start + stop) // 2, keys[start] ^ keys[stop - 1]
        if differing:
            while differing & (differing - 1):
                differing &= differing - 1
            middle = start
            while not keys[middle] & differing:
                middle += 1
        depth += 1
        pending[depth] = middle

    cell_masses = np.zeros(n_cells, np.float32)
    centres = np.empty((n_cells, dimensions), np.float32)
    lows, highs = np.empty_like(centres), np.empty_like(centres)
    for cell in range(n_cells - 1, -1, -1):
        start, stop = spans[cell, 0], spans[cell, 1]
        is_leaf = stop - start <= LEAF_SIZE
        left, right = cell + 1, 0 if is_leaf else spans[cell + 1, 2]
        spans[cell, 2] = cell + 1 if is_leaf else spans[right, 2]
        for axis in range(dimensions):
            mass, moment, low, high = 0.0, 0.0, np.inf, -np.inf
            if is_leaf:
                for node in range(start, stop):
                    mass, moment = mass + masses[node], moment + masses[node] * points[node, axis]
                    low, high = min(low, points[node, axis]), max(high, points[node, axis])
            else:
                for child in (left, right):
                    mass += cell_masses[child]
                    moment += cell_masses[child] * centres[child, axis]
                    low, high = min(low, lows[child, axis]), max(high, highs[child, axis])
            cell_masses[cell], centres[cell, axis] = mass, moment / mass
            lows[cell, axis], highs[cell, axis] = low, high
    return Tree(spans[:n_cells], cell_masses, centres, lows, highs)
