"""BlackHole: let each community collapse into a point, and then find the dense spots.

The force layout runs with an attraction exponent near 0, where an edge pulls harder as its ends
approach. DBSCAN clusters the positions, and the nodes that it calls noise follow their neighbours.

Lim, Kim and Lee, "BlackHole: robust community detection inspired by graph drawing" (2016).
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from clusterlib.engine.density import NOISE, dbscan, vote
from clusterlib.engine.kernel import Floats, Ints, Singles
from clusterlib.engine.partition import connected_pieces
from clusterlib.forces.layout import EXPONENT, GRAVITY, LayoutParameters, layout_steps
from clusterlib.methods.method import Method, Objective, Offer, Step, rounded
from clusterlib.network import Network, counted
from clusterlib.parameters import Number, Parameters, parameter

VOTES = 3


@dataclass(frozen=True)
class BlackHoleParameters(Parameters):
    exponent: float = parameter(EXPONENT, 0.01)
    gravity: float = parameter(GRAVITY, 0.3)
    dimensions: int = parameter(
        Number(
            "Dimensions",
            "More keep mixed communities apart. The picture shows the first two.",
            2,
            32,
            whole=True,
        ),
        2,
    )
    radius: float | None = parameter(
        Number(
            "Radius",
            "Nodes this close belong together. The whole layout has a radius of 1.",
            1e-4,
            1,
            limits=(0, math.inf),
            log=True,
        )
    )
    min_points: int = parameter(
        Number(
            "MinPts",
            "How many nodes within the radius make a dense spot.",
            2,
            30,
            limits=(1, 1000),
            whole=True,
        ),
        5,
    )


def steps(network: Network, parameters: BlackHoleParameters, seed: int) -> Iterator[Step]:
    forces = LayoutParameters(parameters.exponent, parameters.gravity)
    together = np.zeros(network.n_nodes, np.int32)
    for moment in layout_steps(network.graph, forces, seed, dimensions=parameters.dimensions):
        energy = Objective(moment.energy, "Energy", higher_is_better=False)
        step = Step(
            network, together, energy, moment.sentence, parameters, draft=True, motion=moment
        )
        yield step
    yield find_clusters(step, parameters)


def find_clusters(collapsed: Step, parameters: BlackHoleParameters) -> Step:
    """The second phase, on the positions of a finished layout."""
    assert collapsed.positions is not None
    graph = collapsed.network.graph
    linked = np.flatnonzero(graph.degrees > 0)  # isolated nodes fall together and pose as a cluster
    points = collapsed.positions[linked]
    reach = _distance_to_nearest(points, parameters.min_points)
    radius = rounded(_knee(reach)) if parameters.radius is None else parameters.radius
    labels = np.full(graph.n_nodes, NOISE, np.int32)
    if len(linked):
        labels[linked] = dbscan(points, reach <= radius, radius)
    noise = linked[labels[linked] == NOISE].astype(np.int32)
    sentence = (
        f"DBSCAN found {counted(labels.max() + 1, 'dense spot')} at radius {radius:g}, and"
        f" {counted(len(noise), 'stray node')} followed their neighbours."
    )
    return replace(
        collapsed,
        assignment=_place_noise(graph, labels, noise),
        sentence=sentence,
        parameters=replace(parameters, radius=radius),
        draft=False,
    )


def _distance_to_nearest(points: Singles, rank: int) -> Floats:
    """The distance to the `rank`-th nearest point, itself included."""
    from scipy.spatial import KDTree  # slow to import

    return KDTree(points).query(points, [rank])[0][:, 0]


def _knee(distances: Floats) -> float:
    """Where the falling curve of distances comes nearest to the corner of its plot."""
    falling = np.sort(distances[np.isfinite(distances)])[::-1]
    falling = falling[len(falling) // 1000 :]
    if not len(falling):
        return 0.0
    height = (falling - falling[-1]) / (np.ptp(falling) or 1)
    return float(falling[np.argmin(height + np.linspace(0, 1, len(falling)))])


def _place_noise(graph: Network, labels: Ints, noise: Ints) -> Ints:
    """Vote the noise in. No cluster spans components, and what stays noise splits into pieces."""
    for _ in range(VOTES):
        vote(graph.adjacency, graph.degrees, labels, noise)
    is_noise = labels == NOISE
    components = connected_pieces(graph.edges, np.zeros(graph.n_nodes, np.int32))
    parts = np.where(is_noise, connected_pieces(graph.edges, is_noise.astype(np.int32)), components)
    keys = (labels.astype(np.int64) << 32) + parts
    return np.unique(keys, return_inverse=True)[1].astype(np.int32)


def _revise(result: Step, parameters: BlackHoleParameters) -> Step | None:
    same_layout = replace(
        result.parameters, radius=parameters.radius, min_points=parameters.min_points
    )
    return find_clusters(result, parameters) if parameters == same_layout else None


def _split(result: Step) -> Offer:
    return Offer(
        "The layout left at most one dense spot, so every node joined it.",
        "Split by modularity",
        "dcsbm",
        {"model": "assortative", "gamma": 2.0},
    )


BLACKHOLE = Method(
    "blackhole",
    "BlackHole",
    "Lets each community collapse into a point, then finds the dense spots.",
    BlackHoleParameters,
    steps,
    _split,
    moves_nodes=True,
    revise=_revise,
)
