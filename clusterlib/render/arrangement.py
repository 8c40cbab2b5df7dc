"""The rows and columns of the matrix view, and where they fall on the screen."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clusterlib.analysis.blocks import affinities
from clusterlib.engine.edges import offsets_of
from clusterlib.engine.kernel import Floats, Ints, Longs, Singles
from clusterlib.methods.method import Step
from clusterlib.methods.mixture import Mixture
from clusterlib.network import Network
from clusterlib.render.scene import View


@dataclass(frozen=True, eq=False)
class Arrangement:
    """Nodes by cluster, and within one by degree. Without a result, all are one cluster."""

    network: Network
    result: Step | None

    @cached_property
    def clusters(self) -> Ints:
        return self.result.clusters if self.result else np.zeros(self.network.n_nodes, np.int32)

    @cached_property
    def order(self) -> Longs:
        """The node in each row."""
        return np.lexsort((-self.network.degrees, self.clusters))

    @cached_property
    def borders(self) -> Longs:
        """The first row of each cluster, and the end."""
        return offsets_of(np.bincount(self.clusters))

    @property
    def mixture(self) -> Mixture | None:
        return getattr(self.result, "mixture", None)

    @cached_property
    def _links(self) -> tuple[Ints, Ints, Floats]:
        """Source, target and weight: the arcs, or else each edge both ways."""
        _, members, weights = self.network.arcs or self.network.graph.edges
        sources, targets = members[::2], members[1::2]
        if self.network.is_directed:
            return sources, targets, weights
        halved = weights / (1 + (sources == targets))
        return np.append(sources, targets), np.append(targets, sources), np.tile(halved, 2)

    @cached_property
    def entries(self) -> tuple[Singles, Singles, Singles]:
        """Each link's column and row, and its cluster plus 1, or 0 if it joins two."""
        sources, targets, _ = self._links
        place = np.empty(len(self.order), np.float32)
        place[self.order] = np.arange(len(place)) + 0.5
        own = self.clusters[sources]
        return (
            place[targets],
            place[sources],
            ((own + 1) * (own == self.clusters[targets])).astype(np.float32),
        )

    @cached_property
    def weights(self) -> sparse.csr_array:
        sources, targets, weights = self._links
        return sparse.csr_array((weights, (sources, targets)), shape=(len(self.order),) * 2)

    @cached_property
    def affinities(self) -> sparse.csr_array:
        return affinities(self.network.graph, self.clusters)


class Axis(NamedTuple):
    """One side of a matrix: row 0 starts at pixel `start`, and each takes `step`."""

    start: float
    step: float
    n_rows: int
    length: int

    @classmethod
    def pair(cls, view: View, middle: float, n_rows: int) -> tuple["Axis", "Axis"]:
        """Rows and columns, for a matrix two units wide around (`middle`, 0)."""
        x, y, scale, width, height = view
        top, left = height / 2 + (y - 1) * scale, width / 2 + (middle - 1 - x) * scale
        return cls(top, 2 * scale / n_rows, n_rows, height), cls(
            left, 2 * scale / n_rows, n_rows, width
        )

    def pixel(self, row: Longs | Floats | float) -> Floats:
        return np.asarray(self.start + self.step * row)

    def row_at(self, pixel: float) -> int | None:
        row = (pixel - self.start) // self.step
        return int(row) if 0 <= row < self.n_rows else None

    def covered(self) -> tuple[slice, Floats]:
        """The pixels that it covers, and the row, with its fraction, at the middle of each."""
        rows = (np.arange(self.length) + 0.5 - self.start) / self.step
        first, last = np.searchsorted(rows, [0, self.n_rows])
        return slice(first, last), rows[first:last]
