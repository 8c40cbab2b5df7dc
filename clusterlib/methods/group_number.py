"""The group-number affinity: a rate for each edge size and each number of clusters touched.

It sees edges that lean towards a cluster without lying wholly inside it.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import special

from clusterlib.engine.all_or_nothing import Crowding
from clusterlib.engine.group_number import LARGEST_SIZE, GroupNumber, chance_of_parts
from clusterlib.engine.kernel import Floats, Ints
from clusterlib.engine.partition import patterns
from clusterlib.methods.aims import neighbouring
from clusterlib.methods.learning import Candidate
from clusterlib.methods.tally import SHRINKAGE, Tally, label_cost
from clusterlib.methods.trail import Aim
from clusterlib.network import Network


class Rates(NamedTuple):
    """W by size and parts, and the All-or-Nothing tally that stands in for the larger sizes."""

    by_parts: Floats
    tally: Tally


def weight_and_chance_of_parts(
    network: Network, labels: Ints, largest: int
) -> tuple[Floats, Floats]:
    """C[k, g] and P[k, g], for the sizes up to `largest`."""
    is_counted, side = network.edge_sizes <= largest, largest + 1
    cells = (network.edge_sizes * side + patterns(network.edges, labels)[:, 0])[is_counted]
    weights = np.bincount(cells, network.edges.weights[is_counted], side**2).reshape(side, side)
    volumes = np.bincount(labels, network.degrees)
    return weights.astype(np.float64), chance_of_parts(
        volumes[volumes > 0] / volumes.sum(), largest
    )


class GroupNumberAffinity:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._largest = min(max(network.size_counts, default=2), LARGEST_SIZE)

    def estimate(self, labels: Ints) -> Candidate:
        weights, chances = weight_and_chance_of_parts(self.network, labels, self._largest)
        expected = weights.sum(axis=1, keepdims=True) * chances
        tally = Tally.of(self.network, labels)
        gain = (
            special.rel_entr(weights, expected).sum()
            + tally.gains[tally.sizes > self._largest].sum()
        )
        rates = (weights / np.maximum(chances, 1e-300) + SHRINKAGE) * weights.any(
            axis=1, keepdims=True
        )
        evidence = gain - label_cost(self.network, labels)
        return Candidate(labels, float(gain), float(evidence), Rates(rates, tally))

    def aim(self, rates: Rates) -> Aim:
        value, targets = partial(self._log_likelihood, rates), partial(neighbouring, self.network)
        return Aim("the log-likelihood", value, targets, "nats")

    def _log_likelihood(self, rates: Rates, labels: Ints) -> float:
        """At the given rates, and but for a constant."""
        weights, chances = weight_and_chance_of_parts(self.network, labels, self._largest)
        rewards = np.log(np.maximum(rates.by_parts, SHRINKAGE))
        beta, gamma = rates.tally.estimate()
        is_large = rates.tally.sizes > self._largest
        large = Tally.of(self.network, labels).value(beta * is_large, gamma)
        return float((weights * rewards - rates.by_parts * chances).sum()) + large

    def problem(self, rates: Rates) -> GroupNumber:
        network, tally = self.network, rates.tally
        beta, gamma = tally.estimate()
        is_large = tally.sizes > self._largest
        rewards = np.zeros((len(network.size_weights), self._largest + 1))
        rewards[: self._largest + 1] = np.log(np.maximum(rates.by_parts, SHRINKAGE))
        rewards[tally.sizes[is_large], 1] = beta[is_large]
        crowding = Crowding(0.0, tally.sizes[is_large], (beta * gamma * tally.total)[is_large])
        return GroupNumber(
            network.edges,
            network.incidence,
            network.edge_sizes.astype(np.int32),
            network.degrees / (network.degrees.sum() or 1.0),
            rewards,
            rates.by_parts,
            crowding,
        )
