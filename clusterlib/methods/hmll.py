"""HMLL: hypergraph maximum-likelihood Louvain, with the All-or-Nothing affinity.

It maximises J = Σ_k β_k (h_k − γ_k m_k Σ_c v_c^k): the weight of the size-k edges that lie inside
one cluster, against what chance would give. Higher γ gives more, smaller clusters, and higher β_k
lets size k count for more. What is not given is learnt, by alternating Louvain with the likeliest
β and γ for its clusters.

Chodrow, Veldt and Benson, "Generative hypergraph clustering: from blockmodels to modularity"
(2021).
"""

import math
from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Floats, Ints
from clusterlib.methods.affinity import Tally, label_cost
from clusterlib.methods.hyperlouvain import HyperLouvain
from clusterlib.methods.method import GAMMA, Method, Objective, Split, Step, rounded
from clusterlib.methods.modularity import SKETCHED, rough_communities, sketch
from clusterlib.network import Network
from clusterlib.parameters import Number, Parameters, PerSize, parameter

MAX_ROUNDS = 8
SIZES_TRIED_ALONE = 4
STARTS_REFINED = 3
RESOLUTION_STEP = 2.5
WEAK_EVIDENCE = (
    "The evidence for these clusters is weak: naming each node's cluster costs more than the"
    " clusters explain."
)

BETA = Number(
    "Weight β",
    "How much the edges of one size count, in the clusters and in the layout.",
    0,
    12,
    limits=(0, 1e6),
    per_size=True,
)


@dataclass(frozen=True)
class HMLLParameters(Parameters):
    gamma: PerSize | None = parameter(replace(GAMMA, per_size=True))
    beta: PerSize | None = parameter(BETA)


class Candidate(NamedTuple):
    """A partition, with the β and γ that go with it."""

    labels: Ints
    tally: Tally
    beta: Floats
    gamma: Floats
    evidence: float

    @property
    def value(self) -> float:
        return self.tally.value(self.beta, self.gamma)


