"""Louvain's moves for the All-or-Nothing objective. On a graph that is modularity.

It maximises J = (weight of the edges inside one cluster) - Σ_clusters crowding(volume), where
crowding(v) = Σ_k strength_k v^k and the volumes of all nodes add up to 1.
"""

import math
from typing import NamedTuple

import numpy as np

from clusterlib.engine.edges import Adjacency, Edges, Incidence, incidence
from clusterlib.engine.kernel import Floats, Ints, Longs, inlined, int64, kernel, uint32, uint64
from clusterlib.engine.partition import collapse_edges, collapse_pairs, connected_pieces

WAKING_SIZE = 8  # a move wakes the members of edges up to this size; a later pass meets the rest
ROUNDING = 1e-10  # a gain this small, relative to its terms, is no gain


class Level(NamedTuple):
    """A network as Louvain sees it. Pairs are kept apart because they are quicker to walk."""

    pairs: Adjacency
    groups: Edges
    groups_of: Incidence
    volumes: Floats


class Crowding(NamedTuple):
    """The terms of crowding(v): the strength for pairs, then those of the larger sizes."""

    pair_strength: float
    sizes: Longs
    strengths: Floats


def make_level(pairs: Adjacency, volumes: Floats, groups: Edges | None = None) -> Level:
    groups = groups or Edges(np.zeros(1, np.int64), np.empty(0, np.int32), np.empty(0))
    return Level(pairs, groups, incidence(groups, len(volumes)), volumes)


class AllOrNothing(NamedTuple):
    """A problem for Louvain. `edges` are those of the network, which hold its clusters together."""

    level: Level
    crowding: Crowding
    edges: Edges

    @property
    def weight(self) -> float:
        return float(self.level.pairs.weights.sum() / 2 + self.level.groups.weights.sum())

    def move(self, labels: Ints, order: Ints, visits: int) -> float:
        # A member of no whole hyperedge would always rather be alone, which leaves a dust.
        may_leave = len(self.edges.members) == 2 * len(self.edges.weights)
        return _move_nodes(self.level, self.crowding, labels, order, may_leave, visits)

    def part(self, labels: Ints) -> tuple[Ints, float]:
        pieces = connected_pieces(self.edges, labels)
        if pieces.max() == labels.max():
            return pieces, 0.0
        return pieces, self._crowding_of(labels) - self._crowding_of(pieces)

    def _crowding_of(self, labels: Ints) -> float:
        volumes = np.bincount(labels, self.level.volumes)
        pair_strength, sizes, strengths = self.crowding
        return float(
            pair_strength * (volumes**2).sum() + (strengths * volumes[:, None] ** sizes).sum()
        )

    def collapse(self, labels: Ints, count: int) -> "AllOrNothing":
        pairs, groups, _, volumes = self.level
        level = make_level(
            collapse_pairs(pairs, labels, count),
            np.bincount(labels, volumes, count).astype(np.float64, copy=False),
            collapse_edges(groups, labels, count)[0],
        )
        return self._replace(level=level)


