"""The repulsion field in two dimensions by convolution on a mesh, in time linear in the nodes."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from clusterlib.engine.kernel import Singles, inlined, kernel

CELLS = 256


def mesh_field(positions: Singles, masses: Singles) -> Singles:
    """Like `tree_field`, but softened over about one cell."""
    scale = (CELLS - 2) / (2 * max(float(np.abs(positions).max()), 1e-9))
    padded = (2 * CELLS, 2 * CELLS)  # so that the field does not wrap around
    spectrum = fft.rfft2(_spread(positions, masses, scale), padded) * _unit_spectrum()
    rows = fft.ifft(spectrum, axis=1, overwrite_x=True)[:, :CELLS]
    return _read_back(positions, fft.irfft(rows, axis=2), scale)


@cache
def _unit_spectrum() -> NDArray[np.complex64]:
    """The transform of z / |z|², the field of a unit mass, for each axis."""
    steps = fft.fftfreq(2 * CELLS, 1 / (2 * CELLS))
    offsets = np.array(np.meshgrid(steps, steps, indexing="ij"))
    return fft.rfft2(offsets / np.maximum((offsets**2).sum(axis=0), 1)).astype(np.complex64)


@inlined
def _cell(coordinate: float, scale: float) -> tuple[int, float]:
    place = coordinate * scale + (CELLS - 1) / 2
    return int(place), place - int(place)


@kernel
def _spread(positions: Singles, masses: Singles, scale: float) -> Singles:
    mesh = np.zeros((CELLS, CELLS), np.float32)
    for node in range(len(masses)):
        x, across = _cell(positions[node, 0], scale)
        y, up = _cell(positions[node, 1], scale)
        mesh[x, y] += masses[node] * (1 - across) * (1 - up)
        mesh[x, y + 1] += masses[node] * (1 - across) * up
        mesh[x + 1, y] += masses[node] * across * (1 - up)
        mesh[x + 1, y + 1] += masses[node] * across * up
    return mesh


@kernel
def _read_back(positions: Singles, mesh: Singles, scale: float) -> Singles:
    field = np.empty_like(positions)
    for node in range(len(positions)):
        x, across = _cell(positions[node, 0], scale)
        y, up = _cell(positions[node, 1], scale)
        for axis in range(2):
            near = mesh[axis, x, y] * (1 - up) + mesh[axis, x, y + 1] * up
            far = mesh[axis, x + 1, y] * (1 - up) + mesh[axis, x + 1, y + 1] * up
            field[node, axis] = scale * (near * (1 - across) + far * across)
    return field
