"""What the BlackHole paper compares with: label propagation, spectral clustering, and k-means."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np

from clusterlib.engine.density import propagate
from clusterlib.engine.kernel import Ints, Singles
from clusterlib.engine.partition import connected_pieces
from clusterlib.errors import InputError
from clusterlib.forces.layout import PRESETS, LayoutParameters, layout_steps
from clusterlib.methods.card import Card
from clusterlib.methods.louvain import rough_communities
from clusterlib.methods.method import Method, Objective, Offer, Step, by_modularity
from clusterlib.methods.spectral import embeddings, k_means
from clusterlib.methods.tally import Tally
from clusterlib.network import Network, counted
from clusterlib.parameters import Number, Parameters, parameter

MOST_SWEEPS, MOST_GROUPS = 100, 200
REFERENCES = {
    "propagation": "Raghavan, Albert and Kumara (2007). Near linear time algorithm to detect"
    " community structures in large-scale networks. Physical Review E 76, 036106.",
    "spectral": "Qin and Rohe (2013). Regularized spectral clustering under the degree-corrected"
    " stochastic blockmodel. Advances in Neural Information Processing Systems 26.",
    "kmeans": "Lloyd (1982). Least squares quantization in PCM. IEEE Transactions on Information"
    " Theory 28, 129–137.",
}
CARDS = {
    "propagation": Card(
        "A node belongs where most of its neighbours do. It has no objective: modularity only"
        " scores the result.",
        fails=("When many edges run between communities, one label floods them all.",),
    ),
    "spectral": Card(
        "Each community is a tight bunch in the leading eigenvectors of the regularised adjacency"
        " matrix. Modularity only scores the result.",
        fails=("It must be told how many clusters there are, or borrow that from Louvain.",),
    ),
    "kmeans": Card(
        "Each community is a round patch in a LinLog layout. Modularity only scores the result.",
        fails=("Communities that overlap in the plane cannot be told apart.",),
    ),
}


@dataclass(frozen=True)
class GroupsParameters(Parameters):
    groups: int | None = parameter(
        Number(
            "Groups",
            "How many clusters. Unset, as many as modularity finds.",
            1,
            100,
            limits=(1, MOST_GROUPS),
            whole=True,
        )
    )


def _step(network: Network, labels: Ints, sentence: str, parameters: Any) -> Step:
    modularity = Objective(Tally.of(network.graph, labels).modularity(), "Modularity")
    return Step(network, labels, modularity, sentence, parameters)


def _propagation(network: Network, parameters: Parameters, seed: int) -> Iterator[Step]:
    rng, labels = np.random.default_rng(seed), np.arange(network.n_nodes, dtype=np.int32)
    for sweep in count(1):
        order, luck = rng.permutation(network.n_nodes), rng.random(network.n_nodes)
        moved = propagate(network.adjacency, labels, order, luck)
        sentence = f"Sweep {sweep}: {counted(moved, 'node')} took the commonest label next door."
        yield _step(network, labels.copy(), sentence, parameters)
        if not moved or sweep == MOST_SWEEPS:
            break
    pieces = connected_pieces(network.graph.edges, labels)
    yield _step(network, pieces, f"The labels spread for {counted(sweep, 'sweep')}.", parameters)


def _spectral(network: Network, parameters: GroupsParameters, seed: int) -> Iterator[Step]:
    rng = np.random.default_rng(seed)
    start = _start(network, parameters, "Finding the leading eigenvectors.", rng)
    for points in embeddings(
        replace(network.graph, arcs=None), start.parameters.groups, False, rng
    ):
        yield from (
            [start] if points is None else _around_centres(start, points, "eigenvectors", rng)
        )


def _layout_k_means(network: Network, parameters: GroupsParameters, seed: int) -> Iterator[Step]:
    rng = np.random.default_rng(seed)
    start = _start(network, parameters, "", rng)
    for moment in layout_steps(network.graph, LayoutParameters(**PRESETS["LinLog"]), seed):
        step = replace(start, sentence=moment.sentence, motion=moment)
        yield step
    yield from _around_centres(step, moment.positions, "LinLog layout", rng)


def _start(
    network: Network, parameters: GroupsParameters, sentence: str, rng: np.random.Generator
) -> Step:
    if (groups := parameters.groups) is None:
        sizes = np.bincount(rough_communities(network.graph, 1, rng))
        groups = int(np.clip(np.count_nonzero(sizes >= max(2, sizes.max() / 50)), 1, MOST_GROUPS))
    if groups > network.n_nodes:
        raise InputError(f"There are only {network.n_nodes:,} nodes, so not {groups} groups.")
    together = np.zeros(network.n_nodes, np.int32)
    return replace(_step(network, together, sentence, GroupsParameters(groups)), draft=True)


def _around_centres(
    start: Step, points: Singles, source: str, rng: np.random.Generator
) -> Iterator[Step]:
    for number, nearest in enumerate(k_means(points, start.parameters.groups, rng), 1):
        labels = nearest
        yield replace(start, sentence=f"Step {number} of k-means on the {source}.")
    sentence = f"k-means grouped the nodes by the {source}."
    yield replace(_step(start.network, labels, sentence, start.parameters), motion=start.motion)


def comparisons(network: Network) -> tuple[Offer, ...]:
    offers = (Offer(each.summary, each.title, each.name, {}) for each in BASELINES)
    return (Offer("Back to the method itself.", "BlackHole", "blackhole", {}), *offers)


BASELINES = tuple(
    Method(
        name,
        title,
        f"A baseline: {summary}",
        parameters,
        steps,
        by_modularity("It left all nodes in one cluster."),
        comparisons,
        moves_nodes=steps is _layout_k_means,
        baseline_of="blackhole",
        card=CARDS[name],
        reference=REFERENCES[name],
    )
    for name, title, parameters, steps, summary in (
        (
            "propagation",
            "Label propagation",
            Parameters,
            _propagation,
            "each node takes the commonest label among its neighbours.",
        ),
        (
            "spectral",
            "Spectral",
            GroupsParameters,
            _spectral,
            "k-means on the graph's leading eigenvectors.",
        ),
        (
            "kmeans",
            "k-means",
            GroupsParameters,
            _layout_k_means,
            "k-means on a LinLog layout.",
        ),
    )
)
