"""The nodes as circles and names, for when few enough are in view to draw crisply."""

from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Bytes, Longs, Singles
from clusterlib.render.palette import Colouring
from clusterlib.render.scene import LARGEST_RADIUS, Scene

MOST_NODES = 2000
MOST_NAMES = 150
LONGEST_NAME = 32


class NodeMarks(NamedTuple):
    """A row of x, y and radius for each node, best connected first; and names for the first."""

    circles: Singles
    colours: Bytes
    names: list[str]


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
    return NodeMarks(
        np.column_stack((points, radii)).astype(np.float32),
        colouring.colours[colouring.codes[nodes]],
        [name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…" for name in names],
    )