class Fit:
    """One run. Given values are held in arrays by size, with NaN for those to learn."""

    def __init__(self, network: Network, parameters: HMLLParameters, seed: int) -> None:
        self.network, self.rng = network, np.random.default_rng(seed)
        self.louvain = HyperLouvain(network)
        self.beta = self._by_size(parameters.beta)
        self.gamma = self._by_size(parameters.gamma)
        self.is_gamma_given = not np.isnan(self.gamma).any()
        self.finest: Ints | None = None

    def _by_size(self, given: PerSize | None) -> Floats:
        if isinstance(given, Mapping):
            return np.array([given.get(size, math.nan) for size in self.louvain.sizes.tolist()])
        return np.full(len(self.louvain.sizes), math.nan if given is None else given)

    def steps(self) -> Iterator[Step]:
        if not self.is_gamma_given:
            yield from self._learn()
        elif np.isnan(self.beta).any():
            learnt = yield from self._learn()
            yield from self._hold(learnt.beta, [learnt.labels])
        else:
            yield from self._hold(self.beta, [])

    def _learn(self) -> Generator[Step, None, Candidate]:
        """Refine the most promising starts, and keep the best evidence."""
        starts = self._starts()
        plain, _ = next(starts)
        best = plain = yield from self._alternate(plain)
        yield self._step(best, "Refined the clusters of the projection.", self.is_gamma_given)
        others = []
        for start, origin in starts:
            others.append((start, origin))
            yield self._step(start, f"Tried a start from {origin}.", draft=True)
        others.sort(key=lambda other: -other[0].evidence)
        source = "the projection at resolution 1"
        for start, origin in others[:STARTS_REFINED]:
            refined = yield from self._alternate(start)
            if refined.evidence > max(best.evidence, 0):
                best, source = refined, origin
                yield self._step(best, f"Refined a start from {origin}.", self.is_gamma_given)
        sentence = f"Learnt from {len(others) + 1} starts, and kept the one from {source}."
        yield self._step(best, sentence, self.is_gamma_given)
        return best

    def _starts(self) -> Iterator[tuple[Candidate, str]]:
        """Clusters of the whole projection, and of the commonest sizes alone, at rising resolution.

        From single nodes, a move could only ever complete an edge of two.
        """
        sizes = self.louvain.sizes
        views = {"the projection": np.where(np.isnan(self.beta), 1.0, self.beta)}
        if len(sizes) > 1:
            counts = np.array([self.network.size_counts[size] for size in sizes.tolist()])
            for index in np.argsort(-counts, kind="stable")[:SIZES_TRIED_ALONE]:
                if self.beta[index] != 0:
                    views[f"the edges of size {sizes[index]}"] = (sizes == sizes[index]) * 1.0
        for name, beta in views.items():
            graph, resolution, previous = self.louvain.projection(beta), 1.0, -math.inf
            while resolution == 1 or resolution < self.network.n_nodes:
                labels, finest = rough_communities(graph, resolution, self.rng)
                self.finest = finest if name == "the projection" else self.finest
                start = self._estimate(labels)
                yield start, f"{name} at resolution {resolution:.3g}"
                if start.evidence <= previous:
                    break
                resolution, previous = resolution * RESOLUTION_STEP, start.evidence

    def _alternate(self, start: Candidate) -> Generator[Step, None, Candidate]:
        """Louvain and estimation in turn, while the evidence rises."""
        best = None
        for number in range(1, MAX_ROUNDS + 1):
            held = best or start
            labels = self.louvain.refine(held.labels, held.beta, held.gamma, self.rng)
            found = self._estimate(labels)
            yield self._step(found, f"Round {number} of Louvain, then new β and γ.", draft=True)
            if best and found.evidence <= best.evidence + 1e-3 * abs(best.evidence):
                return max(best, found, key=lambda candidate: candidate.evidence)
            best = found
        return found

    def _estimate(self, labels: Ints) -> Candidate:
        tally = Tally.of(self.louvain.network, labels)
        beta, gamma = (
            np.array([rounded(value) for value in values]) for values in tally.estimate()
        )
        beta = np.where(np.isnan(self.beta), beta, self.beta)
        if not self.is_gamma_given:  # or else β is learnt freely, so that γ alone sets the scale
            gamma = np.where(np.isnan(self.gamma), gamma, self.gamma)
        return Candidate(labels, tally, beta, gamma, tally.gain - label_cost(self.network, labels))

    def _hold(self, beta: Floats, known: list[Ints]) -> Iterator[Step]:
        """Keep the best J among several starts, at fixed β and γ."""
        graph = self.louvain.projection(beta)
        matched = self.louvain.matching_resolution(beta, self.gamma)
        factors = (1 / RESOLUTION_STEP, 1, RESOLUTION_STEP) if self.network.is_hypergraph else (1,)
        starts = list(known)
        for factor in factors:
            labels, self.finest = rough_communities(graph, matched * factor, self.rng)
            starts.append(labels)
            yield self._step(self._held(labels, beta), "Clustered the projection.", draft=True)
        best = None
        for labels in starts:
            found = self._held(self.louvain.refine(labels, beta, self.gamma, self.rng), beta)
            if best is None or found.value > best.value:
                best = found
            yield self._step(best, "Ran Louvain at these β and γ, and kept the best start.")

    def _held(self, labels: Ints, beta: Floats) -> Candidate:
        return self._estimate(labels)._replace(beta=beta, gamma=self.gamma)

    def preview(self, finest: Ints | None) -> Step | None:
        if finest is None or np.isnan(self.beta + self.gamma).any():
            return None
        self.finest = finest
        labels = sketch(*self.louvain.problem(self.beta, self.gamma), finest)
        return self._step(self._held(labels, self.beta), SKETCHED, draft=True)

    def _step(self, found: Candidate, sentence: str, draft: bool = False) -> Step:
        sizes = self.louvain.sizes.tolist()
        gamma, beta = (dict(zip(sizes, v.tolist(), strict=True)) for v in (found.gamma, found.beta))
        return Step(
            self.network,
            found.labels,
            Objective(found.tally.gain, "Gain G", higher_is_better=True, unit="nats"),
            sentence,
            HMLLParameters(gamma, beta),
            notes=(WEAK_EVIDENCE,) if found.evidence < 0 else (),
            draft=draft,
            finest=self.finest,
        )


def steps(network: Network, parameters: HMLLParameters, seed: int) -> Iterator[Step]:
    return Fit(network, parameters, seed).steps()


def _revise(result: Step, parameters: HMLLParameters) -> Step | None:
    return Fit(result.network, parameters, seed=0).preview(result.finest)


def _split(result: Step) -> Split:
    gamma = {size: max(4 * value, 2.0) for size, value in result.parameters.gamma.items()}
    return Split(
        "At this γ, keeping every edge whole is worth more than any split.",
        "Raise γ",
        "hmll",
        {"gamma": gamma, "beta": result.parameters.beta},
    )


HMLL = Method(
    "hmll",
    "HMLL",
    "Keeps hyperedges whole inside clusters, and learns how far to trust each edge size.",
    HMLLParameters,
    steps,
    _split,
    on_pairs=False,
    revise=_revise,
)
