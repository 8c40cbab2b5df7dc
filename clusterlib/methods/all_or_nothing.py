"""The All-or-Nothing affinity, with its β and γ for each edge size given or estimated."""

import math
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from clusterlib.engine import edges
from clusterlib.engine.all_or_nothing import AllOrNothing, Crowding, Level, make_level
from clusterlib.engine.kernel import Floats, Ints
from clusterlib.methods.aims import all_or_nothing_aim
from clusterlib.methods.learning import (
    RESOLUTION_STEP,
    Candidate,
    News,
    projection,
    projection_aim,
    projection_name,
    trail,
)
from clusterlib.methods.louvain import finish, first_pass, optimise
from clusterlib.methods.method import rounded
from clusterlib.methods.tally import Tally, label_cost
from clusterlib.methods.trail import Aim, Move
from clusterlib.network import Network
from clusterlib.parameters import PerSize, by_size

LEAST_BETA = 0.02  # in a start, so that a node whose edges all have β = 0 joins its neighbours


class Fitted(NamedTuple):
    """β and γ, each with an entry for every size in the tally."""

    tally: Tally
    beta: Floats
    gamma: Floats

    @property
    def value(self) -> float:
        return self.tally.value(self.beta, self.gamma)


class AllOrNothingAffinity:
    """`beta` and `gamma` have an entry for each of `sizes`, which is NaN if it is to be learnt."""

    def __init__(self, network: Network, beta: PerSize | None, gamma: PerSize | None) -> None:
        self.network, self.sizes = network, np.flatnonzero(network.size_weights)
        self.beta, self.gamma = self._spread(beta), self._spread(gamma)
        self.finest: Ints | None = None
        self._totals = network.size_weights[self.sizes]
        self._level: tuple[bytes, Level, Ints] | None = None

    def _spread(self, given: PerSize | None) -> Floats:
        values = by_size(given, sizes := self.sizes.tolist())
        return np.array([values.get(size, math.nan) for size in sizes], float)

    def by_size(self, values: Floats) -> Floats:
        """The same values, indexed by size."""
        spread = np.zeros(len(self.network.size_weights))
        spread[self.sizes] = values
        return spread

    def estimate(self, labels: Ints) -> Candidate:
        tally = Tally.of(self.network, labels)
        beta, gamma = (
            np.where(np.isnan(given), [rounded(value) for value in learnt], given)
            for given, learnt in zip((self.beta, self.gamma), tally.estimate(), strict=True)
        )
        if tally.has_signal.any():
            beta[np.isnan(self.beta) & ~tally.has_signal] = 0
        gain = float(tally.gains.sum())
        evidence = gain - label_cost(self.network, labels)
        return Candidate(labels, gain, evidence, Fitted(tally, beta, gamma))

    def problem(self, fitted: Fitted) -> AllOrNothing:
        _, beta, gamma = fitted
        weight = self.by_size(beta)
        level, group_sizes = self._level_of(weight)
        level = level._replace(
            pairs=level.pairs._replace(weights=level.pairs.weights * weight[2]),
            groups=level.groups._replace(weights=level.groups.weights * weight[group_sizes]),
        )
        strength = self.by_size(beta * gamma * self._totals)
        larger = 3 + np.flatnonzero(strength[3:])
        crowding = Crowding(float(strength[2]), larger, strength[larger])
        return AllOrNothing(level, crowding, self.network.edges)

    def aim(self, fitted: Fitted) -> Aim:
        return all_or_nothing_aim(self.network, self.sizes, fitted.beta, fitted.gamma)

    def _level_of(self, weight: Floats) -> tuple[Level, Ints]:
        """The pairs and the larger edges that count, and the sizes of those."""
        network, counts = self.network, weight > 0
        if not self._level or self._level[0] != counts.tobytes():
            is_pair = network.edge_sizes == 2
            is_group = counts[network.edge_sizes] & ~is_pair
            pairs = (
                self._level[1].pairs if self._level else network.keeping_edges(is_pair).adjacency
            )
            volumes = network.degrees / (network.degrees.sum() or 1.0)
            level = make_level(pairs, volumes, edges.select(network.edges, is_group))
            self._level = counts.tobytes(), level, network.edge_sizes[is_group].astype(np.int32)
        return self._level[1:]

    def hold(self, known: list[Ints], rng: np.random.Generator) -> Iterator[News]:
        """With every β and γ given: the best J from several starts, and from any `known`."""
        graph = projection(
            self.network, self.by_size(self.beta + LEAST_BETA * self.beta.max(initial=0))
        )
        starts = [self.estimate(labels) for labels in known]
        factors = RESOLUTION_STEP ** np.arange(-2, 2) if self.network.is_hypergraph else np.ones(1)
        name, count = projection_name(self.network), len(starts) + len(factors)
        for resolution in factors * self._resolution():
            levels = list(first_pass(graph, resolution, rng))
            (labels, moves), self.finest = finish(levels), levels[0].labels
            starts.append(self.estimate(labels))
            context = f"At the given γ, start {len(starts)} of {count}"
            sentence = f"{context}: clustered {name} at resolution {resolution:.3g}."
            aim = projection_aim(self.network, graph, resolution)
            yield News(starts[-1], sentence, True, aim, trail(self, moves, context))
        best = None
        for number, start in enumerate(starts, 1):
            opening = Move(None, start.labels, "Took up its clusters, so that moves now raise J.")
            labels, moves = finish(optimise(self.problem(start.fitted), start.labels, rng))
            found = self.estimate(labels)
            if best is None or found.fitted.value > best.fitted.value:
                best = found
            led = trail(self, chain([opening], moves), f"At the given γ, start {number} of {count}")
            sentence = "Ran Louvain at these β and γ, and kept the best start."
            yield News(best, sentence, False, self.aim(start.fitted), led)

    def _resolution(self) -> float:
        """About the resolution at which the projection has clusters of the size that γ asks for.

        Among L equal clusters an edge is whole by chance L^(1 − k) of the time, so γ_k ~ L^(k − 1).
        """
        if not len(self.sizes):
            return 1.0
        shares = self._totals * (self.beta if self.beta.any() else 1)
        return float(np.average(self.gamma ** (1 / (self.sizes - 1)), weights=shares))
