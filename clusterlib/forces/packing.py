"""Small components, which the forces send into a wide ring, set out in rows beside the rest."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from clusterlib.engine.kernel import Flags, Floats, Ints, Longs, Singles

SMALL = 1 / 3  # of the largest component's nodes
GAP = 0.13  # of the height of the rest
FILL = 0.27  # a component's radius, against the side of its square


@dataclass(frozen=True, eq=False)
class Packing:
    """Each small component has a square, measured in heights of the rest from its top right."""

    is_main: Flags
    nodes: Longs
    components: Ints
    centres: Floats
    sides: Floats

    @classmethod
    def of(cls, components: Ints) -> Self | None:
        """`components` are numbered from the largest."""
        sizes = np.bincount(components)
        n_main = np.count_nonzero(sizes > SMALL * sizes[0])
        if n_main == len(sizes):
            return None
        sides = 0.8 * np.sqrt(sizes[n_main:] / sizes[:n_main].sum())
        width = max(sides[0], (sides**2).sum())
        centres, x, y, row_height = np.empty((len(sides), 2)), 0.0, 0.0, sides[0]
        for place, side in enumerate(sides.tolist()):
            if x and x + side / 2 > width:
                x, y, row_height = 0.0, y + row_height, side
            centres[place], x = (x + side / 2, y + row_height / 2), x + side
        height = max(y + row_height, 1)
        centres[:, 1] += (height - y - row_height) / 2
        nodes = np.flatnonzero(components >= n_main)
        return cls(
            components < n_main, nodes, components[nodes] - n_main, centres / height, sides / height
        )

    def applied(self, positions: Singles) -> Singles:
        """Each small component keeps its shape, scaled to its square."""
        main, own, sizes = positions[self.is_main], self.components, np.bincount(self.components)
        (left, right), (bottom, top) = ((each.min(), each.max()) for each in main.T)
        height = max(top - bottom, 0.7 * (right - left), 0.5)
        offsets = positions[self.nodes].astype(float)
        for axis in offsets.T:
            axis -= (np.bincount(own, axis) / sizes)[own]
        reach = np.full(len(sizes), 1e-9)
        np.maximum.at(reach, own, np.hypot(*offsets.T))
        places = self.centres[own] * (1, -1) + offsets * (FILL * self.sides / reach)[own, None]
        packed = positions.copy()
        packed[self.nodes] = height * places + (right + GAP * height, (top + bottom + height) / 2)
        return packed
