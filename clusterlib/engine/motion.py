"""One step of the layout, given the forces. Positions stay centred, with an RMS radius of 1."""

import numpy as np

from clusterlib.engine.attraction import Axes
from clusterlib.engine.kernel import Longs, Singles, kernel

MOMENTUM = 0.9
LONGEST_STEP = 0.5


@kernel
def advance(
    positions: Singles,
    velocities: Singles,
    masses: Singles,
    pulls: Singles,
    field: Singles,
    axes: Axes,
    gravity: float,
    heat: float,
) -> tuple[Singles, float]:
    """Return the next positions and the mean distance moved. Updates `velocities`.

    Repulsion and gravity are scaled to balance the pull at the present size. Each force is divided
    by its node's stiffness, so there is no learning rate. `heat` below 1 damps the motion.
    """
    n_nodes, dimensions = len(positions), len(axes)
    inward, outward, total_mass = 0.0, 0.0, 0.0
    for node in range(n_nodes):
        total_mass += masses[node]
        for axis in range(dimensions):
            inward += positions[node, axis] * pulls[node, axis]
            outward += positions[node, axis] * field[node, axis] * masses[node]
    inward = max(inward, 1e-9 * total_mass)  # there may be no edge
    push = (1 + gravity) * inward / max(outward, 1e-9)
    sink = gravity * inward / total_mass

    moved, centre = np.empty_like(positions), np.zeros(dimensions)
    for node in range(n_nodes):
        yielding, speed = heat / (pulls[node, dimensions] + sink * masses[node]), 0.0
        for axis in range(dimensions):
            force = masses[node] * (push * field[node, axis] - sink * positions[node, axis])
            velocities[node, axis] *= MOMENTUM * heat
            velocities[node, axis] += (force - pulls[node, axis]) * yielding
            speed += velocities[node, axis] ** 2
        brake = LONGEST_STEP / np.sqrt(speed) if speed > LONGEST_STEP**2 else 1.0
        for axis in range(dimensions):
            velocities[node, axis] *= brake
            moved[node, axis] = positions[node, axis] + velocities[node, axis]
            centre[axis] += masses[node] * moved[node, axis] / total_mass

    squares = 0.0
    for node in range(n_nodes):
        for axis in range(dimensions):
            moved[node, axis] -= centre[axis]
            squares += masses[node] * moved[node, axis] ** 2
    shrink, travelled = 1 / max(np.sqrt(squares / total_mass), 1e-9), 0.0
    for node in range(n_nodes):
        distance = 0.0
        for axis in range(dimensions):
            moved[node, axis] *= shrink
            velocities[node, axis] *= shrink
            distance += (moved[node, axis] - positions[node, axis]) ** 2
        travelled += np.sqrt(distance)
    return moved, travelled / n_nodes


def mean_log_distance(positions: Singles, pairs: Longs, shares: Singles, softening: float) -> float:
    """The repulsion's part of the energy, over a weighted list of pairs."""
    offsets = positions.take(pairs[0], axis=0) - positions.take(pairs[1], axis=0)
    squares = np.einsum("ij,ij->i", offsets, offsets) + np.float32(softening**2)
    return float((shares * np.log(squares)).sum(dtype=np.float64)) / 2
