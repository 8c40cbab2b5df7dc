"""The rows and columns of the matrix view, and where they fall on the screen."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from clusterlib.analysis.blocks import affinities
from clusterlib.engine.edges import offsets_of
from clusterlib.engine.kernel import Floats, Ints, Longs, Singles
from clusterlib.methods.method import Step
from clusterlib.methods.mixture import Mixture
from clusterlib.methods.mmsb import MMSBStep
from clusterlib.methods.pics import PICSStep
from clusterlib.network import Network
from clusterlib.render.scene import View


@dataclass(frozen=True, eq=False)
class Sorting:
    """Items by group, and within one by weight. `room` is each group's part of the axis."""

    names: pd.Series | pd.Index
    groups: Ints
    weights: Floats
    room: Floats | Longs

    @cached_property
    def order(self) -> Longs:
        """The item in each place."""
        return np.lexsort((-self.weights, self.groups))

    @cached_property
    def borders(self) -> Longs:
        """The first place of each group, and the end."""
        return offsets_of(np.bincount(self.groups))

    def members(self, group: int) -> Longs:
        return self.order[self.borders[group] : self.borders[group + 1]]


class Axis(NamedTuple):
    """One side of a matrix: the pixel at each border of its groups, and the canvas's length."""

    sorting: Sorting
    pixels: Floats
    length: int

    def pixel(self, place: Longs | Floats) -> Floats:
        return np.interp(place, self.sorting.borders, self.pixels)

    def item_at(self, pixel: float) -> int | None:
        place = int(np.interp(pixel, self.pixels, self.sorting.borders))
        return int(self.sorting.order[place]) if self.pixels[0] <= pixel < self.pixels[-1] else None

    def covered(self) -> tuple[slice, Longs]:
        """The pixels that it covers, and the place at the middle of each."""
        middles = np.arange(self.length) + 0.5
        first, last = np.searchsorted(middles, self.pixels[[0, -1]])
        places = np.interp(middles[first:last], self.pixels, self.sorting.borders)
        return slice(first, last), places.astype(np.int64).clip(max=self.sorting.borders[-1] - 1)

    def large_groups(self, least: float) -> Longs:
        """Those in view that take at least so many pixels."""
        pixels = self.pixels
        return np.flatnonzero(
            (np.diff(pixels) >= least) & (pixels[1:] > 0) & (pixels[:-1] < self.length)
        )


class Panel(NamedTuple):
    """A matrix on the screen. `kind` is links, affinities, observed, predicted or features."""

    kind: str
    rows: Axis
    columns: Axis


@dataclass(frozen=True, eq=False)
class Arrangement:
    """Without a result, all nodes are one cluster."""

    network: Network
    result: Step | None

    @cached_property
    def nodes(self) -> Sorting:
        network = self.network
        clusters = self.result.clusters if self.result else np.zeros(network.n_nodes, np.int32)
        return Sorting(network.names, clusters, network.degrees, np.bincount(clusters))

    @cached_property
    def features(self) -> Sorting | None:
        """A group is as wide as its ones and its size suggest, or rare features would fill all."""
        if not isinstance(self.result, PICSStep) or self.result.features.names.empty:
            return None
        (names, matrix), groups = self.result.features, self.result.feature_groups
        holders = matrix.sum(axis=0).astype(float)
        room = (np.bincount(groups) * np.bincount(groups, holders + 1) ** 2) ** (1 / 3)
        return Sorting(names, groups, holders, room)

    @property
    def mixture(self) -> Mixture | None:
        return self.result.mixture if isinstance(self.result, MMSBStep) else None

    @cached_property
    def affinities(self) -> sparse.csr_array:
        return affinities(self.network.graph, self.nodes.groups)

    def matrix(self, kind: str) -> sparse.csr_array:
        if kind == "features" and isinstance(self.result, PICSStep):
            return self.result.features.matrix
        return self.network.links

    def spans(self, mode: str) -> dict[str, tuple[float, float]]:
        """The left and right of each panel. All run from 1 at the top to −1."""
        if mode == "predicted" and self.mixture:
            return {"observed": (-2.06, -0.06), "predicted": (0.06, 2.06)}
        if mode == "affinities":
            return {mode: (-1, 1)}
        if not self.features:
            return {"links": (-1, 1)}
        return {"links": (-1, 1), "features": (1.08, 1.08 + min(len(self.features.names) / 8, 1.3))}

    def corners(self, mode: str) -> Singles:
        ends = np.ravel(list(self.spans(mode).values()))
        return np.array([[ends[0], -1], [ends[-1], 1]], np.float32)

    def panels(self, mode: str, view: View) -> list[Panel]:
        x, y, scale, width, height = view

        def axis(sorting: Sorting | None, start: float, stop: float, length: int) -> Axis:
            sorting = sorting or self.nodes
            shares = np.append(0, np.cumsum(sorting.room)) / sorting.room.sum()
            return Axis(sorting, length / 2 + scale * (start + shares * (stop - start)), length)

        rows = axis(None, y - 1, y + 1, height)
        return [
            Panel(
                kind,
                rows,
                axis(self.features if kind == "features" else None, left - x, right - x, width),
            )
            for kind, (left, right) in self.spans(mode).items()
        ]
