"""BlackHole: let each community collapse into a point, and then find the dense spots.

The force layout runs with an attraction exponent near 0, where an edge pulls harder as its ends
approach. DBSCAN clusters the positions, and the nodes that it calls noise follow their neighbours.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from clusterlib.engine.density import NOISE, dbscan, vote
from clusterlib.engine.kernel import Flags, Floats, Ints, Singles
from clusterlib.engine.partition import connected_pieces
from clusterlib.forces.layout import EXPONENT, GRAVITY, LayoutParameters, layout_steps
from clusterlib.methods.baselines import comparisons
from clusterlib.methods.card import Card, Formula
from clusterlib.methods.method import Method, Objective, Step, by_modularity, rounded
from clusterlib.network import Network, counted
from clusterlib.parameters import Number, Parameters, Switch, parameter

VOTES, POLISHES = 3, 5
OF_LAYOUT = ("exponent", "gravity", "dimensions")


@dataclass(frozen=True)
class BlackHoleParameters(Parameters):
    exponent: float = parameter(EXPONENT, 0.01)
    gravity: float = parameter(GRAVITY, 0.3)
    dimensions: int = parameter(
        Number(
            "Dimensions",
            "More keep mixed communities apart. Three can be turned by dragging.",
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
            1e-5,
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
    polish: bool = parameter(
        Switch("Modularity polish", "Every node votes. Not in the paper."),
        False,
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BlackHoleStep(Step):
    """A step of the second phase.

    Attributes:
        reach: Each linked node's distance to its `min_points`-th nearest.
        knee: The radius that those suggest.
        is_noise: Whether DBSCAN left each node out of every dense spot.
    """

    reach: Floats
    knee: float
    is_noise: Flags

    @property
    def noise(self) -> pd.Series:
        """`is_noise`, indexed by node id."""
        return pd.Series(self.is_noise, self.network.nodes.index, name="noise")


def steps(network: Network, parameters: BlackHoleParameters, seed: int) -> Iterator[Step]:
    forces = LayoutParameters(parameters.exponent, parameters.gravity)
    together = np.zeros(network.n_nodes, np.int32)
    for moment in layout_steps(network.graph, forces, seed, dimensions=parameters.dimensions):
        energy = Objective(moment.energy, "Energy", higher_is_better=False)
        step = Step(
            network, together, energy, moment.sentence, parameters, draft=True, motion=moment
        )
        yield step
    yield from _second_phase(step, parameters)


def _second_phase(collapsed: Step, parameters: BlackHoleParameters) -> Iterator[Step]:
    """The dense spots with each noise node alone, then the vote, and perhaps the polish."""
    assert collapsed.positions is not None
    graph = collapsed.network.graph
    is_linked = np.diff(graph.adjacency.offsets) > 0  # the others fall together, as if a cluster
    linked = np.flatnonzero(is_linked)
    points = collapsed.positions[linked]
    if (
        isinstance(collapsed, BlackHoleStep)
        and collapsed.parameters.min_points == parameters.min_points
    ):
        reach = collapsed.reach
    else:
        reach = _distance_to_nearest(points, parameters.min_points)
    knee = rounded(_knee(reach))
    radius = knee if parameters.radius is None else parameters.radius
    labels = np.full(graph.n_nodes, NOISE, np.int32)
    if len(linked):
        labels[linked] = dbscan(points, reach <= radius, radius)
    is_noise = (labels == NOISE) & is_linked
    found = f"DBSCAN found {counted(labels.max() + 1, 'dense spot')} at radius {radius:g}"
    strays = counted(int(is_noise.sum()), "noise node")
    step = BlackHoleStep(
        collapsed.network,
        _within_components(graph, labels, np.arange(graph.n_nodes, dtype=np.int32)),
        collapsed.objective,
        f"{found}, and {strays}.",
        replace(parameters, radius=radius),
        collapsed.notes,
        motion=collapsed.motion,
        reach=reach,
        knee=knee,
        is_noise=is_noise,
    )
    yield step
    sentence = f"{found}, and {strays} followed their neighbours."
    yield replace(step, assignment=_voted(graph, labels, is_noise, VOTES), sentence=sentence)
    if parameters.polish:
        polished = _voted(graph, labels, is_linked, POLISHES)
        yield replace(
            step, assignment=polished, sentence=f"{sentence[:-1]}, before a modularity polish."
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


def _voted(graph: Network, labels: Ints, is_voter: Flags, passes: int) -> Ints:
    """Updates `labels`. What stays noise becomes one cluster for each connected piece."""
    for _ in range(passes):
        vote(graph.adjacency, graph.degrees, labels, np.flatnonzero(is_voter).astype(np.int32))
    pieces = connected_pieces(graph.edges, (labels == NOISE).astype(np.int32))
    return _within_components(graph, labels, pieces)


def _within_components(graph: Network, labels: Ints, noise_labels: Ints) -> Ints:
    parts = np.where(labels == NOISE, noise_labels, graph.components)
    return pd.factorize((labels.astype(np.int64) << 32) + parts)[0].astype(np.int32)


def _revise(result: Step, parameters: BlackHoleParameters) -> Step | None:
    if not result.motion or any(
        getattr(result.parameters, name) != getattr(parameters, name) for name in OF_LAYOUT
    ):
        return None
    *_, last = _second_phase(result, parameters)
    return last


CARD = Card(
    "A community has enough edges inside it to fall into one point, when every edge pulls harder"
    " as its ends approach and all pairs push apart. DBSCAN then finds those points.",
    (
        Formula(
            "The layout lowers the energy",
            r"E = \dfrac{1}{a}\, \ln \langle d^{\,a} \rangle_{\mathrm{edges}}"
            r" - (1 + g)\, \langle \ln\, d \rangle_{\mathrm{pairs}}",
            "E is one over a times the logarithm of the mean over edges of d to the power a, minus"
            " one plus g times the mean over pairs of the logarithm of d.",
            {
                "d": "the distance between two nodes",
                "a": "the attraction exponent",
                "g": "gravity",
                r"\langle\, \rangle": "a mean: of edges by weight, and of pairs by their degrees",
            },
        ),
    ),
    (
        "When many edges run between communities, they fall into one another in the plane. More"
        " dimensions help.",
        "A community of fewer than MinPts nodes makes no dense spot.",
        "The energy scores the layout, not the clusters, so it cannot choose a radius or say"
        " whether they are real.",
    ),
)
BLACKHOLE = Method(
    "blackhole",
    "BlackHole",
    "Lets each community collapse into a point, then finds the dense spots.",
    BlackHoleParameters,
    steps,
    by_modularity("The layout left at most one dense spot, so every node joined it.", gamma=2.0),
    comparisons,
    moves_nodes=True,
    revise=_revise,
    card=CARD,
    reference=(
        "Lim, Kim and Lee (2016). BlackHole: robust community detection inspired by graph "
        "drawing. IEEE International Conference on Data Engineering."
    ),
)
