"""What one page sees of the matrix view."""

from typing import Any

from clusterlib.errors import InputError
from clusterlib.methods.method import Step
from clusterlib.network import Network
from clusterlib.render import matrix
from clusterlib.render.arrangement import Arrangement, Axis
from clusterlib.render.matrix import MatrixStyle
from clusterlib.render.painter import Picture, Text
from clusterlib.render.scene import View
from clusterlib.workspace.cards import Card


class MatrixViewer:
    def __init__(self) -> None:
        self._drawn: tuple[Arrangement, MatrixStyle, View] | None = None
        self._key: Any = None

    def picture(
        self, network: Network, result: Step | None, style: MatrixStyle, view: View
    ) -> Picture | None:
        """None if there is nothing new to draw."""
        key = network, result, style._replace(colours=None), view  # type: ignore[arg-type]
        if key == self._key:
            return None
        is_same = self._drawn and self._key[:2] == key[:2]
        arranged = self._drawn[0] if self._drawn and is_same else Arrangement(network, result)
        self._key, self._drawn = key, None
        try:
            picture = matrix.paint(arranged, style, view)
        except InputError:
            refusal = "These hyperedges make too many pairs to show as a matrix."
            return Picture(view, texts=(Text(refusal, view.width / 2, view.height / 2),))
        self._drawn = arranged, style, view
        return picture

    def pick(self, x: float, y: float) -> tuple[Card, Picture] | None:
        """The pair of nodes, or of clusters, at a pixel of the last picture."""
        if not self._drawn:
            return None
        arranged, style, view = self._drawn
        for middle in style.middles:
            rows, columns = Axis.pair(view, middle, len(arranged.order))
            if (row := rows.row_at(y)) is not None and (column := columns.row_at(x)) is not None:
                return _card(arranged, style.mode, row, column, (x, y)), Picture(view)
        return None


def _card(arranged: Arrangement, mode: str, row: int, column: int, at: tuple[float, float]) -> Card:
    nodes = arranged.order[[row, column]]
    one, other = arranged.clusters[nodes].tolist()
    if mode == "affinities":
        facts = [("against chance", f"{arranged.affinities[one, other]:.3g}×")]
        return Card(f"Clusters {one} and {other}", facts, at, one)
    weight = arranged.weights[tuple(nodes)]
    facts = [("clusters", f"{one} and {other}"), ("link", f"{weight:.6g}" if weight else "none")]
    if arranged.mixture and row != column:
        facts.append(("predicted", f"{arranged.mixture.chances_of(nodes[None])[0]:.1%}"))
    joiner = " → " if arranged.network.is_directed else " and "
    return Card(joiner.join(arranged.network.names.iloc[nodes]), facts, at, one)
