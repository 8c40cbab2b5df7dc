"""The lines and the lettering of the matrix view."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Bytes, Floats, Longs
from clusterlib.render.arrangement import Arrangement, Axis, Panel
from clusterlib.render.lettering import shortened
from clusterlib.render.palette import Theme, css
from clusterlib.render.picture import EdgeMarks, Text

LEAST_BLOCK, LEAST_NAMED, LEAST_NUMBERED_GROUP, LEAST_NUMBERED_BLOCK = 5, 10, 15, 26  # pixels
TITLES = {
    "links": "Links",
    "features": "Features",
    "observed": "Observed",
    "predicted": "Predicted",
}


class Block(NamedTuple):
    """A cluster's rows, against another's columns or a feature group's. No `row` means all."""

    of_features: bool
    row: int | None
    column: int


def borders(panels: list[Panel], colours: Bytes, theme: Theme, block: Block | None) -> EdgeMarks:
    """Lines between the blocks, a strip in each cluster's colour, and an outline round `block`."""
    grid, lines, runs = [], [], []
    for kind, rows, columns in panels:
        for axis, other, flip in ((columns, rows, [0, 1, 2, 3]), (rows, columns, [1, 0, 3, 2])):
            pixels, (near, far) = _clipped(axis), _clipped(other)[[0, -1]]
            large = axis.large_groups(LEAST_BLOCK)
            for border in np.unique([0, len(pixels) - 1, *large, *(large + 1)]):
                grid.append(np.array([pixels[border], near, pixels[border], far])[flip])
            for cluster in () if kind == "features" else axis.large_groups(1):
                start, stop = pixels[cluster : cluster + 2]
                lines.append(np.array([start, max(near - 6, 3), stop, max(near - 6, 3)])[flip])
                runs.append((css(colours[cluster]), 6.0, 1.0, 1))
        if block and block.of_features == (kind == "features"):
            x0, x1 = _clipped(columns)[block.column : block.column + 2]
            y0, y1 = _clipped(rows)[[0, -1] if block.row is None else [block.row, block.row + 1]]
            lines += [
                *np.array([[x0, y0, x1, y0], [x1, y0, x1, y1], [x1, y1, x0, y1], [x0, y1, x0, y0]])
            ]
            runs.append((theme.text, 2.0, 1.0, 4))
    return EdgeMarks(np.array(grid + lines, np.float32), [(theme.ink, 0.7, 0.35, len(grid)), *runs])


def _clipped(axis: Axis) -> Floats:
    return axis.pixels.clip(-9, axis.length + 9)


def texts(arranged: Arrangement, panels: list[Panel]) -> Iterator[Text]:
    _, rows, columns = panels[0]
    top, bottom, left = rows.pixels[0], rows.pixels[-1], columns.pixels[0]
    x, align = (left - 14, "right") if left > 60 else (12.0, "left")
    yield from (Text(name, x, y, align) for name, y in _names(rows))
    for kind, rows, columns in panels:
        if len(panels) > 1:
            yield Text(TITLES[kind], float(columns.pixels[[0, -1]].mean()), top - 24)
        if kind == "features":
            y = min(bottom + 6, rows.length - 100)
            yield from (Text(name, x, y, "down") for name, x in _names(columns))
            for group, x in _middles(columns, LEAST_NUMBERED_GROUP):
                yield Text(str(group), x, max(top - 8, 8))
        if kind == "affinities":
            yield from _ratios(arranged, rows, columns)


def _names(axis: Axis) -> Iterator[tuple[str, float]]:
    """Those in view that have room, with their pixels."""
    places: Longs = np.unique(axis.covered()[1])
    places = places[axis.pixel(places + 1) - axis.pixel(places) >= LEAST_NAMED]
    names = axis.sorting.names.take(axis.sorting.order[places])
    return zip(
        (shortened(name, 16) for name in names),
        axis.pixel(np.add(places, 0.5, dtype=float)).tolist(),
        strict=True,
    )


def _middles(axis: Axis, least: float) -> list[tuple[int, float]]:
    return [
        (group, float(axis.pixels[group : group + 2].mean())) for group in axis.large_groups(least)
    ]


def _ratios(arranged: Arrangement, rows: Axis, columns: Axis) -> Iterator[Text]:
    across = _middles(columns, LEAST_NUMBERED_BLOCK)
    for row, y in _middles(rows, LEAST_NUMBERED_BLOCK):
        ratios = arranged.affinities[[row]].toarray()[0]
        for column, x in across:
            yield Text(
                f"{ratios[column]:.{0 if ratios[column] >= 10 or ratios[column] < 0.05 else 1}f}",
                x,
                y,
            )
