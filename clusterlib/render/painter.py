"""Successive frames of one live picture: rough while it changes, and refined once it rests."""

import math
import threading
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import NamedTuple

from clusterlib.engine.kernel import Singles
from clusterlib.network import Network
from clusterlib.render import edge_marks, lettering, marks, notes, raster
from clusterlib.render.palette import LIGHT, Colouring, Theme, uniform
from clusterlib.render.picture import Picture
from clusterlib.render.scene import Scene, View

# Datashader compiles for seconds in every process. Each part is used once it is ready.
nodes_ready, edges_ready, smooth_ready = threading.Event(), threading.Event(), threading.Event()


class Style(NamedTuple):
    colouring: Colouring
    theme: Theme
    pixel_ratio: float = 1
    always_shade: bool = False
    has_names: bool = True
    titles: notes.Titles | None = None
    flags: tuple[notes.Flag, ...] = ()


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
        is_marked = scene.is_sparse and not style.always_shade
        if is_marked and (edges := edge_marks.in_view(scene, style.colouring, style.theme)):
            self._shown = None
            return _lettered(Picture(scene.view, edges=edges), scene, style, is_marked)
        if self._shown is None:
            self._shown = raster.EdgeLayer(scene)
            self._improve(refine=False)
        self._shown_strokes = self._shown.n_strokes
        image = raster.shade(self._shown, style.colouring, style.theme, with_nodes=not is_marked)
        return _lettered(
            Picture(scene.view, image, is_rough=self.is_rough), scene, style, is_marked
        )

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


def _lettered(edges: Picture, scene: Scene, style: Style, is_marked: bool) -> Picture:
    """The picture of the edges, with the marks and the lettering that go on top."""
    nodes = marks.marks_of(scene, scene.exposed[: None if is_marked else 0], style.colouring)
    labels = notes.cluster_labels(scene, style.titles) if style.titles else []
    named, lit = scene.exposed[: None if style.has_names else 0], style.colouring.lit
    labels += notes.node_labels(scene, named if lit is None else named[lit[named]], style.flags)
    return replace(
        edges,
        nodes=nodes,
        outlines=tuple(notes.outlines(scene, style.flags, style.theme)),
        texts=lettering.placed(labels, nodes.circles, scene.view),
    )


def finished(
    scene: Scene, style: Style, most_chunks: float = math.inf
) -> Generator[str, None, Picture]:
    """The picture as it is at rest, in one go."""
    is_marked = scene.is_sparse and not style.always_shade
    if is_marked and (edges := edge_marks.in_view(scene, style.colouring, style.theme)):
        return _lettered(Picture(scene.view, edges=edges), scene, style, is_marked)
    layer, chunks = raster.EdgeLayer(scene, style.pixel_ratio, smooth=True), 0
    while not layer.is_complete and chunks < most_chunks:
        yield f"Drawing the edges: {layer.n_strokes:,} lines so far."
        layer.extend(style.pixel_ratio**2)
        chunks += 1
    image = raster.shade(layer, style.colouring, style.theme, with_nodes=not is_marked)
    return _lettered(Picture(scene.view, image), scene, style, is_marked)


def warm_up(network: Network, positions: Singles) -> Iterator[None]:
    """Draw a tiny scene in each way, yielding after each so that other work can come between."""
    scene = Scene(network, positions, View.fitting(positions, 100, 100))
    image = raster.shade(raster.EdgeLayer(scene), uniform(network.n_nodes), LIGHT, with_nodes=True)
    raster.as_jpeg(image, is_rough=True)
    lettering.placed([], scene.discs, scene.view)
    scene.strokes(scene.edges, 0, 1)
    nodes_ready.set()
    yield
    raster.EdgeLayer(scene).extend()
    edges_ready.set()
    yield
    raster.EdgeLayer(scene, smooth=True).extend()
    smooth_ready.set()
    yield
