"""Edges as crisp marks: lines for pairs, and for hyperedges soft hulls if few, or else spokes."""

import numpy as np

from clusterlib.engine.edges import Edges, select, take
from clusterlib.engine.kernel import Ints, Longs, Singles
from clusterlib.engine.strokes import COST_OF_A_STROKE
from clusterlib.render.palette import Colouring, Theme, css
from clusterlib.render.picture import EdgeMarks
from clusterlib.render.scene import Scene

MOST_LINES = 10_000
MOST_HULLS, MOST_LIT_HULLS = 40, 10
MOST_HUBS = 400
MOST_LIT_MEMBERS = 1500
MIXED = -1

_angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
DIRECTIONS = np.column_stack((np.cos(_angles), np.sin(_angles))).astype(np.float32)


def in_view(scene: Scene, colouring: Colouring, theme: Theme) -> EdgeMarks | None:
    """The edges that have a member in view, unless they are too many."""
    strokes = scene.strokes(scene.edges, 0, MOST_LINES * COST_OF_A_STROKE, longest=0)
    if strokes.resume is not None or len(strokes.edges) > MOST_LINES:
        return None
    edges = take(scene.edges, np.unique(strokes.edges).astype(np.int64))
    opacity = float(np.clip(2.6 * (len(strokes.edges) + 1) ** -0.29, 0.14, 0.55))
    return _marks(scene, edges, colouring, theme, opacity, MOST_HULLS)


def around(scene: Scene, node: int, colouring: Colouring, theme: Theme) -> tuple[EdgeMarks, Longs]:
    """A node's edges, or as many as can be made out, and all of their members."""
    network, held = scene.network, scene.network.incidence
    own = np.unique(held.edges[held.offsets[node] : held.offsets[node + 1]]).astype(np.int64)
    own = own[~np.isin(network.edge_sizes[own], list(scene.hidden_sizes))]
    own = np.random.default_rng(node).permutation(own)
    sizes = network.edge_sizes[own]
    edges = take(network.edges, own[np.cumsum(sizes) - sizes < MOST_LIT_MEMBERS])
    members = np.unique(np.append(edges.members[:MOST_LIT_MEMBERS], node)).astype(np.int64)
    return _marks(
        scene, edges, colouring, theme, 0.8 if len(own) < 100 else 0.4, MOST_LIT_HULLS
    ), members


def _marks(
    scene: Scene, edges: Edges, colouring: Colouring, theme: Theme, opacity: float, most_hulls: int
) -> EdgeMarks:
    """An edge has the colour of its members if they agree, and a heavy one is wider."""

    def colour(code: int) -> str:
        return theme.ink if code == MIXED else css(colouring.colours[code])

    is_hull = np.diff(edges.offsets) > 2
    is_hull &= np.count_nonzero(is_hull) <= most_hulls
    hulled, lined = select(edges, is_hull), select(edges, ~is_hull)
    ends, sources, _ = scene.strokes(lined, 0, len(lined.members) * COST_OF_A_STROKE, longest=0)

    usual = np.median(edges.weights) if len(edges.weights) else 1
    heaviness = np.digitize(lined.weights, [2 * usual, 5 * usual]) if usual > 0 else 0
    styles = (3 * _shared_codes(lined, colouring) + heaviness)[sources]
    runs = [
        (
            colour(style // 3),
            (0.8 if style < 0 else 1.0) + style % 3,
            opacity * (0.6 if style < 0 else 1),
            count,
        )
        for style, count in np.transpose(np.unique(styles, return_counts=True)).tolist()
    ]
    hubs = np.unique(ends[:2, np.diff(lined.offsets)[sources] > 2].T, axis=0)
    return EdgeMarks(
        ends.T[np.argsort(styles, kind="stable")],
        runs,
        hubs if len(hubs) <= MOST_HUBS else hubs[:0],
        _hulls(scene, hulled),
        tuple(colour(code) for code in _shared_codes(hulled, colouring)),
    )


def _shared_codes(edges: Edges, colouring: Colouring) -> Ints:
    codes, starts = colouring.codes[edges.members], edges.offsets[:-1]
    lowest, highest = np.minimum.reduceat(codes, starts), np.maximum.reduceat(codes, starts)
    return np.where(lowest == highest, lowest, MIXED)


def _hulls(scene: Scene, edges: Edges) -> Singles:
    """In each direction, a margin beyond the farthest member: a convex hull with round corners."""
    hulls = np.empty((len(edges.weights), *DIRECTIONS.shape), np.float32)
    for edge in range(len(hulls)):
        members = edges.members[edges.offsets[edge] : edges.offsets[edge + 1]]
        points = scene.points[members]
        margin = (
            1.6 * scene.usual_radius + 4 + 2.5 * (int(members.sum()) % 5)
        )  # so that outlines part
        hulls[edge] = points[np.argmax(points @ DIRECTIONS.T, axis=0)] + margin * DIRECTIONS
    return hulls
