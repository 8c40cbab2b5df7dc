"""Where a layout starts: at random, but for a long network or a tree, which would stay folded."""

import math
from functools import partial

import numpy as np

from clusterlib.engine import edges
from clusterlib.engine.kernel import Floats, Singles
from clusterlib.engine.walks import Search, breadth_first, wedge_middles

LONG = 1.5  # hops from the heaviest node, over log₂ of the nodes, from which a network is long
TREE_LIKE = 1.05  # edges a node
PIVOTS = 12
JITTER = 1e-3


def first_positions(
    pulling: edges.Edges, masses: Singles, dimensions: int, rng: np.random.Generator
) -> tuple[Singles, bool]:
    """Centred positions with an RMS radius of 1, and whether they have a shape to keep."""
    positions = rng.standard_normal((len(masses), dimensions))
    lengths = np.linalg.norm(positions, axis=1, keepdims=True)
    positions *= np.sqrt(rng.random(lengths.shape)) / lengths  # evenly over a disc
    search_from = partial(breadth_first, pulling, edges.incidence(pulling, len(masses)))
    is_left, has_shape = np.ones(len(masses), bool), False
    while np.count_nonzero(is_left) > len(masses) / 4:  # each component that is not small
        search = search_from(int(np.argmax(masses * is_left)))
        nodes, is_first = search.order, is_left.all()
        if len(nodes) < max(len(masses) / 10, 4):
            break
        is_left[nodes] = False
        if (shape := _shape(search, search_from, pulling)) is not None:
            shape = _lying_down(shape)
            shape *= math.sqrt(len(nodes) / len(masses)) / np.sqrt((shape**2).sum(axis=1).mean())
            positions[nodes] *= JITTER
            positions[nodes, :2] += shape + (0 if is_first else 3 * shape[rng.integers(len(shape))])
            has_shape = True
    positions -= np.average(positions, axis=0, weights=masses)
    radius = np.sqrt(np.average((positions**2).sum(axis=1), weights=masses))
    return (positions / max(radius, 1e-9)).astype(np.float32), has_shape


def _shape(search: Search, search_from: partial[Search], pulling: edges.Edges) -> Floats | None:
    nodes = search.order
    is_inside = search.hops[pulling.members[pulling.offsets[:-1]]] >= 0
    ties = (np.diff(pulling.offsets) - 1)[is_inside].sum() / len(nodes)
    if ties >= 1 and search.hops.max() > LONG * math.log2(len(nodes)):
        return _by_hops(search, search_from)
    return _radial(search, search_from)[nodes] if ties < TREE_LIKE else None


def _lying_down(shape: Floats) -> Floats:
    """Turned to be as low as it can, which also squares a grid with the screen."""
    turns = np.exp(1j * np.linspace(0, np.pi, 60, endpoint=False))
    points = shape[:, 0] + 1j * shape[:, 1]
    points = min((points * turn for turn in turns), key=lambda each: np.ptp(each.imag))
    return np.column_stack((points.real, points.imag))


def _radial(search: Search, search_from: partial[Search]) -> Floats:
    """Rings around the middle of a longest path."""
    longest = search_from(int(search.order[-1]))
    middle = int(longest.order[-1])
    for _ in range(longest.hops.max() // 2):
        middle = int(longest.parents[middle])
    search = search_from(middle)
    angles = wedge_middles(search)
    return np.column_stack((np.cos(angles), np.sin(angles))) * search.hops[:, None]


def _by_hops(search: Search, search_from: partial[Search]) -> Floats:
    """Pivot MDS (Brandes and Pich, 2006): the plane that best keeps the hops to a few far nodes."""
    nodes, columns = search.order, []
    nearest = search.hops[nodes]
    for _ in range(PIVOTS):
        columns.append(search_from(int(nodes[np.argmax(nearest)])).hops[nodes])
        nearest = np.minimum(nearest, columns[-1])
    squares = np.column_stack(columns).astype(float) ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    _, axes = np.linalg.eigh(np.einsum("ij,ik->jk", squares, squares))
    return np.einsum("ij,jk->ik", squares, axes[:, :-3:-1])
