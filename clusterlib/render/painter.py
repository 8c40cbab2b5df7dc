"""Successive frames of one live picture: rough while it changes, and refined once it rests."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from clusterlib.engine.kernel import Singles
from clusterlib.network import Network
from clusterlib.render import edge_marks, marks, raster
from clusterlib.render.palette import LIGHT, Colouring, Theme, uniform
from clusterlib.render.scene import Scene, View

ROUGH_QUALITY, FINE_QUALITY = 85, 95

# Datashader compiles for seconds in every process. Each part is used once it is ready.
nodes_ready, edges_ready, smooth_ready = threading.Event(), threading.Event(), threading.Event()


class Style(NamedTuple):
    colouring: Colouring
    theme: Theme
    pixel_ratio: float = 1
    always_shade: bool = False


class Text(NamedTuple):
    text: str
    x: float
    y: float
    align: str = "center"


@dataclass(frozen=True)
class Picture:
    """An image, marks, or an image of the edges with marks for the nodes."""

    view: View
    image: bytes = b""
    nodes: marks.NodeMarks | None = None
    edges: edge_marks.EdgeMarks | None = None
    texts: tuple[Text, ...] = ()


class Painter:
    """Keeps the edge layers of the last scene, so that new colours cost no new lines."""

    def __init__(self) -> None:
        self.scene: Scene | None = None
        self.style: Style | None = None
        self._shown: raster.EdgeLayer | None = None
        self._fine: raster.EdgeLayer | None = None
        self._shown_strokes = 0

    @property
    def is_rough(self) -> bool:
        """Whether `paint` has more to add to the same scene."""
        return self._shown is not None and not (self._shown.smooth and self._shown.is_complete)

    def paint(self, scene: Scene, style: Style, refine: bool) -> Picture | None:
        """The picture, or None if the last one still stands. One call refines by one chunk."""
        if scene is not self.scene or not self.style or style.pixel_ratio != self.style.pixel_ratio:
            self._shown = self._fine = None
        elif style == self.style and not (self.is_rough and self._improve(refine)):
            return None
        self.scene, self.style = scene, style
        nodes = None if style.always_shade else marks.node_marks(scene, style.colouring)
        if nodes and (edges := edge_marks.in_view(scene, style.colouring, style.theme)):
            self._shown = None
            return Picture(scene.view, nodes=nodes, edges=edges)
        if self._shown is None:
            self._shown = raster.EdgeLayer(scene)
            self._improve(refine=False)
        self._shown_strokes = self._shown.n_strokes
        image = raster.shade(self._shown, style.colouring, style.theme, with_nodes=nodes is None)
        quality = ROUGH_QUALITY if self.is_rough else FINE_QUALITY
        return Picture(scene.view, raster.as_jpeg(image, quality), nodes)

    def _improve(self, refine: bool) -> bool:
        """Draw more edges, and say whether they are worth a new picture."""
        assert self._shown and self.style
        if not (self._shown.n_strokes or self._shown.is_complete) and edges_ready.is_set():
            self._shown.extend()
            return True
        if not (refine and smooth_ready.is_set()):
            return False
        self._fine = self._fine or raster.EdgeLayer(self._shown.scene, self.style.pixel_ratio, True)
        self._fine.extend()
        if self._fine.is_complete or self._fine.n_strokes > 2 * self._shown_strokes:
            self._shown = self._fine
            return True
        return False


def warm_up(network: Network, positions: Singles) -> Iterator[None]:
    """Draw a tiny scene in each way, yielding after each so that other work can come between."""
    scene = Scene(network, positions, View.fitting(positions, 100, 100))
    image = raster.shade(raster.EdgeLayer(scene), uniform(network.n_nodes), LIGHT, with_nodes=True)
    raster.as_jpeg(image, ROUGH_QUALITY)
    scene.strokes(scene.edges, 0, 1)
    nodes_ready.set()
    yield
    raster.EdgeLayer(scene).extend()
    edges_ready.set()
    yield
    raster.EdgeLayer(scene, smooth=True).extend()
    smooth_ready.set()
    yield
