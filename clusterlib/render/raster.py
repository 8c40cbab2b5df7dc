"""The shaded picture: Datashader aggregates the edges and the nodes, and kernels colour them."""

import io
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image
from scipy import ndimage

from clusterlib.engine import shading
from clusterlib.engine.kernel import Bytes, Singles
from clusterlib.render.palette import Colouring, Theme, rgb
from clusterlib.render.scene import LARGEST_RADIUS, Scene

CHUNK_PIXELS = 2e6  # about 5 ms of plain lines
TYPICAL_TONE = 0.5
FEW_LIT, LEAST_LIT_RADIUS = 200, 2.2  # so that a few nodes among very many can be found


class EdgeLayer:
    """How many edges cross each pixel, built up a chunk at a time."""

    def __init__(self, scene: Scene, pixel_ratio: float = 1, smooth: bool = False) -> None:
        self.scene, self.pixel_ratio, self.smooth = scene, pixel_ratio, smooth
        shape = (round(side * pixel_ratio) for side in (scene.view.height, scene.view.width))
        self.density = np.zeros(tuple(shape), np.float32)
        self.n_strokes = 0
        self._resume: int | None = 0

    @property
    def is_complete(self) -> bool:
        return self._resume is None

    def extend(self, effort: float = 1) -> None:
        assert self._resume is not None
        strokes = self.scene.strokes(
            self.scene.edges, self._resume, effort * CHUNK_PIXELS / self.pixel_ratio
        )
        table = _table(dict(zip(("x0", "y0", "x1", "y1"), strokes.ends, strict=True)))
        crossings = self.canvas().line(
            table,
            ["x0", "x1"],
            ["y0", "y1"],
            _datashader().count(),
            axis=1,
            line_width=int(self.smooth),
        )
        self.density += np.fmax(crossings.data, 0, dtype=np.float32)  # smooth lines leave NaN
        self.n_strokes, self._resume = self.n_strokes + len(strokes.edges), strokes.resume

    def canvas(self) -> Any:
        (height, width), view = self.density.shape, self.scene.view
        return canvas(width, height, (0, view.width), (0, view.height))


def canvas(width: int, height: int, x_range: tuple[int, int], y_range: tuple[int, int]) -> Any:
    return _datashader().Canvas(width, height, x_range, y_range)


def bin_points(
    canvas: Any, x: Singles, y: Singles, codes: Singles, weights: Singles
) -> tuple[Singles, Singles]:
    """The highest code in each bin, and the sum of the weights."""
    ds = _datashader()
    summary = ds.summary(top=ds.max("code"), piled=ds.sum("weight"))
    table = _table({"x": x, "y": y, "code": codes, "weight": weights})
    bins = canvas.points(table, "x", "y", summary)
    return bins["top"].data.astype(np.float32), np.fmax(bins["piled"].data, 0, dtype=np.float32)


def _datashader() -> Any:
    import datashader  # slow to import, so left to the thread that warms up

    return datashader


def _table(columns: dict[str, Singles]) -> pd.DataFrame:
    """With two rows off the canvas, since Datashader compiles again for a table of one row."""
    outside = np.full(2, -1, np.float32)
    padded = {
        name: np.concatenate((values, outside), dtype=np.float32)
        for name, values in columns.items()
    }
    return pd.DataFrame(padded, copy=False)


def shade(layer: EdgeLayer, colouring: Colouring, theme: Theme, with_nodes: bool) -> Bytes:
    """The edges, tinted like the nodes around them, and perhaps the nodes on top."""
    scene, (x, y), (own_codes, colours) = layer.scene, layer.scene.points.T, colouring.by_node()
    radii = scene.radii
    if colouring.lit is not None and np.count_nonzero(colouring.lit) < FEW_LIT:
        radii = np.maximum(radii, colouring.lit * np.float32(LEAST_LIT_RADIUS))
    bulk = radii * radii * radii  # nodes on one pixel merge as drops do
    codes, counts = bin_points(layer.canvas(), x, y, own_codes.astype(np.float32), bulk)

    sums = shading.gather_tint(codes, counts, colours)
    sums = ndimage.gaussian_filter(sums, (layer.pixel_ratio, layer.pixel_ratio, 0))
    neutral = np.float32(0.25 * sums[..., 3].mean() + 1e-6)  # shows where nodes are few
    tint = (sums[..., :3] + neutral * rgb(theme.ink)) / (sums[..., 3:] + neutral)

    # A typical crossed pixel gets the same tone, however many of the edges are drawn so far.
    sample = layer.density[::5, ::5]
    ink = TYPICAL_TONE / max(float(sample.sum()) / max(int(np.count_nonzero(sample)), 1), 1)
    image = shading.shade_edges(layer.density, ink, tint, rgb(theme.paper).astype(np.float32))
    if with_nodes:
        shading.paint_nodes(image, codes, counts, colours, float(layer.pixel_ratio), LARGEST_RADIUS)
    return image


def as_jpeg(image: Bytes, is_rough: bool) -> bytes:
    buffer, quality = io.BytesIO(), 85 if is_rough else 95
    Image.fromarray(image).save(buffer, "JPEG", quality=quality, subsampling=0)
    return buffer.getvalue()
