"""What one page sees of its workspace: the camera, the colours, and the picture they make."""

import math
import threading
from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Singles
from clusterlib.methods.mmsb import MMSBStep
from clusterlib.render import edge_marks, marks, matrix, painter, palette
from clusterlib.render.matrix import MatrixStyle
from clusterlib.render.painter import Painter, Picture, Style
from clusterlib.render.palette import Colouring, Theme
from clusterlib.render.scene import Scene, View
from clusterlib.workspace.cards import Card, node_card
from clusterlib.workspace.matrix_viewer import MatrixViewer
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


class Viewer:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._painting, self._shown_view = threading.Lock(), ""
        self._coloured: tuple[object, Colouring] | None = None
        self._start_over()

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
            self._start_over()

    def _start_over(self) -> None:
        self._painter, self._matrix, self._is_easing = Painter(), MatrixViewer(), False

    def picture(self, window: Window) -> Picture | None:
        """None if there is nothing new to draw."""
        workspace = self.workspace
        with self._painting:
            with workspace.signal:
                network, moment, settings = (
                    workspace.network,
                    workspace.player.moment,
                    workspace.settings,
                )
                workspace.player.is_drawn = True
                workspace.signal.notify_all()
                is_ready = moment and painter.nodes_ready.is_set() and settings.view != "model"
                if not is_ready or settings.view != self._shown_view:
                    self._shown_view = settings.view
                    self._start_over()
                if not (network and moment and is_ready):
                    return None
                result, colouring = workspace.result, self._colouring(window.theme)
                refine, matrix_style = (
                    window.is_steady and self.can_go_on,
                    self._matrix_style(window),
                )
            if matrix_style:
                fitted = matrix.fitting(matrix_style, window.width, window.height)
                view = View(*window.camera, *fitted[3:]) if window.camera else fitted
                return self._matrix.picture(network, result, matrix_style, view)
            scene, view = self._painter.scene, self._view(moment.positions, window)
            is_same = scene and scene.positions is moment.positions
            if not (
                scene
                and is_same
                and (scene.view, scene.hidden_sizes) == (view, settings.hidden_sizes)
            ):
                scene = Scene(network, moment.positions, view, settings.hidden_sizes)
            style = Style(colouring, window.theme, window.pixel_ratio, settings.always_shade)
            return self._painter.paint(scene, style, refine)

    def _lit(self) -> int | None:
        """The cluster that is picked out."""
        clustering = self.workspace.clustering
        if not clustering or not clustering.result or clustering.identities is None:
            return None
        return next(
            iter(
                np.flatnonzero(clustering.identities == self.workspace.settings.spotlight).tolist()
            ),
            None,
        )

    def _matrix_style(self, window: Window) -> MatrixStyle | None:
        clustering, settings = self.workspace.clustering, self.workspace.settings
        if settings.view != "matrix" or not clustering:
            return None
        colouring = palette.uniform(1)
        if clustering.result and clustering.identities is not None:
            colouring = palette.by_cluster(clustering.result.clusters, clustering.identities)
        mode = self.workspace.matrix_mode
        return MatrixStyle(mode, colouring.colours, self._lit(), window.theme, window.pixel_ratio)

    def _colouring(self, theme: Theme) -> Colouring:
        """The same object is returned for as long as it holds."""
        clustering, settings = self.workspace.clustering, self.workspace.settings
        assert clustering
        result, identities = clustering.result, clustering.identities
        key = (clustering, result, settings.colour_by, settings.spotlight, theme)
        if self._coloured and self._coloured[0] == key:
            return self._coloured[1]
        if settings.colour_by is not None:
            colouring = palette.by_attribute(clustering.network.nodes[settings.colour_by])
        elif not result or identities is None:
            colouring = palette.uniform(clustering.network.n_nodes)
        elif isinstance(result, MMSBStep):
            colouring = palette.by_shares(result.clusters, identities, result.shares)
        else:
            colouring = palette.by_cluster(result.clusters, identities)
            if result.sureness is not None and not result.is_sample:
                colouring = colouring.faded(result.sureness)
        if result and (lit := self._lit()) is not None:
            colouring = colouring.spotlight(result.clusters == lit, theme)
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

    def pick(self, x: float, y: float) -> tuple[Card, Picture] | None:
        """What is at a pixel of the last picture. For a node, the picture lights its edges."""
        scene, style = self._painter.scene, self._painter.style
        if not (scene and style):
            return self._matrix.pick(x, y)
        if (node := scene.pick(x, y)) is None:
            return None
        edges, neighbours = edge_marks.around(scene, node, style.colouring, style.theme)
        lit = Picture(
            scene.view, nodes=marks.marks_of(scene, neighbours, style.colouring), edges=edges
        )
        at_x, at_y = scene.points[node].tolist()
        return node_card(scene.network, self.workspace.result, node, (at_x, at_y)), lit
