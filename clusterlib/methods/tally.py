"""The All-or-Nothing model: how many edges of each size a partition keeps whole, against chance.

On a graph it is the assortative blockmodel, and J / Σ m is modularity.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import special

from clusterlib.engine.kernel import Flags, Floats, Ints, Longs
from clusterlib.engine.partition import whole_weight
from clusterlib.network import Network

SHRINKAGE = 0.5
LEAST_GAIN = 2.0  # nats beyond BIC's charge, so that one lucky edge is no signal
GAMMA_LIMITS = (1e-12, 1e250)
LEAST_LOG_CHANCE = -500.0  # keeps γ finite for edges of thousands of members


@dataclass(frozen=True)
class Tally:
    """For each edge size k: the total weight m, the weight h kept whole, and ln S.

    S = Σ_c v_c^k is the chance that k nodes drawn by degree share a cluster.
    """

    sizes: Longs
    total: Floats
    whole: Floats
    log_chance: Floats

    @classmethod
    def of(cls, network: Network, labels: Ints) -> Self:
        totals = network.size_weights
        sizes = np.flatnonzero(totals)
        volumes = np.bincount(labels, network.degrees)
        volumes, repeats = np.unique(volumes[volumes > 0] / volumes.sum(), return_counts=True)
        largest = volumes.max(initial=1e-300)
        relative = ((volumes / largest) ** sizes[:, None] * repeats).sum(axis=1)
        whole = whole_weight(network.edges, labels, len(totals) - 1)[sizes]
        log_chance = np.minimum(sizes * np.log(largest) + np.log(relative), 0)
        return cls(sizes, totals[sizes], np.minimum(whole, totals[sizes]), log_chance)

    @property
    def gains(self) -> Floats:
        """Each size's share of G: the log-likelihood above that of one cluster, in nats."""
        split, apart = self.total - self.whole, -np.expm1(self.log_chance)
        inside = special.rel_entr(self.whole, self.total) - self.whole * self.log_chance
        return inside + special.rel_entr(np.where(apart > 0, split, 0), self.total * apart)

    @property
    def has_signal(self) -> Flags:
        """Whether clearly more edges of each size are whole than chance gives."""
        is_above = self.whole > self.total * np.exp(self.log_chance)
        return is_above & (self.gains > LEAST_GAIN + np.log1p(self.total) / 2)

    def modularity(self, gamma: float = 1) -> float:
        """Newman's on a graph, and Kamiński's strict modularity on a hypergraph."""
        ones = np.ones(len(self.sizes))
        return self.value(ones, gamma * ones) / (float(self.total.sum()) or 1)

    def value(self, beta: Floats, gamma: Floats) -> float:
        """J = Σ_k β_k (h_k − γ_k m_k S_k), which compares partitions at the same β and γ."""
        return float((beta * (self.whole - gamma * np.exp(self.log_chance) * self.total)).sum())

    def rates(self, shrinkage: float = SHRINKAGE) -> tuple[Floats, Floats]:
        """The likeliest W for whole edges and for split ones, shrunk towards no signal."""
        chance = np.exp(np.maximum(self.log_chance, LEAST_LOG_CHANCE))
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.whole / chance + shrinkage, (self.total - self.whole) / (
                1 - chance
            ) + shrinkage

    def estimate(self, shrinkage: float = SHRINKAGE) -> tuple[Floats, Floats]:
        """β and γ from those rates. β is never negative."""
        (rate_inside, rate_across), chance = self.rates(shrinkage), np.exp(self.log_chance)
        with np.errstate(divide="ignore", invalid="ignore"):
            is_assortative = (
                (chance < 1) & (rate_inside > rate_across * (1 + 1e-9)) & (rate_across > 0)
            )
            beta = np.where(is_assortative, np.log(rate_inside / rate_across), 0)
            gamma = np.where(is_assortative, (rate_inside - rate_across) / beta, rate_across)
        return beta, np.where(chance < 1, np.clip(gamma / self.total, *GAMMA_LIMITS), 1)


def label_cost(network: Network, labels: Ints) -> float:
    """Σ_c n_c ln(n / n_c) over the nodes that have edges: the nats that it takes to name them."""
    counts = np.bincount(labels[network.degrees > 0])
    counts = counts[counts > 0]
    return float((counts * np.log(counts.sum() / counts)).sum())


def in_counts(network: Network) -> Network:
    """Whole weights are counts. Others get a mean of 1, so that their unit changes nothing."""
    if network.has_whole_weights:
        return network
    weights = network.edges.weights
    return replace(network, edges=network.edges._replace(weights=weights / weights.mean()))
