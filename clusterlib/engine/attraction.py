"""The pull of the edges.

Kernels here and in `repulsion` take `axes`, a tuple as long as the number of dimensions. Its
length is known when they compile, so their loops over the dimensions unroll.
"""

import numpy as np

from clusterlib.engine.edges import Edges
from clusterlib.engine.kernel import Singles, uint32, uint64, vector_kernel

Axes = tuple[int, ...]

BLOCK = 512  # edges whose powers are taken in one vector loop


@vector_kernel
def pull(
    edges: Edges,
    first: int,
    last: int,
    positions: Singles,
    axes: Axes,
    exponent: float,
    softening: float,
) -> tuple[Singles, float]:
    """The gradient of Σ_e (k/2) w q^(a/2) / a over edges `first` to `last`.

    q is the mean squared distance between an edge's k members, plus softening². For a pair this is
    w d^a / a, and for a hyperedge it pulls each member towards the centre, in time linear in k.

    Returns a row for each node, holding its pull and then its stiffness; and Σ (k/2) w q^(a/2).
    """
    offsets, members, weights = edges
    dimensions = len(axes)
    result = np.zeros((len(positions), dimensions + 1), np.float32)
    centres = np.empty((BLOCK, dimensions), np.float32)
    spreads, powers = np.ones(BLOCK, np.float32), np.empty(BLOCK, np.float32)
    tension = 0.0
    for block in range(first, last, BLOCK):
        count = uint64(min(BLOCK, last - block))
        for slot in range(count):
            edge = uint64(block) + slot
            start, stop = uint64(offsets[edge]), uint64(offsets[edge + uint64(1)])
            size, anchor, scatter = np.float32(stop - start), uint32(members[start]), 0.0
            for axis in range(dimensions):
                origin = positions[anchor, axis]
                total = positions[uint32(members[start + uint64(1)]), axis] - origin
                squares = total * total
                for place in range(start + uint64(2), stop):
                    offset = positions[uint32(members[place]), axis] - origin
                    total, squares = total + offset, squares + offset * offset
                centres[slot, axis] = origin + total / size
                scatter += squares - total * total / size
            spreads[slot] = 2 * max(scatter, 0.0) / (size - 1) + softening * softening
        raise_to(spreads, exponent / 2 - 1, powers)
        for slot in range(count):
            edge = uint64(block) + slot
            start, stop = uint64(offsets[edge]), uint64(offsets[edge + uint64(1)])
            size, stiffness = np.float32(stop - start), np.float32(weights[edge]) * powers[slot]
            tension += size / 2 * stiffness * spreads[slot]
            towards_others = stiffness * size / (size - np.float32(1))
            place = start
            while place < stop:
                node = uint32(members[place])
                for axis in range(dimensions):
                    away = positions[node, axis] - centres[slot, axis]
                    result[node, axis] += towards_others * away
                result[node, dimensions] += stiffness
                place += uint64(1)
    return result, tension


@vector_kernel
def raise_to(bases: Singles, exponent: float, powers: Singles) -> None:
    """powers = bases ** exponent to five digits, in a loop that vectorises, which `**` does not."""
    one, base_bits, power_bits = np.float32(1), bases.view(np.int32), powers.view(np.int32)
    for index in range(len(bases)):
        # The float's own exponent, and a series for the logarithm of its mantissa.
        mantissa = one + np.float32(base_bits[index] & 0x7FFFFF) * np.float32(2.0**-23)
        ratio = (mantissa - one) / (mantissa + one)
        square, series = ratio * ratio, np.float32(0)
        for odd in range(9, 0, -2):
            series = series * square + np.float32(1 / odd)
        log2 = (
            np.float32((base_bits[index] >> 23) - 127) + np.float32(2 / np.log(2)) * ratio * series
        )
        scaled = log2 * np.float32(exponent)
        whole = np.floor(scaled + np.float32(0.5))
        rest, series = (scaled - whole) * np.float32(np.log(2)), one
        for term in range(5, 0, -1):
            series = one + series * rest * np.float32(1 / term)
        power_bits[index] = np.float32(series).view(np.int32) + (np.int32(whole) << 23)
