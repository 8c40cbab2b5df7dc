"""One step of a layout, and how it is shown on a plane."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from clusterlib.engine.kernel import Floats, Singles
from clusterlib.forces.packing import Packing

WATCHED_NODES = 2000  # that steer the projection


@dataclass(frozen=True, eq=False)
class LayoutStep:
    """`positions` are centred, with a mass-weighted RMS radius of 1.

    Attributes:
        has_shape: Whether the network is long or a tree, and so did not start at random.
        plane: Above three dimensions, the two directions that the picture shows.
    """

    iteration: int
    positions: Singles
    energy: float
    sentence: str
    settled: bool
    has_shape: bool = False
    packing: Packing | None = None
    plane: Floats | None = None

    @cached_property
    def flat(self) -> Singles:
        if self.plane is None:
            return np.ascontiguousarray(self.positions[:, :2])
        return np.einsum("ij,jk->ik", self.positions, self.plane.astype(np.float32))

    @cached_property
    def drawn(self) -> Singles:
        """The x and y of the picture, with small components at the side."""
        return self._packed(self.flat)

    def turned(self, across: float, down: float) -> tuple[Singles, Singles | None]:
        """`drawn`, but in three dimensions turned by two angles; and then each node's nearness."""
        if self.positions.shape[1] != 3:
            return self.drawn, None
        x, y, z = self.positions.T
        x, z = (
            x * math.cos(across) + z * math.sin(across),
            z * math.cos(across) - x * math.sin(across),
        )
        y, z = y * math.cos(down) - z * math.sin(down), z * math.cos(down) + y * math.sin(down)
        return self._packed(np.column_stack((x, y))), z

    def _packed(self, flat: Singles) -> Singles:
        return self.packing.applied(flat) if self.packing else flat


def steered(plane: Floats | None, positions: Singles) -> Floats | None:
    """The plane, turned a little towards the two directions in which the nodes spread most."""
    if positions.shape[1] <= 3:
        return None
    plane = np.eye(positions.shape[1], 2) if plane is None else plane
    sample = positions[:: 1 + len(positions) // WATCHED_NODES].astype(float)
    spread = np.einsum("ij,ik->jk", sample, np.einsum("ij,jk->ik", sample, plane))
    left, _, right = np.linalg.svd(plane + 0.2 * spread / (np.abs(spread).max() or 1), False)
    return left @ right  # the nearest orthonormal pair, so that the picture does not spin
