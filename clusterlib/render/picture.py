"""A finished picture, in pixels from the top left. The page and the figure files both paint it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from clusterlib.engine.kernel import Bytes, Singles
from clusterlib.render.scene import View

NOTHING = np.empty(0, np.float32)


class NodeMarks(NamedTuple):
    """A row of x, y and radius for each node, and its colour.

    `pies` is empty, or has for each node its slices: rows of share, red, green and blue.
    """

    circles: Singles
    colours: Bytes
    pies: Singles = NOTHING


class EdgeMarks(NamedTuple):
    """Lines, and the shapes of hyperedges.

    Attributes:
        lines: A row of x0, y0, x1 and y1 for each line.
        runs: (colour, width, opacity, count) for the lines, in their order.
        hubs: The centres of the hyperedges that are drawn as spokes.
        hulls: The corners of each hull, which all have as many.
    """

    lines: Singles
    runs: list[tuple[str, float, float, int]]
    hubs: Singles = NOTHING
    hulls: Singles = NOTHING
    hull_colours: tuple[str, ...] = ()


class Text(NamedTuple):
    """`align` is left, center or right, or down for text that runs downwards from its point.

    It is squeezed if it would be wider than `room`, and framed in the colour `badge`.
    """

    text: str
    x: float
    y: float
    align: str = "center"
    room: float | None = None
    badge: str | None = None
    is_bold: bool = False


class Outline(NamedTuple):
    """A line through `corners` that points something out. With only two, it is dashed."""

    corners: list[list[float]]
    colour: str


class Patch(NamedTuple):
    corners: list[list[float]]
    colour: str
    opacity: float


class Card(NamedTuple):
    """What hovering shows about the pixel `at`. `click` is an intent, and `node` can be dragged."""

    name: str
    facts: list[tuple[str, str]]
    at: tuple[float, float]
    click: tuple[str, Any] | None
    node: int | None = None


@dataclass(frozen=True)
class Picture:
    """Painted in this order. A rough one is about to be replaced."""

    view: View
    image: Bytes | None = None
    patches: tuple[Patch, ...] = ()
    edges: EdgeMarks | None = None
    nodes: NodeMarks | None = None
    outlines: tuple[Outline, ...] = ()
    texts: tuple[Text, ...] = ()
    is_rough: bool = False
