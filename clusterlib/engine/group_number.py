"""Louvain's moves for the group-number objective, where an edge counts by the clusters it touches.

It maximises Q = Σ_e w_e ln W[k_e, g_e] − Σ_{k, g} W[k, g] P[k, g], where an edge of size k touches
g clusters, and P[k, g] is the chance that k nodes drawn by degree do. P is the product over
clusters of 1 + y (exp(v x) − 1), read at x^k y^g / k!, so a move replaces two of its factors.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from clusterlib.engine.all_or_nothing import ROUNDING, Crowding, larger_sizes_cost
from clusterlib.engine.edges import Edges, Incidence, incidence
from clusterlib.engine.kernel import Floats, Ints, kernel
from clusterlib.engine.partition import collapse_edges

# Dividing a factor out loses about (k / 2)^k in precision, so larger edges are whole or split.
LARGEST_SIZE = 12
LARGEST_COUNTED = 25
CANDIDATE_WORK = 8000  # a node tries this many clusters over the cube of the largest size
MOST_SWEEPS = 30
BINOMIALS = special.comb(*np.ogrid[: LARGEST_COUNTED + 1, : LARGEST_COUNTED + 1])


@kernel
def chance_of_parts(volumes: Floats, largest: int) -> Floats:
    """P[k, g] for sizes up to `largest`. Every term is positive, so nothing cancels."""
    chances = np.zeros((largest + 1, largest + 1))
    chances[0, 0] = 1.0
    for volume in volumes:
        _multiply(chances, volume)
    return chances


@kernel
def _multiply(chances: Floats, volume: float) -> None:
    for size in range(len(chances) - 1, 0, -1):
        _add_terms(chances, size, volume, 1.0)


@kernel
def _resize(chances: Floats, before: float, after: float, result: Floats) -> None:
    """Write the chances with one cluster's volume changed."""
    for size in range(len(chances)):
        for parts in range(size + 1):
            result[size, parts] = chances[size, parts]
        _add_terms(result, size, before, -1.0)
    _multiply(result, after)


@kernel
def _add_terms(chances: Floats, size: int, volume: float, power: float) -> None:
    """The ways in which some of the draws fall in this cluster, and the others in fewer parts."""
    for inside in range(1, size + 1):
        power *= volume
        ways = BINOMIALS[size, inside] * power
        for parts in range(size - inside + 1):
            chances[size, parts + 1] += ways * chances[size - inside, parts]


class GroupNumber(NamedTuple):
    """A problem for Louvain.

    Attributes:
        kinds: For each edge, its row of `rewards`, which keeps its size through a collapse.
        rewards: ln W by kind and number of parts. The last column stands for all that follow.
        rates: W, for the sizes up to `LARGEST_SIZE`.
        crowding: The All-or-Nothing terms of the larger sizes.
    """

    edges: Edges
    edges_of: Incidence
    kinds: Ints
    volumes: Floats
    rewards: Floats
    rates: Floats
    crowding: Crowding

    @property
    def weight(self) -> float:
        return float(self.edges.weights.sum())

    def move(self, labels: Ints, order: Ints, visits: int) -> float:
        total = 0.0
        for _ in range(MOST_SWEEPS):
            # Each sweep starts from a fresh product, so that rounding errors do not build up.
            volumes = np.bincount(labels, self.volumes, len(labels)).astype(np.float64)
            chances = chance_of_parts(volumes[volumes > 0], len(self.rates) - 1)
            gain = _sweep(self, labels, order[:visits], volumes, chances)
            total, visits = total + gain, visits - len(order)
            if gain <= 1e-5 * self.weight or visits <= 0:
                break
        return total

    def part(self, labels: Ints) -> tuple[Ints, float]:
        return labels, 0.0  # with rates of any shape, parting can cost

    def collapse(self, labels: Ints, count: int) -> "GroupNumber":
        edges, sources = collapse_edges(self.edges, labels, count)
        volumes = np.bincount(labels, self.volumes, count).astype(np.float64)
        return self._replace(
            edges=edges,
            edges_of=incidence(edges, count),
            kinds=self.kinds[sources],
            volumes=volumes,
        )


@kernel
def _expected(rates: Floats, chances: Floats) -> float:
    total = 0.0
    for size in range(2, len(rates)):
        for parts in range(1, size + 1):
            total += rates[size, parts] * chances[size, parts]
    return total


@kernel
def _sweep(
    problem: GroupNumber, labels: Ints, order: Ints, cluster_volume: Floats, chances: Floats
) -> float:
    """Move each node to the best of the clusters that it has the strongest ties to."""
    (offsets, members, weights), edges_of, kinds, volumes, rewards, rates, crowding = problem
    n_nodes, last_part = len(labels), rewards.shape[1] - 1
    ties, met_by, met = np.zeros(n_nodes), np.full(n_nodes, -1), np.empty(n_nodes, np.int32)
    seen_in, seen, stamp = np.full(n_nodes, -1), np.empty(n_nodes, np.int32), 0
    without, trial = np.zeros_like(chances), np.zeros_like(chances)
    total_gain = 0.0
    for node in order:
        home, volume, n_met = labels[node], volumes[node], 0
        met_by[home], ties[home] = node, 0.0
        for edge in edges_of.edges[edges_of.offsets[node] : edges_of.offsets[node + 1]]:
            parts, stamp = 0, stamp + 1
            for member in members[offsets[edge] : offsets[edge + 1]]:
                if member != node and seen_in[labels[member]] != stamp:
                    seen_in[labels[member]], seen[parts], parts = stamp, labels[member], parts + 1
            if parts >= last_part:
                continue
            tie = weights[edge] * (rewards[kinds[edge], parts] - rewards[kinds[edge], parts + 1])
            for cluster in seen[:parts]:
                if met_by[cluster] != node:
                    met_by[cluster], ties[cluster], met[n_met], n_met = (
                        node,
                        0.0,
                        cluster,
                        n_met + 1,
                    )
                ties[cluster] += tie
        if not n_met:
            continue

        rest, expected = max(cluster_volume[home] - volume, 0.0), _expected(rates, chances)
        _resize(chances, cluster_volume[home], rest, without)
        staying = ties[home] - larger_sizes_cost(crowding, rest, volume) - expected
        best, best_value = home, staying + ROUNDING * expected
        for rank in range(min(n_met, CANDIDATE_WORK // (len(rates) - 1) ** 3)):
            for place in range(rank + 1, n_met):  # bring the next strongest to the front
                if ties[met[place]] > ties[met[rank]]:
                    met[place], met[rank] = met[rank], met[place]
            cluster = met[rank]
            _resize(without, cluster_volume[cluster], cluster_volume[cluster] + volume, trial)
            cost = larger_sizes_cost(crowding, cluster_volume[cluster], volume) + _expected(
                rates, trial
            )
            if ties[cluster] - cost > best_value:
                best, best_value = cluster, ties[cluster] - cost
        if best != home:
            _resize(without, cluster_volume[best], cluster_volume[best] + volume, chances)
            cluster_volume[home], cluster_volume[best] = rest, cluster_volume[best] + volume
            labels[node], total_gain = best, total_gain + best_value - staying
    return total_gain
