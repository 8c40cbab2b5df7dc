"""What one page sees of its workspace: the camera, and the picture that it makes."""

import math
import threading
from typing import Any, NamedTuple

from clusterlib.engine.kernel import Singles
from clusterlib.forces.moment import LayoutStep
from clusterlib.render import edge_marks, lettering, marks, notes, painter
from clusterlib.render.bodies import Bodies
from clusterlib.render.painter import Painter
from clusterlib.render.picture import Picture
from clusterlib.render.scene import Scene, View, Window
from clusterlib.render.subject import Subject
from clusterlib.workspace.cards import Card, cluster_card, node_card
from clusterlib.workspace.matrix_viewer import MatrixViewer
from clusterlib.workspace.workspace import Workspace

EASING = 0.35  # the share of the way to the fitted view that the camera goes each frame


class Placed(NamedTuple):
    """Where the nodes are drawn, and the `key` of all that this depends on."""

    key: Any
    positions: Singles
    bodies: Bodies | None
    depths: Singles | None


class Viewer:
    """`window` is the one that the page last asked for."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.window: Window | None = None
        self._painting, self._shown_view = threading.Lock(), ""
        self._subject: tuple[Any, Subject] | None = None
        self._placed: Placed | None = None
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
        workspace, self.window = self.workspace, window
        with self._painting:
            with workspace.signal:
                clustering, moment = workspace.clustering, workspace.player.moment
                settings, mode = workspace.settings, workspace.matrix_mode
                workspace.player.is_drawn = True
                workspace.signal.notify_all()
                is_ready = moment and painter.nodes_ready.is_set() and settings.view != "model"
                if not is_ready or settings.view != self._shown_view:
                    self._shown_view = settings.view
                    self._start_over()
                if not (clustering and moment and is_ready):
                    return None
                key = (
                    clustering,
                    clustering.result,
                    clustering.remarks,
                    settings.looks,
                    window.theme,
                )
                if not self._subject or self._subject[0] != key:
                    self._subject = key, clustering.subject(settings, window.theme)
                subject, block = self._subject[1], clustering.block
                refine = window.is_steady and self.can_go_on
            if settings.view == "matrix":
                return self._matrix.picture(subject, mode, block, window)
            scene = self._scene(subject, moment, window, settings.chosen.moves_nodes)
            return self._painter.paint(scene, subject.style(window.pixel_ratio), refine)

    def _scene(self, subject: Subject, moment: LayoutStep, window: Window, is_exact: bool) -> Scene:
        """The same object for as long as it holds, so that its edges are not drawn again."""
        key = moment, window.turn, subject.pins, subject.hidden_sizes, is_exact and subject
        scene = self._painter.scene
        if not self._placed or self._placed.key != key:
            flat, depths = moment.turned(*window.turn)
            self._placed, scene = Placed(key, *subject.arranged(flat), depths), None
        _, positions, bodies, depths = self._placed
        view = self._eased(window.view(positions, bodies), is_free=not window.camera)
        if scene and scene.view == view:
            return scene
        return Scene(
            subject.network, positions, view, subject.hidden_sizes, bodies, is_exact, depths
        )

    def _eased(self, target: View, is_free: bool) -> View:
        self._is_easing = False
        if not (is_free and self._painter.scene) or self._painter.scene.view[3:] != target[3:]:
            return target
        x, y, scale, width, _ = self._painter.scene.view
        zoom = math.log(target.scale / scale)
        if max(abs(target.x - x) * scale, abs(target.y - y) * scale, abs(zoom) * width) < 4:
            return target
        self._is_easing = True
        x, y = x + EASING * (target.x - x), y + EASING * (target.y - y)
        return target._replace(x=x, y=y, scale=scale * math.exp(EASING * zoom))

    def pick(self, x: float, y: float) -> tuple[Card, Picture] | None:
        """What is at a pixel of the last picture. For a node, the picture lights its edges."""
        scene, style = self._painter.scene, self._painter.style
        if not (scene and style and self._subject):
            return self._matrix.pick(x, y)
        subject = self._subject[1]
        if scene.bodies and (body := scene.pick_body(x, y)) is not None:
            cluster, leader = int(scene.bodies.clusters[body]), int(scene.bodies.leaders[body])
            return cluster_card(subject, cluster, leader, (x, y)), Picture(scene.view)
        if (node := scene.pick(x, y)) is None or subject.network is not scene.network:
            return None
        edges, members = edge_marks.around(scene, node, style.colouring, style.theme)
        members = members[(-scene.network.degrees[members]).argsort(kind="stable")]
        nodes = marks.marks_of(scene, members, style.colouring)
        texts = lettering.placed(notes.node_labels(scene, members), nodes.circles, scene.view)
        at_x, at_y = scene.points[node].tolist()
        is_held = scene.is_sparse and math.hypot(at_x - x, at_y - y) <= scene.radii[node] + 1
        card = node_card(subject, node, (at_x, at_y))._replace(node=node if is_held else None)
        return card, Picture(scene.view, edges=edges, nodes=nodes, texts=texts)
