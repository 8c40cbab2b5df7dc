"""What one page sees of the network view: a camera that eases after the layout."""

import math
from dataclasses import replace
from typing import Any

from clusterlib.forces.moment import LayoutStep
from clusterlib.render import edge_marks, lettering, marks, notes
from clusterlib.render.painter import Painter
from clusterlib.render.picture import Card, Picture
from clusterlib.render.scene import Scene, View, Window
from clusterlib.render.subject import Subject
from clusterlib.workspace.cards import cluster_card, node_card

EASING = 0.35  # the share of the way to the fitted view that the camera goes each frame


class NetworkViewer:
    def __init__(self) -> None:
        self._painter, self.is_easing = Painter(), False
        self._key: Any = None
        self._shown: tuple[Subject, Scene] | None = None

    @property
    def is_rough(self) -> bool:
        return self._painter.is_rough

    @property
    def scene(self) -> Scene | None:
        return self._shown[1] if self._shown else None

    def picture(
        self, subject: Subject, moment: LayoutStep, window: Window, refine: bool
    ) -> Picture | None:
        """The scene stays the same object for as long as it holds, and so do its edges."""
        key = moment, window.turn, subject.pins, subject.hidden_sizes, subject.is_exact and subject
        scene = self.scene if self.scene and key == self._key else subject.scene(moment, window)
        view = self._eased(window.view(scene.positions, scene.bodies), is_free=not window.camera)
        scene = scene if scene.view == view else replace(scene, view=view)
        self._key, self._shown = key, (subject, scene)
        return self._painter.paint(scene, subject.style(window.pixel_ratio), refine)

    def _eased(self, target: View, is_free: bool) -> View:
        self.is_easing = False
        if not (is_free and self.scene) or self.scene.view[3:] != target[3:]:
            return target
        x, y, scale, width, _ = self.scene.view
        zoom = math.log(target.scale / scale)
        if max(abs(target.x - x) * scale, abs(target.y - y) * scale, abs(zoom) * width) < 4:
            return target
        self.is_easing = True
        x, y = x + EASING * (target.x - x), y + EASING * (target.y - y)
        return target._replace(x=x, y=y, scale=scale * math.exp(EASING * zoom))

    def pick(self, x: float, y: float) -> tuple[Card, Picture] | None:
        """For a node, the picture lights its edges."""
        if not self._shown:
            return None
        subject, scene = self._shown
        if scene.bodies and (body := scene.pick_body(x, y)) is not None:
            cluster, leader = int(scene.bodies.clusters[body]), int(scene.bodies.leaders[body])
            return cluster_card(subject, cluster, leader, (x, y)), Picture(scene.view)
        if (node := scene.pick(x, y)) is None:
            return None
        edges, members = edge_marks.around(scene, node, subject.colouring, subject.theme)
        members = members[(-scene.network.degrees[members]).argsort(kind="stable")]
        nodes = marks.marks_of(scene, members, subject.colouring)
        texts = lettering.placed(notes.node_labels(scene, members), nodes.circles, scene.view)
        at_x, at_y = scene.points[node].tolist()
        is_held = scene.is_sparse and math.hypot(at_x - x, at_y - y) <= scene.radii[node] + 1
        card = node_card(subject, node, (at_x, at_y))._replace(node=node if is_held else None)
        return card, Picture(scene.view, edges=edges, nodes=nodes, texts=texts)
