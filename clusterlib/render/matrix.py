"""The matrix view: links sorted by cluster, the affinities of the clusters, or a prediction."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Bytes, Floats, Longs
from clusterlib.render import raster
from clusterlib.render.arrangement import Arrangement, Axis
from clusterlib.render.edge_marks import EdgeMarks
from clusterlib.render.marks import shortened
from clusterlib.render.painter import FINE_QUALITY, Picture, Text
from clusterlib.render.palette import FIRST_COLOURS, Theme, css, rgb
from clusterlib.render.scene import View

MODES = ("links", "affinities", "predicted")
BESIDE = 1.06  # how far each of two matrices is from the middle
LEAST_BLOCK, LEAST_NAMED_ROW, LEAST_NUMBERED_BLOCK = 5, 10, 26  # pixels
MORE, LESS, MISSED, FALSE = (FIRST_COLOURS[index] for index in (0, 8, 1, 2))
CAPTIONS = {
    "links": (),
    "affinities": (("more than by chance", MORE), ("less than by chance", LESS)),
    "predicted": (("a link rated under ½", MISSED), ("no link, but rated over ½", FALSE)),
}


class MatrixStyle(NamedTuple):
    """`colours` has a row for each cluster, and `lit` is the one that is picked out."""

    mode: str
    colours: Bytes
    lit: int | None
    theme: Theme
    pixel_ratio: float

    @property
    def middles(self) -> tuple[float, ...]:
        return (-BESIDE, BESIDE) if self.mode == "predicted" else (0.0,)


def fitting(style: MatrixStyle, width: int, height: int) -> View:
    reach = 1 + max(style.middles)
    return View.fitting(np.array([[-reach, -1], [reach, 1]], np.float32), width, height)


def paint(arranged: Arrangement, style: MatrixStyle, view: View) -> Picture:
    count, ratio, paper = len(arranged.order), style.pixel_ratio, rgb(style.theme.paper)
    fine = view._replace(
        scale=view.scale * ratio, width=round(view.width * ratio), height=round(view.height * ratio)
    )
    image = np.full((fine.height, fine.width, 3), paper)
    for middle in style.middles:
        (down, rows), (across, columns) = (
            axis.covered() for axis in Axis.pair(fine, middle, count)
        )
        if len(rows) and len(columns):
            colours, strength = _cells(arranged, style, middle, rows, columns)
            if style.lit is not None:
                in_row, in_column = (
                    _clusters_at(arranged, each) == style.lit for each in (rows, columns)
                )
                strength = strength * np.where(in_row[:, None] | in_column, 1, 0.2)
            shades = strength.astype(np.float32)[..., None] * (colours - paper.astype(np.float32))
            image[down, across] = shades + paper
    panels = [Axis.pair(view, middle, count) for middle in style.middles]
    texts = [text for panel in panels for text in _numbers(arranged, style, *panel)]
    texts += _names(arranged, *panels[0])
    if style.mode == "predicted":
        for title, (rows_axis, columns_axis) in zip(("Observed", "Predicted"), panels, strict=True):
            texts.append(Text(title, float(columns_axis.pixel(count / 2)), rows_axis.start - 20))
    jpeg = raster.as_jpeg(image, FINE_QUALITY)
    return Picture(view, jpeg, edges=_borders(arranged, style, panels), texts=tuple(texts))


def _nodes_at(arranged: Arrangement, rows: Floats) -> Longs:
    return arranged.order[rows.astype(int)]


def _clusters_at(arranged: Arrangement, rows: Floats) -> Longs:
    return np.searchsorted(arranged.borders, rows, "right") - 1


def _cells(
    arranged: Arrangement, style: MatrixStyle, middle: float, rows: Floats, columns: Floats
) -> tuple[Bytes, Floats]:
    """For each pixel, a colour and how strongly it shows."""
    if style.mode == "affinities":
        between = arranged.affinities[_clusters_at(arranged, rows)][
            :, _clusters_at(arranged, columns)
        ]
        ratios = between.toarray()
        top = np.log(max(ratios.max(), 2))
        strength = np.where(
            ratios > 1, 0.85 * np.log(np.maximum(ratios, 1)) / top, 0.3 * (1 - ratios)
        )
        return np.where(ratios[..., None] > 1, rgb(MORE), rgb(LESS)), strength
    if style.mode == "links" or not arranged.mixture:
        return _links(arranged, style, rows, columns)
    sources, targets = _nodes_at(arranged, rows), _nodes_at(arranged, columns)
    is_pair = sources[:, None] != targets
    chances = arranged.mixture.chances(sources, targets) * is_pair
    if middle > 0:
        return rgb(MORE), np.sqrt(chances / max(chances.max(), 1e-30))
    if len(np.unique(sources)) < len(sources):  # single pairs can be made out
        weights = arranged.weights
        is_link = (weights[sources][:, targets] + weights[targets][:, sources].T).toarray() > 0
        is_wrong = (is_link != (chances > 0.5)) & is_pair
        wrong = np.where(is_link[..., None], rgb(MISSED), rgb(FALSE))
        return np.where(is_wrong[..., None], wrong, rgb(style.theme.ink)), (
            is_link | is_wrong
        ) * 1.0
    return rgb(style.theme.ink), _links(arranged, style, rows, columns)[1]


def _links(
    arranged: Arrangement, style: MatrixStyle, rows: Floats, columns: Floats
) -> tuple[Bytes, Floats]:
    """Datashader counts the links in bins, each of which is one pixel or one whole cell."""
    spans = [(int(each[0]), int(each[-1]) + 1) for each in (rows, columns)]
    shape = [
        min(len(each), last - first)
        for each, (first, last) in zip((rows, columns), spans, strict=True)
    ]
    codes, counts = raster.bin_points(
        raster.canvas(shape[1], shape[0], spans[1], spans[0]), *arranged.entries
    )
    down, across = (
        ((each - first) * (bins / (last - first))).astype(int)
        for each, (first, last), bins in zip((rows, columns), spans, shape, strict=True)
    )
    full = np.quantile(counts[counts > 0], 0.995) if counts.any() else 1
    strength = np.sqrt(np.minimum(counts / full, 1))
    colours = np.vstack((rgb(style.theme.ink), style.colours))[np.nan_to_num(codes).astype(int)]
    return colours[down][:, across], strength[down][:, across]


def _large_clusters(arranged: Arrangement, axis: Axis, least: float) -> Longs:
    """Those in view that take at least so many pixels."""
    pixels = axis.pixel(arranged.borders)
    return np.flatnonzero(
        (np.diff(pixels) >= least) & (pixels[1:] > 0) & (pixels[:-1] < axis.length)
    )


def _borders(
    arranged: Arrangement, style: MatrixStyle, panels: list[tuple[Axis, Axis]]
) -> EdgeMarks:
    """Lines between the blocks, and a strip of each cluster's colour along the top and the left."""
    grid, strips, runs = [], [], []
    for rows, columns in panels:
        for axis, other, flip in ((columns, rows, [0, 1, 2, 3]), (rows, columns, [1, 0, 3, 2])):
            near, far = np.clip(other.pixel(np.array([0, other.n_rows])), -9, other.length + 9)
            large, pixels = (
                _large_clusters(arranged, axis, LEAST_BLOCK),
                axis.pixel(arranged.borders),
            )
            for border in np.unique([0, len(pixels) - 1, *large, *(large + 1)]):
                grid.append(np.array([pixels[border], near, pixels[border], far])[flip])
            for cluster in _large_clusters(arranged, axis, 1):
                start, stop = np.clip(pixels[cluster : cluster + 2], -9, axis.length + 9)
                strips.append(np.array([start, max(near - 6, 3), stop, max(near - 6, 3)])[flip])
                runs.append((css(style.colours[cluster]), 6.0, 1.0, 1))
    lines, nothing = np.array(grid + strips, np.float32), np.empty(0, np.float32)
    return EdgeMarks(lines, [(style.theme.ink, 0.7, 0.35, len(grid)), *runs], nothing, nothing, [])


def _names(arranged: Arrangement, rows: Axis, columns: Axis) -> Iterator[Text]:
    if rows.step >= LEAST_NAMED_ROW:
        shown = np.unique(rows.covered()[1].astype(int))
        x, align = (columns.start - 14, "right") if columns.start > 60 else (12.0, "left")
        for row, name in zip(
            shown, arranged.network.names.iloc[arranged.order[shown]], strict=True
        ):
            yield Text(shortened(name, 16), x, float(rows.pixel(row + 0.5)), align)


def _numbers(
    arranged: Arrangement, style: MatrixStyle, rows: Axis, columns: Axis
) -> Iterator[Text]:
    if style.mode == "affinities":
        middles = (arranged.borders[1:] + arranged.borders[:-1]) / 2
        down, across = (
            _large_clusters(arranged, axis, LEAST_NUMBERED_BLOCK) for axis in (rows, columns)
        )
        for (row, column), ratio in np.ndenumerate(arranged.affinities[down][:, across].toarray()):
            x, y = (
                float(columns.pixel(middles[across[column]])),
                float(rows.pixel(middles[down[row]])),
            )
            yield Text(f"{ratio:.0f}" if ratio >= 10 or ratio < 0.05 else f"{ratio:.1f}", x, y)
