"""The pull of the edges.

Kernels here and in `repulsion` take `axes`, which is as long as the number of dimensions.
"""

import numpy as np

from clusterlib.engine.edges import Edges
from clusterlib.engine.kernel import Longs, Singles, int64, uint32, uint64, vector_kernel

Axes = tuple[int, ...] | Longs

BLOCK = 512  # edges whose powers are taken in one vector loop


def axes_of(positions: Singles) -> Axes:
    """A tuple's length is known when a kernel compiles, so its loops unroll. An array's is not, so
    that one compilation serves every number of dimensions above three."""
    dimensions = positions.shape[1]
    return tuple(range(dimensions)) if dimensions <= 3 else np.arange(dimensions)


def pull(
    edges: Edges, first: int, last: int, positions: Singles, exponent: float, softening: float
) -> tuple[Singles, float]:
    """The gradient of Σ_e (k/2) w q^(a/2) / a over edges `first` to `last`, smallest size first.

    q is the mean squared distance between an edge's k members, plus softening². For a pair this is
    w d^a / a, and for a hyperedge it pulls each member towards the centre, in time linear in k.

    Returns a row for each node, holding its pull and then its stiffness; and Σ (k/2) w q^(a/2).
    """
    n_nodes, dimensions = positions.shape
    result = np.full((n_nodes, dimensions + 1), 0, np.float32)  # NumPy asks for huge pages
    axes = axes_of(positions)
    add = _add_pair_pulls if len(edges.members) == 2 * len(edges.weights) else _add_pulls
    return result, add(edges, first, last, positions, axes, exponent, softening, result)


@vector_kernel
def _add_pair_pulls(
    edges: Edges,
    first: int,
    last: int,
    positions: Singles,
    axes: Axes,
    exponent: float,
    softening: float,
    result: Singles,
) -> float:
    """What `_add_pulls` gives for a graph, in little over half the time."""
    ends, dimensions, tension = edges.members.reshape(-1, 2), len(axes), 0.0
    shifts = np.empty((dimensions, BLOCK), np.float32)
    spreads, stiffness = np.ones(BLOCK, np.float32), np.empty(BLOCK, np.float32)
    for start in range(first, last, BLOCK):
        count = uint64(min(BLOCK, last - start))
        pairs, weights = ends[start:], edges.weights[start:]
        for slot in range(count):
            one, other = uint32(pairs[slot, 0]), uint32(pairs[slot, 1])
            spread = np.float32(softening * softening)
            for axis in range(dimensions):
                shifts[axis, slot] = shift = positions[other, axis] - positions[one, axis]
                spread += shift * shift
            spreads[slot] = spread
        raise_to(spreads[:count], exponent / 2 - 1, stiffness)
        for slot in range(count):
            stiffness[slot] *= np.float32(weights[slot])
            tension += stiffness[slot] * spreads[slot]
        for slot in range(count):
            one, other, stiff = uint32(pairs[slot, 0]), uint32(pairs[slot, 1]), stiffness[slot]
            for axis in range(dimensions):
                force = stiff * shifts[axis, slot]
                result[one, axis] -= force
                result[other, axis] += force
            result[one, dimensions] += stiff
            result[other, dimensions] += stiff
    return tension


@vector_kernel
def _add_pulls(
    edges: Edges,
    first: int,
    last: int,
    positions: Singles,
    axes: Axes,
    exponent: float,
    softening: float,
    result: Singles,
) -> float:
    offsets, members, weights = edges
    dimensions, tension, edge = len(axes), 0.0, first
    origins = np.empty((dimensions, BLOCK), np.float32)
    shifts, squares = np.empty_like(origins), np.ones(BLOCK, np.float32)
    spreads, stiffness = np.ones(BLOCK, np.float32), np.empty(BLOCK, np.float32)
    while edge < last:
        # A block of edges of one size, taken seat by seat: short loops keep many loads in flight.
        start, size = uint64(offsets[edge]), uint64(offsets[edge + 1] - offsets[edge])
        count = uint64(min(BLOCK, last - edge))
        while uint64(offsets[edge + int64(count)]) != start + count * size:
            count -= uint64(1)
        for slot in range(count):
            node, squares[slot] = uint32(members[start + slot * size]), 0
            for axis in range(dimensions):
                origins[axis, slot], shifts[axis, slot] = positions[node, axis], 0
        for seat in range(uint64(1), size):
            for slot in range(count):
                node = uint32(members[start + slot * size + seat])
                for axis in range(dimensions):
                    offset = positions[node, axis] - origins[axis, slot]
                    shifts[axis, slot] += offset
                    squares[slot] += offset * offset
        k, one = np.float32(size), np.float32(1)
        for axis in range(dimensions):
            for slot in range(count):
                squares[slot] -= shifts[axis, slot] * shifts[axis, slot] / k
                shifts[axis, slot] /= k
        for slot in range(count):
            scatter = max(squares[slot], np.float32(0))
            spreads[slot] = (scatter + scatter) / (k - one) + np.float32(softening * softening)
        raise_to(spreads[:count], exponent / 2 - 1, stiffness)
        for slot in range(count):
            stiffness[slot] *= np.float32(weights[uint64(edge) + slot])
            tension += k / 2 * stiffness[slot] * spreads[slot]
        for seat in range(size):
            for slot in range(count):
                node = uint32(members[start + slot * size + seat])
                towards_others = stiffness[slot] * (k / (k - one))
                for axis in range(dimensions):
                    away = positions[node, axis] - origins[axis, slot] - shifts[axis, slot]
                    result[node, axis] += towards_others * away
                result[node, dimensions] += stiffness[slot]
        edge += int64(count)
    return tension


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
