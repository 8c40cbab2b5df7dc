"""What one page sees of its workspace: the camera, the colours, and the picture they make."""

import math
import threading
from typing import NamedTuple

from clusterlib.engine.kernel import Singles
from clusterlib.render import edge_marks, marks, painter, palette
from clusterlib.render.painter import Painter, Picture, Style
from clusterlib.render.palette import Colouring, Theme
from clusterlib.render.scene import Scene, View
from clusterlib.workspace.workspace import Workspace

EASING = 0.35  # the share of the way to the fitted view that the camera goes each frame


class Window(NamedTuple):
    """The page's side of a frame. Without a `camera` (x, y, scale), the view fits the layout."""

    width: int
    height: int
    pixel_ratio: float
    theme: Theme
    camera: tuple[float, float, float] | None
    is_steady: bool


class Pick(NamedTuple):
    """A node, with its edges and their members lit."""

    scene: Scene
    node: int
    edges: edge_marks.EdgeMarks
    nodes: marks.NodeMarks


class Viewer:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._painter, self._painting = Painter(), threading.Lock()
        self._coloured: tuple[object, Colouring] | None = None
        self._is_easing = False

    @property
    def has_more(self) -> bool:
        """Whether the picture would go on changing even if the workspace did not."""
        return self._is_easing or self._painter.is_rough or not painter.nodes_ready.is_set()

    @property
    def can_go_on(self) -> bool:
        """Whether that can happen now, with nothing to wait for."""
        is_calm = not (self.workspace.player.is_moving or self.workspace.is_clustering)
        can_refine = self._painter.is_rough and painter.smooth_ready.is_set()
        return not self.workspace.player.is_moving and (self._is_easing or (is_calm and can_refine))

    def forget(self) -> None:
        """For a page that has no picture yet."""
        with self._painting:
            self._painter = Painter()

    def picture(self, window: Window) -> Picture | None:
        """None if there is nothing new to draw."""
        workspace = self.workspace
        with self._painting:
            with workspace.signal:
                network, moment = workspace.network, workspace.player.moment
                if not (network and moment and painter.nodes_ready.is_set()):
                    self._painter, self._is_easing = Painter(), False
                    return None
                workspace.player.is_drawn = True
                workspace.signal.notify_all()
                colouring = self.colouring(window.theme)
                style = Style(
                    colouring, window.theme, window.pixel_ratio, workspace.settings.always_shade
                )
                hidden = workspace.settings.hidden_sizes
                refine = window.is_steady and self.can_go_on
            scene, view = self._painter.scene, self._view(moment.positions, window)
            is_same = scene and scene.positions is moment.positions
            if not (scene and is_same and (scene.view, scene.hidden_sizes) == (view, hidden)):
                scene = Scene(network, moment.positions, view, hidden)
            return self._painter.paint(scene, style, refine)

    def colouring(self, theme: Theme = palette.LIGHT) -> Colouring:
        """Call with the signal held. The same object is returned for as long as it holds."""
        clustering, settings = self.workspace.clustering, self.workspace.settings
        assert clustering
        result, identities = clustering.result, clustering.identities
        key = (clustering, result, settings.colour_by, settings.spotlight, theme)
        if self._coloured and self._coloured[0] == key:
            return self._coloured[1]
        if settings.colour_by is not None:
            colouring = palette.by_attribute(clustering.network.nodes[settings.colour_by])
        elif result and identities is not None:
            colouring = palette.by_cluster(result.clusters, identities)
        else:
            colouring = palette.uniform(clustering.network.n_nodes)
        if result and identities is not None and (identities == settings.spotlight).any():
            colouring = colouring.spotlight(
                (identities == settings.spotlight)[result.clusters], theme
            )
        self._coloured = key, colouring
        return colouring

    def _view(self, positions: Singles, window: Window) -> View:
        self._is_easing = False
        if window.camera:
            return View(*window.camera, window.width, window.height)
        target = View.fitting(positions, window.width, window.height)
        if not self._painter.scene or self._painter.scene.view[3:] != target[3:]:
            return target
        x, y, scale, *_ = self._painter.scene.view
        zoom = math.log(target.scale / scale)
        if max(abs(target.x - x) * scale, abs(target.y - y) * scale, abs(zoom) * window.width) < 4:
            return target
        self._is_easing = True
        x, y = x + EASING * (target.x - x), y + EASING * (target.y - y)
        return target._replace(x=x, y=y, scale=scale * math.exp(EASING * zoom))

    def pick(self, x: float, y: float) -> Pick | None:
        """The node at a pixel of the last picture."""
        scene, style = self._painter.scene, self._painter.style
        if not (scene and style) or (node := scene.pick(x, y)) is None:
            return None
        edges, neighbours = edge_marks.around(scene, node, style.colouring, style.theme)
        return Pick(scene, node, edges, marks.marks_of(scene, neighbours, style.colouring))
