"""The matrix view: links and features sorted by group, their affinities, or a prediction."""

from typing import NamedTuple, Self

import numpy as np

from clusterlib.engine.kernel import Bytes, Floats, Ints, Longs, Singles
from clusterlib.render import matrix_marks, raster
from clusterlib.render.arrangement import Arrangement, Panel, Sorting
from clusterlib.render.matrix_marks import Block
from clusterlib.render.palette import FIRST_COLOURS, Theme, rgb
from clusterlib.render.picture import Picture
from clusterlib.render.scene import View, Window
from clusterlib.render.subject import Subject

MORE, LESS, MISSED, FALSE = (FIRST_COLOURS[index] for index in (0, 8, 1, 2))
CAPTIONS = {
    "links": (),
    "affinities": (("more than by chance", MORE), ("less than by chance", LESS)),
    "predicted": (("a link rated under ½", MISSED), ("no link, but rated over ½", FALSE)),
}
ONES_AT_ONCE = 1_000_000  # so that a large matrix needs little memory


class MatrixStyle(NamedTuple):
    """`colours` has a row for each cluster. `lit` is picked out, and `block` is outlined."""

    mode: str
    colours: Bytes
    theme: Theme
    pixel_ratio: float = 1
    lit: int | None = None
    block: Block | None = None

    @classmethod
    def of(cls, subject: Subject, mode: str, window: Window, block: Block | None = None) -> Self:
        colours = subject.cluster_colours
        return cls(mode, colours, subject.theme, window.pixel_ratio, subject.lit, block)


def paint(arranged: Arrangement, style: MatrixStyle, view: View) -> Picture:
    ratio, paper = style.pixel_ratio, rgb(style.theme.paper)
    fine = view._replace(
        scale=view.scale * ratio, width=round(view.width * ratio), height=round(view.height * ratio)
    )
    image = np.full((fine.height, fine.width, 3), paper)
    for panel in arranged.panels(style.mode, fine):
        (down, rows), (across, columns) = panel.rows.covered(), panel.columns.covered()
        if len(rows) and len(columns):
            colours, strength = _cells(arranged, style, panel, rows, columns)
            if style.lit is not None:
                in_row = _groups_at(panel.rows.sorting, rows) == style.lit
                in_column = _groups_at(panel.columns.sorting, columns) == style.lit
                is_lit = in_row[:, None] | (in_column & (panel.kind != "features"))
                strength = strength * np.where(is_lit, 1, 0.2)
            shades = strength.astype(np.float32)[..., None] * (colours - paper.astype(np.float32))
            image[down, across] = shades + paper
    panels = arranged.panels(style.mode, view)
    return Picture(
        view,
        image,
        edges=matrix_marks.borders(panels, style.colours, style.theme, style.block),
        texts=tuple(matrix_marks.texts(arranged, panels)),
    )


def _groups_at(sorting: Sorting, places: Longs) -> Ints:
    return sorting.groups[sorting.order[places]]


def _cells(
    arranged: Arrangement, style: MatrixStyle, panel: Panel, rows: Longs, columns: Longs
) -> tuple[Bytes, Floats]:
    """For each pixel, a colour and how strongly it shows."""
    down, across = _groups_at(arranged.nodes, rows), _groups_at(panel.columns.sorting, columns)
    ink = rgb(style.theme.ink)
    if panel.kind == "affinities":
        ratios = arranged.affinities[down][:, across].toarray()
        top = np.log(max(ratios.max(), 2))
        strength = np.where(
            ratios > 1, 0.85 * np.log(np.maximum(ratios, 1)) / top, 0.3 * (1 - ratios)
        )
        return np.where(ratios[..., None] > 1, rgb(MORE), rgb(LESS)), strength
    if panel.kind in ("links", "features"):
        is_own = (down[:, None] == across) | (panel.kind == "features")
        colours = np.where(is_own[..., None], style.colours[down][:, None], ink)
        return colours, _density(arranged, panel, rows, columns)
    assert arranged.mixture
    sources, targets = arranged.nodes.order[rows], arranged.nodes.order[columns]
    is_pair = sources[:, None] != targets
    chances = arranged.mixture.chances(sources, targets) * is_pair
    if panel.kind == "predicted":
        return rgb(MORE), np.sqrt(chances / max(chances.max(), 1e-30))
    if len(np.unique(sources)) == len(sources):  # single pairs cannot be made out
        return ink, _density(arranged, panel, rows, columns)
    links = arranged.network.links
    is_link = (links[sources][:, targets] + links[targets][:, sources].T).toarray() > 0
    is_wrong = (is_link != (chances > 0.5)) & is_pair
    wrong = np.where(is_link[..., None], rgb(MISSED), rgb(FALSE))
    return np.where(is_wrong[..., None], wrong, ink), (is_link | is_wrong) * 1.0


def _density(arranged: Arrangement, panel: Panel, rows: Longs, columns: Longs) -> Floats:
    """Datashader counts the ones in bins, each of which is one pixel or one whole cell."""
    matrix = arranged.matrix(panel.kind)
    (y, heights, down), (x, widths, across) = (
        _bins(axis.sorting, places)
        for axis, places in ((panel.rows, rows), (panel.columns, columns))
    )
    canvas = raster.canvas(len(widths), len(heights), (0, len(widths)), (0, len(heights)))
    density = np.zeros((len(heights), len(widths)))
    shown = np.flatnonzero(y >= 0)
    for some in np.array_split(shown, 1 + matrix.nnz // ONES_AT_ONCE):
        ones = matrix[some]
        at = x[ones.indices], np.repeat(y[some], np.diff(ones.indptr))
        density += raster.bin_points(canvas, *at, at[0], np.ones_like(at[0]))[1]
    density /= np.outer(heights, widths)
    return np.sqrt(np.minimum(density / _full(density[density > 0]), 1))[down][:, across]


def _full(densities: Floats) -> float:
    """What gets full ink: a high density, or that around a typical one, if most are in few bins."""
    if not len(densities):
        return 1
    typical = np.quantile(densities, 0.5, weights=densities, method="inverted_cdf")
    return float(max(np.quantile(densities, 0.95), typical))


def _bins(sorting: Sorting, places: Longs) -> tuple[Singles, Longs, Longs]:
    """The middle of each item's bin, the items in each bin, and each pixel's bin."""
    starts, of_pixel = np.unique(places, return_inverse=True)
    sizes = np.diff(
        starts, append=min(starts[-1] + np.diff(starts).max(initial=1), len(sorting.order))
    )
    middles = np.full(len(sorting.order), -1, np.float32)
    middles[sorting.order[starts[0] :][: sizes.sum()]] = np.repeat(
        np.arange(len(starts)) + 0.5, sizes
    )
    return middles, sizes, of_pixel
