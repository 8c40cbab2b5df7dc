"""Kernels for coding a binary matrix block by block, as PICS does. Logarithms are base 2."""

import math
from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import (
    Flags,
    Floats,
    Ints,
    Longs,
    Singles,
    inlined,
    kernel,
    uint32,
    uint64,
    vector_kernel,
)

POWER_ITERATIONS = 16


class Ones(NamedTuple):
    """A binary matrix: row `r` has ones in `columns[offsets[r]:offsets[r + 1]]`."""

    offsets: Longs
    columns: Ints


class Grid(NamedTuple):
    """A matrix cut into blocks: the ones in each, and the sizes of the row and column groups.

    A column group counts `repeats` times, since a symmetric matrix stands for its transpose too.
    """

    ones: Floats
    heights: Floats
    widths: Floats
    repeats: Floats


@inlined
def _entropy(ones: float, cells: float) -> float:
    if ones <= 0 or ones >= cells:
        return 0.0
    return -ones * math.log2(ones / cells) - (cells - ones) * math.log2(1 - ones / cells)


@kernel
def block_bits(ones: Floats, heights: Floats, widths: Floats) -> Floats:
    """The data bits of each block."""
    bits = np.empty(ones.shape)
    for row in range(len(heights)):
        for column in range(len(widths)):
            bits[row, column] = _entropy(ones[row, column], heights[row] * widths[column])
    return bits


@kernel
def last_one_bits(ones: Floats, cells: Floats) -> Floats:
    """For each block, the data bits that it would save with a one fewer."""
    bits = np.empty(len(ones))
    for block in range(len(ones)):
        bits[block] = _entropy(ones[block], cells[block]) - _entropy(ones[block] - 1, cells[block])
    return bits


@kernel
def count_ones(
    matrix: Ones, row_labels: Ints, column_labels: Ints, height: int, width: int
) -> Floats:
    ones = np.zeros((height, width))
    for row in range(len(row_labels)):
        group = uint32(row_labels[row])
        for entry in range(uint64(matrix.offsets[row]), uint64(matrix.offsets[row + 1])):
            ones[group, uint32(column_labels[uint32(matrix.columns[entry])])] += 1
    return ones


@vector_kernel
def cheapest_groups(
    matrix: Ones,
    first: int,
    last: int,
    column_labels: Ints,
    empty_costs: Singles,
    one_costs: Singles,
) -> Ints:
    """The group that codes each row in the fewest bits.

    A row of zeros costs `empty_costs[group]`, and each one adds `one_costs[column group, group]`.
    """
    offsets, columns = matrix
    counts, met = np.zeros(len(one_costs), np.float32), np.empty(len(one_costs) + 1, np.uint32)
    costs, labels = np.empty_like(empty_costs), np.empty(last - first, np.int32)
    for row in range(first, last):
        n_met = 0
        for entry in range(uint64(offsets[row]), uint64(offsets[row + 1])):
            block = uint32(column_labels[uint32(columns[entry])])
            met[n_met] = block
            n_met += counts[block] == 0
            counts[block] += 1
        for group in range(len(costs)):
            costs[group] = empty_costs[group]
        for place in range(n_met):
            block, count = met[place], counts[met[place]]
            for group in range(len(costs)):
                costs[group] += count * one_costs[block, group]
            counts[block] = 0
        best, least = 0, costs[0]
        for group in range(len(costs)):
            if costs[group] < least:
                best, least = group, costs[group]
        labels[row - first] = best
    return labels


@kernel
def peel(matrix: Ones, rows: Longs, column_labels: Ints, grid: Grid, group: int) -> Flags:
    """The paper's split: send a row away if that lowers the cost per row of those left."""
    ones, without = grid.ones[group].copy(), grid.ones[group].copy()
    leaves, left, cost = np.zeros(len(rows), np.bool_), len(rows), _row_cost(ones, len(rows), grid)
    for place, row in enumerate(rows):
        if left == 1:
            break
        for entry in range(matrix.offsets[row], matrix.offsets[row + 1]):
            without[column_labels[matrix.columns[entry]]] -= 1
        lower = _row_cost(without, left - 1, grid)
        if lower < cost - 1e-9:
            leaves[place], left, cost = True, left - 1, lower
        for entry in range(matrix.offsets[row], matrix.offsets[row + 1]):
            block = column_labels[matrix.columns[entry]]
            ones[block] = without[block] = without[block] if leaves[place] else ones[block]
    return leaves


@kernel
def _row_cost(ones: Floats, height: int, grid: Grid) -> float:
    bits = 0.0
    for block in range(len(ones)):
        bits += grid.repeats[block] * _entropy(ones[block], height * grid.widths[block])
    return bits / height


@kernel
def top_direction(matrix: Ones, rows: Longs, n_columns: int, vector: Floats) -> None:
    """Turn a random vector into the top left singular vector of the rows, scaled and centred."""
    offsets, columns = matrix
    sums, scales = np.zeros(n_columns), np.empty(len(rows))
    for place, row in enumerate(rows):
        scales[place] = 1 / math.sqrt(max(offsets[row + 1] - offsets[row], 1))
    for iteration in range(POWER_ITERATIONS + 1):
        mean, largest = 0.0, 1e-300
        for value in vector:
            mean, largest = mean + value / len(vector), max(largest, abs(value))
        for place in range(len(rows)):
            vector[place] = (vector[place] - mean) / largest
        if iteration == POWER_ITERATIONS:
            return
        for place, row in enumerate(rows):
            for entry in range(uint64(offsets[row]), uint64(offsets[row + 1])):
                sums[uint32(columns[entry])] += vector[place] * scales[place]
        for place, row in enumerate(rows):
            total = 0.0
            for entry in range(uint64(offsets[row]), uint64(offsets[row + 1])):
                total += sums[uint32(columns[entry])]
            vector[place] = total * scales[place]
        for row in rows:
            for entry in range(uint64(offsets[row]), uint64(offsets[row + 1])):
                sums[uint32(columns[entry])] = 0.0


@kernel
def merge_changes(grid: Grid) -> Floats:
    """For each pair of row groups, about how the cost would change if they were one."""
    ones, heights, widths, repeats = grid
    bits, changes = block_bits(ones, heights, widths), np.full((len(ones), len(ones)), np.inf)
    for one in range(len(ones)):
        for other in range(one):
            height = heights[one] + heights[other]
            change = -_entropy(heights[one], height)
            for block in range(len(widths)):
                merged = _entropy(ones[one, block] + ones[other, block], height * widths[block])
                saved = math.log2(heights[one] * heights[other] / height * widths[block] + 1)
                change += repeats[block] * (merged - bits[one, block] - bits[other, block] - saved)
            changes[one, other] = change
    return changes
