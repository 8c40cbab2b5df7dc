"""What one page sees of the matrix view."""

from typing import Any

import numpy as np

from clusterlib.errors import InputError
from clusterlib.render import matrix
from clusterlib.render.arrangement import Arrangement, Panel
from clusterlib.render.matrix import MatrixStyle
from clusterlib.render.matrix_marks import Block
from clusterlib.render.picture import Card, Picture, Text
from clusterlib.render.scene import View, Window
from clusterlib.render.subject import Subject


class MatrixViewer:
    def __init__(self) -> None:
        self._drawn: tuple[Arrangement, list[Panel], View] | None = None
        self._key: Any = None

    def picture(
        self, subject: Subject, mode: str, block: Block | None, window: Window
    ) -> Picture | None:
        """None if there is nothing new to draw."""
        key = subject, mode, block, window._replace(is_steady=True)
        if key == self._key:
            return None
        arranged = Arrangement(subject.network, subject.result)
        if self._drawn and self._key[0] is subject:
            arranged = self._drawn[0]
        self._key, self._drawn = key, None
        view = window.view(arranged.corners(mode))
        try:
            picture = matrix.paint(arranged, MatrixStyle.of(subject, mode, window, block), view)
        except InputError:
            refusal = "These hyperedges make too many pairs to show as a matrix."
            return Picture(view, texts=(Text(refusal, view.width / 2, view.height / 2),))
        self._drawn = arranged, arranged.panels(mode, view), view
        return picture

    def pick(self, x: float, y: float) -> tuple[Card, Picture] | None:
        """The cell at a pixel of the last picture."""
        if not self._drawn:
            return None
        arranged, panels, view = self._drawn
        for panel in panels:
            row, column = panel.rows.item_at(y), panel.columns.item_at(x)
            if row is not None and column is not None:
                return _card(arranged, panel, row, column, (x, y)), Picture(view)
        return None


def _card(
    arranged: Arrangement, panel: Panel, row: int, column: int, at: tuple[float, float]
) -> Card:
    rows, columns = panel.rows.sorting, panel.columns.sorting
    one, other = int(rows.groups[row]), int(columns.groups[column])
    click = "block", Block(panel.kind == "features", one, other)
    if panel.kind == "affinities":
        facts = [("against chance", f"{arranged.affinities[one, other]:.3g}×")]
        return Card(f"Clusters {one} and {other}", facts, at, click)
    value, joiner = arranged.matrix(panel.kind)[row, column], " and "
    if panel.kind == "features":
        facts = [
            ("cluster", str(one)),
            ("feature group", str(other)),
            ("has it", "yes" if value else "no"),
        ]
    else:
        facts = [("clusters", f"{one} and {other}"), ("link", f"{value:.6g}" if value else "none")]
        joiner = " → " if arranged.network.is_directed else joiner
    if arranged.mixture and row != column:
        chance = arranged.mixture.chances_of(np.array([[row, column]]))[0]
        facts.append(("predicted", f"{chance:.1%}"))
    return Card(f"{rows.names.array[row]}{joiner}{columns.names.array[column]}", facts, at, click)
