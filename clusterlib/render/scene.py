"""What is to be drawn, and where it falls on the screen."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np
from PIL import Image, ImageDraw

from clusterlib.engine.edges import Edges, take
from clusterlib.engine.kernel import Flags, Ints, Longs, Singles
from clusterlib.engine.placing import separate
from clusterlib.engine.strokes import COST_OF_A_STROKE, trace
from clusterlib.network import Network
from clusterlib.render.bodies import Bodies
from clusterlib.render.palette import LIGHT, Theme

MARGIN = 36  # pixels around a fitted picture
PICK_DISTANCE = 12
LEAST_RADIUS, LARGEST_RADIUS = 0.6, 16
MOST_MARKS, MOST_SEPARATED = 2000, 1500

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

    def pixels_of(self, positions: Singles) -> Singles:
        points = np.empty((len(positions), 2), np.float32)
        points[:, 0] = (positions[:, 0] - self.x) * self.scale + self.width / 2
        points[:, 1] = (self.y - positions[:, 1]) * self.scale + self.height / 2
        return points


class Window(NamedTuple):
    """Where a picture goes. Without a `camera` (x, y, scale), the view fits what is drawn.

    `turn` is the two angles by which a layout in three dimensions is turned.
    """

    width: int
    height: int
    pixel_ratio: float = 1
    theme: Theme = LIGHT
    camera: tuple[float, float, float] | None = None
    turn: tuple[float, float] = (0, 0)
    is_steady: bool = True

    def view(self, positions: Singles, bodies: Bodies | None = None) -> View:
        if self.camera:
            return View(*self.camera, self.width, self.height)
        if bodies:
            centres, radii = bodies.circles[:, :2], bodies.circles[:, 2:]
            positions = np.concatenate((positions, centres - radii, centres + radii))
        return View.fitting(positions, self.width, self.height)


class Sizes(NamedTuple):
    """The nodes from the best connected down, and each one's radius against the usual."""

    order: Longs
    prominence: Singles


_known_sizes: WeakKeyDictionary[Network, Sizes] = WeakKeyDictionary()


def _sizes(network: Network) -> Sizes:
    if network not in _known_sizes:
        degrees = np.maximum(network.degrees, 0)
        prominence = ((degrees / (degrees.mean() or 1)) ** 0.35).clip(0.6, 2.6)
        _known_sizes[network] = Sizes(
            np.argsort(-degrees, kind="stable"), prominence.astype(np.float32)
        )
    return _known_sizes[network]


class Strokes(NamedTuple):
    """Rows x0, y0, x1 and y1; each stroke's edge; and the edge to go on from, if any."""

    ends: Singles
    edges: Ints
    resume: int | None


@dataclass(frozen=True, eq=False)
class Scene:
    """Unless it `is_exact`, the nodes of a small network are nudged so that none overlap."""

    network: Network
    positions: Singles
    view: View
    hidden_sizes: frozenset[int] = frozenset()
    bodies: Bodies | None = None
    is_exact: bool = False
    depths: Singles | None = None

    @cached_property
    def _true_points(self) -> Singles:
        return self.view.pixels_of(self.positions)

    @cached_property
    def points(self) -> Singles:
        """Each node's pixel, from the top left."""
        if self.is_exact or len(self.positions) > MOST_SEPARATED:
            return self._true_points
        points = self._true_points.copy()
        separate(points, self.radii + np.float32(0.5))
        return points

    @cached_property
    def in_view(self) -> Flags:
        x, y = self._true_points.T
        return (x >= 0) & (x <= self.view.width) & (y >= 0) & (y <= self.view.height)

    @cached_property
    def n_in_view(self) -> int:
        return int(np.count_nonzero(self.in_view))

    @property
    def is_sparse(self) -> bool:
        """Whether each node can be a mark of its own."""
        return self.n_in_view <= MOST_MARKS

    @cached_property
    def in_view_by_degree(self) -> Longs:
        order = _sizes(self.network).order
        return order[self.in_view[order]]

    @cached_property
    def exposed(self) -> Longs:
        """The nodes in view that no disc covers, best connected first."""
        nodes = self.in_view_by_degree
        return nodes[~self.bodies.is_covered[nodes]] if self.bodies else nodes

    @property
    def usual_radius(self) -> float:
        """The fewer nodes in view, the larger they all are."""
        return min(self.view.width, self.view.height) / 21 * max(self.n_in_view, 30) ** -0.35

    @cached_property
    def radii(self) -> Singles:
        """By degree, and in three dimensions by nearness too."""
        scale = self.usual_radius * (1 if self.depths is None else 1 + np.tanh(self.depths) / 3)
        least = 1.5 if self.is_sparse else LEAST_RADIUS
        return (_sizes(self.network).prominence * scale).clip(least, LARGEST_RADIUS)

    @cached_property
    def discs(self) -> Singles:
        """A row of x, y and radius for each of the bodies."""
        if not self.bodies:
            return np.empty((0, 3), np.float32)
        radii = (self.bodies.circles[:, 2] * self.view.scale).clip(2.5)
        return np.column_stack((self.view.pixels_of(self.bodies.circles), radii))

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
        return node if distances[node] <= max(PICK_DISTANCE, self.radii[node]) ** 2 else None

    def within(self, corners: list[list[float]]) -> Longs:
        """The nodes in view that lie inside a polygon of pixels."""
        mask = Image.new("1", (self.view.width + 1, self.view.height + 1))
        ImageDraw.Draw(mask).polygon(
            [tuple(corner) for corner in np.clip(corners, -1e4, 1e4).tolist()], 1
        )
        nodes = np.flatnonzero(self.in_view)
        x, y = self.points[nodes].clip(0, self.view[3:]).astype(int).T
        return nodes[np.asarray(mask)[y, x]]

    def pick_body(self, x: float, y: float) -> int | None:
        """The row of the topmost disc at a pixel."""
        inside = np.flatnonzero(np.hypot(*(self.discs[:, :2] - (x, y)).T) <= self.discs[:, 2] + 2)
        return int(inside[-1]) if len(inside) else None