@kernel
def _move_nodes(
    level: Level, crowding: Crowding, labels: Ints, order: Ints, may_leave: bool, visits: int
) -> float:
    """Go round the nodes, moving each that is awake to its best cluster and waking its neighbours.

    Unlike a queue, going round in order reads memory in order. Changes `labels`, and returns
    the gain in J.
    """
    (offsets, neighbours, pair_weights), groups, groups_of, volumes = level
    n_nodes = len(labels)
    cluster_volume, cluster_size = np.zeros(n_nodes), np.zeros(n_nodes, np.int32)
    for node in range(n_nodes):
        cluster_volume[labels[node]] += volumes[node]
        cluster_size[labels[node]] += 1
    moments = _label_moments(groups, labels)
    ties, met = np.zeros(n_nodes), np.empty(n_nodes + len(groups.weights), np.uint32)
    awake = np.full(n_nodes, True)
    turn, idle, vacant, total_gain = -1, 0, 0, 0.0
    pair_strength, has_larger = crowding.pair_strength, len(crowding.sizes) > 0

    def joining_cost(before: float, volume: float) -> float:
        """crowding(before + volume) − crowding(before)."""
        cost = pair_strength * volume * (2 * before + volume)
        return cost + larger_sizes_cost(crowding, before, volume) if has_larger else cost

    while idle < n_nodes and visits:
        turn = turn + 1 if turn + 1 < n_nodes else 0
        node, idle = uint32(order[turn]), idle + 1
        if not awake[node]:
            continue
        awake[node], visits = False, visits - 1
        home, volume = int64(labels[node]), volumes[node]
        first, last = uint64(offsets[node]), uint64(offsets[node + 1])

        # Gathering first lets the reads overlap.
        for entry in range(first, last):
            met[entry - first] = labels[uint32(neighbours[entry])]
        for entry in range(first, last):
            ties[met[entry - first]] += pair_weights[entry]
        n_met = int64(last - first)
        for held in range(groups_of.offsets[node], groups_of.offsets[node + 1]):
            group = groups_of.edges[held]
            others = groups.offsets[group + 1] - groups.offsets[group] - 1
            total, squares = moments[group, 0] - home, moments[group, 1] - home * home
            shared = int64(total / others)
            if shared * others == total and shared * total == squares:  # no variance
                met[n_met] = shared
                n_met += 1
                ties[shared] += groups.weights[group]

        rest = max(cluster_volume[home] - volume, 0.0) if cluster_size[home] > 1 else 0.0
        cost = joining_cost(rest, volume)
        staying = ties[home] - cost
        best, best_value = home, staying + ROUNDING * (ties[home] + cost)
        ties[home] = 0.0
        for place in range(uint64(n_met)):
            cluster = met[place]
            tie, ties[cluster] = ties[cluster], 0.0
            if tie > max(best_value, 0.0):
                value = tie - joining_cost(cluster_volume[cluster], volume)
                if value > best_value:
                    best, best_value = int64(cluster), value
        if may_leave and best_value < 0 and cluster_size[home] > 1:
            alone = -joining_cost(0.0, volume)
            if alone > best_value:
                while cluster_size[vacant]:
                    vacant = (vacant + 1) % n_nodes
                best, best_value = vacant, alone
        if best == home:
            continue

        total_gain += best_value - staying
        labels[node], idle = best, 0
        cluster_volume[home], cluster_volume[best] = rest, cluster_volume[best] + volume
        cluster_size[home] -= 1
        cluster_size[best] += 1
        for entry in range(first, last):
            awake[uint32(neighbours[entry])] |= met[entry - first] != best
        for held in range(groups_of.offsets[node], groups_of.offsets[node + 1]):
            group = groups_of.edges[held]
            moments[group, 0] += best - home
            moments[group, 1] += best * best - home * home
            if groups.offsets[group + 1] - groups.offsets[group] <= WAKING_SIZE:
                for place in range(groups.offsets[group], groups.offsets[group + 1]):
                    awake[groups.members[place]] |= labels[groups.members[place]] != best
    return total_gain


@kernel
def _label_moments(groups: Edges, labels: Ints) -> Longs:
    """Each hyperedge's sum of labels and of their squares.

    They tell in constant time whether all members but one share a cluster, however large it is.
    """
    moments = np.zeros((len(groups.weights), 2), np.int64)
    for group in range(len(groups.weights)):
        for place in range(groups.offsets[group], groups.offsets[group + 1]):
            label = int64(labels[groups.members[place]])
            moments[group, 0] += label
            moments[group, 1] += label * label
    return moments


@inlined
def larger_sizes_cost(crowding: Crowding, before: float, volume: float) -> float:
    """What the sizes above 2 add to the crowding of a cluster that grows by `volume`."""
    cost, after = 0.0, before + volume
    size, power_before, power_after = 2, before * before, after * after
    for term in range(len(crowding.sizes)):
        gap, size = crowding.sizes[term] - size, crowding.sizes[term]
        power_before *= before if gap == 1 else math.pow(before, float(gap))
        power_after *= after if gap == 1 else math.pow(after, float(gap))
        cost += crowding.strengths[term] * (power_after - power_before)
    return cost
