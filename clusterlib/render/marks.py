"""The nodes as circles and names, for when few enough are in view to draw crisply."""

from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Bytes, Longs, Singles
from clusterlib.render.palette import Colouring
from clusterlib.render.scene import LARGEST_RADIUS, Scene

MOST_NODES = 2000
MOST_NAMES = 150
LONGEST_NAME = 32
MOST_PIES, SLICES, LEAST_PIE = 400, 5, 5.0


class NodeMarks(NamedTuple):
    """A row of x, y and radius for each node, best connected first; and names for the first.

    `pies` is empty, or has for each node its slices: rows of share, red, green and blue.
    """

    circles: Singles
    colours: Bytes
    names: list[str]
    pies: Singles


def node_marks(scene: Scene, colouring: Colouring) -> NodeMarks | None:
    is_few = scene.n_in_view <= MOST_NODES
    return marks_of(scene, np.flatnonzero(scene.in_view), colouring) if is_few else None


def marks_of(scene: Scene, nodes: Longs, colouring: Colouring) -> NodeMarks:
    network, degrees = scene.network, scene.network.degrees
    nodes = nodes[np.argsort(-degrees[nodes], kind="stable")]
    points = scene.points[nodes]
    spots = (points // 3).astype(np.int64) @ [1 << 20, 1]
    _, spot, piled = np.unique(spots, return_inverse=True, return_counts=True)
    prominence = np.clip(np.maximum(degrees[nodes] / (degrees.mean() or 1), 0) ** 0.35, 0.65, 2.2)
    radii = np.clip(scene.radii(piled[spot].astype(np.float32)) * prominence, 1.5, LARGEST_RADIUS)
    names = network.names.iloc[nodes[:MOST_NAMES]].tolist()
    if scene.n_in_view > MOST_NAMES:  # in a crowd, bare numbers are only clutter
        names = ["" if name.isdecimal() else name for name in names]
    codes, colours = colouring.by_node()
    pies = np.empty((0, SLICES, 4), np.float32)
    if colouring.shares is not None and scene.n_in_view <= MOST_PIES:
        shares = colouring.shares[nodes]
        largest = np.argsort(-shares, axis=1, kind="stable")[:, :SLICES]
        pies = np.zeros((len(nodes), SLICES, 4), np.float32)
        pies[:, : largest.shape[1], 0] = np.take_along_axis(shares, largest, axis=1)
        pies[:, : largest.shape[1], 1:] = colouring.colours[largest]
        radii = np.clip(1.3 * radii, LEAST_PIE, LARGEST_RADIUS)
    circles = np.column_stack((points, radii)).astype(np.float32)
    return NodeMarks(circles, colours[codes[nodes]], [shortened(name) for name in names], pies)


def shortened(name: str, most: int = LONGEST_NAME) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"
