"""What is to be drawn, and where it falls on the screen."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np

from clusterlib.engine.edges import Edges, take
from clusterlib.engine.kernel import Flags, Ints, Singles
from clusterlib.engine.strokes import COST_OF_A_STROKE, trace
from clusterlib.network import Network

MARGIN = 36  # pixels around a fitted picture
PICK_DISTANCE = 12
LARGEST_RADIUS = 16

_shuffled: WeakKeyDictionary[Network, tuple[frozenset[int], Edges]] = WeakKeyDictionary()


class View(NamedTuple):
    """The point at the middle of the picture, the pixels to a unit, and the picture's size."""

    x: float
    y: float
    scale: float
    width: int
    height: int

    @classmethod
    def fitting(cls, positions: Singles, width: int, height: int) -> Self:
        low, high = (
            np.array([end(positions[:, axis]) for axis in (0, 1)]) for end in (np.min, np.max)
        )
        room = np.maximum(np.array([width, height]) - 2 * MARGIN, 1)
        x, y = (low + high) / 2
        return cls(
            float(x), float(y), float(min(room / np.maximum(high - low, 0.5))), width, height
        )


class Strokes(NamedTuple):
    """Rows x0, y0, x1 and y1; each stroke's edge; and the edge to go on from, if any."""

    ends: Singles
    edges: Ints
    resume: int | None


@dataclass(frozen=True, eq=False)
class Scene:
    network: Network
    positions: Singles
    view: View
    hidden_sizes: frozenset[int] = frozenset()

    @cached_property
    def points(self) -> Singles:
        """Each node's pixel, from the top left."""
        x, y, scale, width, height = self.view
        points = np.empty((len(self.positions), 2), np.float32)
        points[:, 0] = (self.positions[:, 0] - x) * scale + width / 2
        points[:, 1] = (y - self.positions[:, 1]) * scale + height / 2
        return points

    @cached_property
    def in_view(self) -> Flags:
        x, y = self.points.T
        return (x >= 0) & (x <= self.view.width) & (y >= 0) & (y <= self.view.height)

    @cached_property
    def n_in_view(self) -> int:
        return int(np.count_nonzero(self.in_view))

    def radii(self, piled: Singles) -> Singles:
        """The radius for `piled` nodes on one spot. The fewer in view, the larger they all are."""
        alone = min(self.view.width, self.view.height) / 21 * max(self.n_in_view, 30) ** -0.35
        return np.clip(alone * piled**0.3, 0.6, LARGEST_RADIUS).astype(np.float32)

    @cached_property
    def edges(self) -> Edges:
        """The edges on show, shuffled, so that any first few are a fair sample."""
        hidden, shuffled = _shuffled.get(self.network, (None, None))
        if not shuffled or hidden != self.hidden_sizes:
            shown = np.flatnonzero(~np.isin(self.network.edge_sizes, list(self.hidden_sizes)))
            shuffled = take(self.network.edges, np.random.default_rng(0).permutation(shown))
            _shuffled[self.network] = self.hidden_sizes, shuffled
        return shuffled

    def strokes(
        self, edges: Edges, first: int, budget: float, longest: float | None = None
    ) -> Strokes:
        """Those edges that are in view, from `first` on, for `budget` pixels of work."""
        room = int(budget / COST_OF_A_STROKE) + max(self.network.size_counts, default=0) + 1
        ends, sources = np.empty((4, room), np.float32), np.empty(room, np.int32)
        longest = max(self.view.width, self.view.height) if longest is None else longest
        count, resume = trace(
            edges, first, self.points, self.in_view, float(budget), float(longest), ends, sources
        )
        return Strokes(
            ends[:, :count], sources[:count], resume if resume < len(edges.weights) else None
        )

    def pick(self, x: float, y: float) -> int | None:
        """The node nearest to a pixel, if any is near."""
        distances = (self.points[:, 0] - x) ** 2 + (self.points[:, 1] - y) ** 2
        node = int(np.argmin(distances))
        return node if distances[node] <= PICK_DISTANCE**2 else None
