"""What one page sees of its workspace: the view on show, and what is under the pointer."""

import threading
from typing import Any

import numpy as np

from clusterlib.engine.kernel import Longs
from clusterlib.render import painter
from clusterlib.render.chart import Chart
from clusterlib.render.picture import Card, Picture
from clusterlib.render.scene import View, Window
from clusterlib.render.subject import Subject
from clusterlib.study import views
from clusterlib.study.study import Study
from clusterlib.workspace.matrix_viewer import MatrixViewer
from clusterlib.workspace.network_viewer import NetworkViewer
from clusterlib.workspace.workspace import Workspace


class Viewer:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._painting, self._view = threading.Lock(), ""
        self._subject: tuple[Any, Subject] | None = None
        self._start_over()

    @property
    def has_more(self) -> bool:
        """Whether the picture would go on changing even if the workspace did not."""
        return self._network.is_easing or self._network.is_rough or not painter.nodes_ready.is_set()

    @property
    def can_go_on(self) -> bool:
        """Whether that can happen now, with nothing to wait for."""
        can_refine = self._network.is_rough and painter.smooth_ready.is_set()
        is_due = self._network.is_easing or (can_refine and not self.workspace.is_clustering)
        return is_due and not self.workspace.is_moving

    def forget(self) -> None:
        """For a page that has no picture yet."""
        with self._painting:
            self._start_over()

    def _start_over(self) -> None:
        self._network, self._matrix = NetworkViewer(), MatrixViewer()
        self._chart: tuple[Any, Chart, View] | None = None

    def picture(self, window: Window) -> Picture | None:
        """None if there is nothing new to draw."""
        workspace = self.workspace
        with self._painting:
            with workspace.signal:
                if self._view not in ("", workspace.settings.view):
                    window = window._replace(camera=None)  # which is still that of the last view
                workspace.window, study = window, workspace.study(window)
                if workspace.stage:
                    workspace.stage.player.is_drawn = True
                workspace.signal.notify_all()
                view, refine = workspace.settings.view, window.is_steady and self.can_go_on
                is_ready = study and study.moment and painter.nodes_ready.is_set()
                if not is_ready or view != self._view:
                    self._view = view
                    self._start_over()
            if not (study and study.moment and is_ready):
                return None
            key = study.network, study.result, study.remarks, study.settings.looks, window.theme
            if not self._subject or self._subject[0] != key:
                self._subject = key, study.subject
            subject = self._subject[1]
            if view == "network":
                return self._network.picture(subject, study.moment, window, refine)
            if view == "matrix":
                return self._matrix.picture(subject, study.matrix_mode, study.block, window)
            return self._charted(study, subject) if view in views.CHARTED else None

    def _charted(self, study: Study, subject: Subject) -> Picture | None:
        moment = study.moment if study.settings.view not in views.PLOTTED else None
        window = study.window._replace(is_steady=True)
        key = subject, study.settings, study.findings, study.runs, moment, window
        if self._chart and self._chart[0] == key:
            return None
        picture, chart = views.charted(study, window)
        self._chart = key, chart, picture.view
        return picture

    def pick(self, x: float, y: float) -> tuple[Card, Picture] | None:
        """What is at a pixel of the last picture, and anything to paint over that."""
        if drawn := self._chart:
            card = drawn[1].card_at(x, y)
            return (card, Picture(drawn[2])) if card else None
        return self._network.pick(x, y) or self._matrix.pick(x, y)

    def within(self, corners: list[list[float]]) -> Longs:
        """The nodes inside a polygon on the last picture."""
        scene = self._network.scene
        is_current = scene and scene.network is self.workspace.network
        return scene.within(corners) if scene and is_current else np.empty(0, np.int64)
