"""The nodes as circles, for when few enough are in view to draw crisply."""

import numpy as np

from clusterlib.engine.kernel import Longs
from clusterlib.render.palette import Colouring
from clusterlib.render.picture import NodeMarks
from clusterlib.render.scene import Scene

MOST_PIES, SLICES, LEAST_PIE = 400, 5, 5.5


def marks_of(scene: Scene, nodes: Longs, colouring: Colouring) -> NodeMarks:
    """Those nodes, and then a disc for each collapsed cluster in the colour of its members."""
    codes, colours = colouring.by_node()
    circles = np.column_stack((scene.points[nodes], scene.radii[nodes]))
    if scene.bodies:
        painted = np.append(nodes, scene.bodies.leaders)
        return NodeMarks(np.concatenate((circles, scene.discs)), colours[codes[painted]])
    if colouring.shares is None or scene.n_in_view > MOST_PIES:
        return NodeMarks(circles, colours[codes[nodes]])
    shares = colouring.shares[nodes]
    largest = np.argsort(-shares, axis=1, kind="stable")[:, :SLICES]
    pies = np.zeros((len(nodes), SLICES, 4), np.float32)
    pies[:, : largest.shape[1], 0] = np.take_along_axis(shares, largest, axis=1)
    pies[:, : largest.shape[1], 1:] = colouring.colours[largest]
    circles[:, 2] = np.maximum(circles[:, 2], LEAST_PIE)
    return NodeMarks(circles, colours[codes[nodes]], pies)
