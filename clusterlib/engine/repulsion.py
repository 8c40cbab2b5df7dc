"""The push between all nodes: at x, the field Σ_j m_j (x - x_j) / (|x - x_j|² + softening²).

Barnes-Hut serves two and three dimensions, and a sample of the nodes serves more.
"""

import numpy as np

from clusterlib.engine.attraction import Axes, axes_of
from clusterlib.engine.kernel import Longs, Singles, in_shards, kernel, vector_kernel
from clusterlib.engine.tree import Tree, build_tree

OPENING_RATIO = 0.7
SAMPLE_SIZE = 256
NODES_A_SHARD = 1500


def tree_field(positions: Singles, masses: Singles, softening: float) -> Singles:
    axes = axes_of(positions)
    tree, order, points = build_tree(positions, masses)
    masses, field = masses[order], np.empty_like(positions)
    in_shards(
        lambda first, last: _walk(tree, first, last, points, masses, axes, softening, order, field),
        len(tree.spans),
        _shards(positions),
    )
    return field


def sampled_field(
    positions: Singles, masses: Singles, softening: float, rng: np.random.Generator
) -> Singles:
    """The field of a few nodes drawn by mass. It is exact if there are no more than those."""
    sources = positions
    if len(positions) > SAMPLE_SIZE:
        sources = positions[draw_by_mass(masses, SAMPLE_SIZE, rng)]
        masses = np.full(SAMPLE_SIZE, masses.sum() / SAMPLE_SIZE, np.float32)
    sources, field = np.ascontiguousarray(sources.T), np.empty_like(positions)
    in_shards(
        lambda first, last: _sum_wide_field(
            positions[first:last], sources, masses, softening, field[first:last]
        ),
        len(positions),
        _shards(positions),
    )
    return field


def draw_by_mass(masses: Singles, count: int, rng: np.random.Generator) -> Longs:
    bounds = np.cumsum(masses, dtype=np.float64)
    return np.searchsorted(bounds, (np.arange(count) + rng.random(count)) * (bounds[-1] / count))


def _shards(positions: Singles) -> int:
    return min(8, 1 + len(positions) // NODES_A_SHARD)


@kernel
def _walk(
    tree: Tree,
    first: int,
    last: int,
    points: Singles,
    masses: Singles,
    axes: Axes,
    softening: float,
    rows: Longs,
    field: Singles,
) -> None:
    """For each leaf, list the far cells and the near nodes once, and sum them for its nodes."""
    spans, cell_masses, centres, lows, highs = tree
    sources = np.empty((len(axes), len(points)), np.float32)
    source_masses = np.empty(len(points), np.float32)
    for leaf in range(first, last):
        if spans[leaf, 2] != leaf + 1:
            continue
        count, cell = 0, 0
        while cell < len(spans):
            distance, width = softening * softening, 0.0
            for axis in range(len(axes)):
                centre = centres[cell, axis]
                distance += max(lows[leaf, axis] - centre, centre - highs[leaf, axis], 0.0) ** 2
                width = max(width, highs[cell, axis] - lows[cell, axis])
            if width * width < OPENING_RATIO**2 * distance:
                for axis in range(len(axes)):
                    sources[axis, count] = centres[cell, axis]
                source_masses[count] = cell_masses[cell]
                count, cell = count + 1, spans[cell, 2]
                continue
            if spans[cell, 2] == cell + 1:
                for node in range(spans[cell, 0], spans[cell, 1]):
                    for axis in range(len(axes)):
                        sources[axis, count] = points[node, axis]
                    source_masses[count] = masses[node]
                    count += 1
            cell += 1
        start, stop = spans[leaf, 0], spans[leaf, 1]
        listed = source_masses[:count]
        _sum_field(points[start:stop], sources, listed, axes, softening, rows[start:stop], field)


@vector_kernel
def _sum_field(
    targets: Singles,
    sources: Singles,
    masses: Singles,
    axes: Axes,
    softening: float,
    rows: Longs,
    field: Singles,
) -> None:
    """Write the exact field of the sources, which have an axis a row, to the targets' `rows`."""
    strengths = np.empty(len(masses), np.float32)
    for target in range(len(targets)):
        for source in range(len(masses)):
            distance = np.float32(softening * softening)
            for axis in range(len(axes)):
                offset = targets[target, axis] - sources[axis, source]
                distance += offset * offset
            strengths[source] = masses[source] / distance
        for axis in range(len(axes)):
            total = np.float32(0)
            for source in range(len(masses)):
                total += strengths[source] * (targets[target, axis] - sources[axis, source])
            field[rows[target], axis] = total


@vector_kernel
def _sum_wide_field(
    targets: Singles, sources: Singles, masses: Singles, softening: float, field: Singles
) -> None:
    """The same sum in any number of dimensions: the loops over the axes go outside."""
    strengths = np.empty(len(masses), np.float32)
    for target in range(len(targets)):
        for source in range(len(masses)):
            strengths[source] = softening * softening
        for axis in range(len(sources)):
            here = targets[target, axis]
            for source in range(len(masses)):
                strengths[source] += (here - sources[axis, source]) * (here - sources[axis, source])
        for source in range(len(masses)):
            strengths[source] = masses[source] / strengths[source]
        for axis in range(len(sources)):
            here, total = targets[target, axis], np.float32(0)
            for source in range(len(masses)):
                total += strengths[source] * (here - sources[axis, source])
            field[target, axis] = total
