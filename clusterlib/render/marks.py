"""The scene as circles, lines and names, for when few enough are in view to draw crisply."""

from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Bytes, Singles
from clusterlib.engine.strokes import COST_OF_A_STROKE
from clusterlib.render.palette import Colouring, Theme, css
from clusterlib.render.scene import LARGEST_RADIUS, Scene

MOST_NODES = 2000
MOST_LINES = 10_000
MOST_NAMES = 150
MOST_HUBS = 400
LONGEST_NAME = 32


class NodeMarks(NamedTuple):
    """A row of x, y and radius for each node, best connected first; and names for the first."""

    circles: Singles
    colours: Bytes
    names: list[str]


class LineMarks(NamedTuple):
    """A row of x0, y0, x1 and y1 for each line, in runs of (colour, width, opacity, count).

    `hubs` holds the centres of hyperedges.
    """

    lines: Singles
    runs: list[tuple[str, float, float, int]]
    hubs: Singles


def node_marks(scene: Scene, colouring: Colouring) -> NodeMarks | None:
    if scene.n_in_view > MOST_NODES:
        return None
    network, nodes = scene.network, np.flatnonzero(scene.in_view)
    degrees = network.degrees
    nodes = nodes[np.argsort(-degrees[nodes], kind="stable")]
    points = scene.points[nodes]
    spots = (points // 3).astype(np.int64) @ [1 << 20, 1]
    _, spot, piled = np.unique(spots, return_inverse=True, return_counts=True)
    prominence = np.clip(np.maximum(degrees[nodes] / (degrees.mean() or 1), 0) ** 0.35, 0.65, 2.2)
    radii = np.clip(scene.radii(piled[spot].astype(np.float32)) * prominence, 1.5, LARGEST_RADIUS)
    names = network.names.iloc[nodes[:MOST_NAMES]].tolist()
    if len(nodes) > MOST_NAMES:  # in a crowd, bare numbers are only clutter
        names = ["" if name.isdecimal() else name for name in names]
    return NodeMarks(
        np.column_stack((points, radii)).astype(np.float32),
        colouring.colours[colouring.codes[nodes]],
        [name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…" for name in names],
    )


def line_marks(scene: Scene, colouring: Colouring, theme: Theme) -> LineMarks | None:
    """A line has the colour of its ends if they agree, and is wider if its weight is unusual."""
    strokes = scene.strokes(0, MOST_LINES * COST_OF_A_STROKE, longest=0)
    if strokes.resume is not None:
        return None
    offsets, members, weights = scene.edges
    edges, first_stroke, spokes = np.unique(strokes.edges, return_index=True, return_counts=True)
    is_pair, spoke = spokes == 1, np.arange(len(strokes.edges)) - np.repeat(first_stroke, spokes)
    codes = colouring.codes[members[offsets[strokes.edges] + spoke + np.repeat(is_pair, spokes)]]
    is_foreign = codes != colouring.codes[members[offsets[strokes.edges]]]
    is_mixed = np.bincount(np.repeat(np.arange(len(edges)), spokes), is_foreign) > 0
    codes = np.where(np.repeat(is_mixed, spokes), -1, codes)

    relative = weights[strokes.edges] / max(np.median(weights[edges]) if len(edges) else 1, 1e-30)
    heaviness = np.digitize(relative, [2, 5])
    styles = 3 * codes + heaviness
    opacity = float(np.clip(2.6 * (len(codes) + 1) ** -0.29, 0.14, 0.55))
    runs = [
        (theme.ink, 0.8 + style % 3, 0.6 * opacity, count)
        if style < 0
        else (css(colouring.colours[style // 3]), 1.0 + style % 3, opacity, count)
        for style, count in zip(
            *(a.tolist() for a in np.unique(styles, return_counts=True)), strict=True
        )
    ]
    hubs = strokes.ends[:2, first_stroke[~is_pair]].T
    lines = strokes.ends.T[np.argsort(styles, kind="stable")]
    return LineMarks(lines, runs, hubs if len(hubs) <= MOST_HUBS else hubs[:0])
