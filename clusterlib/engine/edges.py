"""Edges in compressed arrays, and the views of them that kernels walk."""

from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Flags, Floats, Ints, Longs, kernel


class Edges(NamedTuple):
    """Edge `e` joins `members[offsets[e]:offsets[e + 1]]`. A loop lists its node twice."""

    offsets: Longs
    members: Ints
    weights: Floats


class Adjacency(NamedTuple):
    """Each node's neighbours. An edge stands once in each direction; loops are left out."""

    offsets: Longs
    neighbours: Ints
    weights: Floats


class Incidence(NamedTuple):
    """Each node's edges."""

    offsets: Longs
    edges: Ints


def offsets_of(sizes: Longs) -> Longs:
    return np.concatenate(([0], np.cumsum(sizes)), dtype=np.int64)


def from_pairs(pairs: Ints, weights: Floats) -> Edges:
    """Edges from an array with a row for each pair."""
    return Edges(np.arange(0, 2 * len(pairs) + 1, 2, dtype=np.int64), pairs.ravel(), weights)


def select(edges: Edges, kept: Flags) -> Edges:
    if kept.all():
        return edges
    sizes = np.diff(edges.offsets)
    members = edges.members[np.repeat(kept, sizes)]
    return Edges(offsets_of(sizes[kept]), members, edges.weights[kept])


def take(edges: Edges, chosen: Longs | Ints) -> Edges:
    """Those edges, in that order."""
    if len(edges.members) != 2 * len(edges.weights):
        return _take(edges, chosen.astype(np.int64, copy=False))
    return from_pairs(edges.members.reshape(-1, 2).take(chosen, axis=0), edges.weights[chosen])


@kernel
def _take(edges: Edges, chosen: Longs) -> Edges:
    offsets, weights = np.zeros(len(chosen) + 1, np.int64), np.empty(len(chosen))
    for place, edge in enumerate(chosen):
        offsets[place + 1] = offsets[place] + edges.offsets[edge + 1] - edges.offsets[edge]
        weights[place] = edges.weights[edge]
    members = np.empty(offsets[-1], np.int32)
    for place, edge in enumerate(chosen):
        for seat in range(offsets[place + 1] - offsets[place]):
            members[offsets[place] + seat] = edges.members[edges.offsets[edge] + seat]
    return Edges(offsets, members, weights)


@kernel
def degrees(edges: Edges, n_nodes: int) -> Floats:
    """The weight of the edges that hold each node. A loop counts twice."""
    sums = np.zeros(n_nodes)
    for edge in range(len(edges.weights)):
        for place in range(edges.offsets[edge], edges.offsets[edge + 1]):
            sums[edges.members[place]] += edges.weights[edge]
    return sums


@kernel
def adjacency(pairs: Edges, n_nodes: int) -> Adjacency:
    """Neighbour lists, for edges that all have two members."""
    ends = pairs.members
    offsets = np.zeros(n_nodes + 1, np.int64)
    for edge in range(len(pairs.weights)):
        if ends[2 * edge] != ends[2 * edge + 1]:
            offsets[ends[2 * edge] + 1] += 1
            offsets[ends[2 * edge + 1] + 1] += 1
    cursor = accumulate(offsets)
    neighbours = np.empty(offsets[-1], np.int32)
    weights = np.empty(offsets[-1])
    for end in range(len(ends)):
        node, other = ends[end], ends[end ^ 1]
        if node != other:
            neighbours[cursor[node]] = other
            weights[cursor[node]] = pairs.weights[end // 2]
            cursor[node] += 1
    return Adjacency(offsets, neighbours, weights)


@kernel
def incidence(edges: Edges, n_nodes: int) -> Incidence:
    offsets = np.zeros(n_nodes + 1, np.int64)
    for node in edges.members:
        offsets[node + 1] += 1
    cursor = accumulate(offsets)
    held = np.empty(len(edges.members), np.int32)
    for edge in range(len(edges.weights)):
        for place in range(edges.offsets[edge], edges.offsets[edge + 1]):
            node = edges.members[place]
            held[cursor[node]] = edge
            cursor[node] += 1
    return Incidence(offsets, held)


@kernel
def accumulate(counts: Longs) -> Longs:
    """Turn counts into offsets in place, and return a copy to use as write cursors."""
    cursor = np.zeros(len(counts), np.int64)
    for row in range(1, len(counts)):
        counts[row] += counts[row - 1]
        cursor[row] = counts[row]
    return cursor


@kernel
def project(edges: Edges, held: Incidence, reach: int, limit: int) -> Edges:
    """The clique projection: each pair in an edge of k members gets weight / (k - 1).

    A member is paired with the `reach` members on either side of it, as if they sat in a ring, and
    keeps its degree. So edges up to size 2 reach + 1 are exact, and larger ones cost linear time.
    Gives up once it has passed `limit` pairs.
    """
    n_nodes = len(held.offsets) - 1
    most = 0
    for edge in range(len(edges.weights)):
        size = edges.offsets[edge + 1] - edges.offsets[edge]
        most += size * min(size - 1, 2 * reach) // 2
    room = min(most, limit + n_nodes, n_nodes * (n_nodes + 1) // 2)
    ends, weights = np.empty(2 * room, np.int32), np.empty(room)
    slot = np.full(n_nodes, -1, np.int64)
    count = 0
    for node in range(n_nodes):
        first_slot = count
        for entry in range(held.offsets[node], held.offsets[node + 1]):
            edge = held.edges[entry]
            start = edges.offsets[edge]
            size = edges.offsets[edge + 1] - start
            partners = min(size - 1, 2 * reach)
            share = edges.weights[edge] / partners
            seat, beyond = 0, size  # members are in order
            while edges.members[start + seat] != node:
                middle = (seat + beyond) // 2
                seat, beyond = (
                    (middle, beyond) if edges.members[start + middle] <= node else (seat, middle)
                )
            for step in range(1, partners + 1):
                place = seat + (step if step <= reach else size - 1 - partners + step)
                other = edges.members[start + (place - size if place >= size else place)]
                if other < node:
                    continue
                if slot[other] < first_slot:
                    slot[other] = count
                    ends[2 * count], ends[2 * count + 1], weights[count] = node, other, 0.0
                    count += 1
                weights[slot[other]] += share / 2 if other == node else share  # met at both ends
        if count > limit:
            break
    offsets = np.empty(count + 1, np.int64)
    for pair in range(count + 1):
        offsets[pair] = 2 * pair
    return Edges(offsets, ends[: 2 * count], weights[:count])


@kernel
def core(edges: Edges, held: Incidence, least: int) -> Flags:
    """The nodes of the k-core: each is in `least` edges whose members are all in it too."""
    n_nodes = len(held.offsets) - 1
    counts, is_kept = np.empty(n_nodes, np.int64), np.full(n_nodes, True)
    is_gone, leaving, waiting = np.full(len(edges.weights), False), np.empty(n_nodes, np.int32), 0
    for node in range(n_nodes):
        counts[node] = held.offsets[node + 1] - held.offsets[node]
        if counts[node] < least:
            is_kept[node], leaving[waiting], waiting = False, node, waiting + 1
    while waiting:
        waiting -= 1
        node = leaving[waiting]
        for edge in held.edges[held.offsets[node] : held.offsets[node + 1]]:
            if is_gone[edge]:
                continue
            is_gone[edge] = True
            for member in edges.members[edges.offsets[edge] : edges.offsets[edge + 1]]:
                counts[member] -= 1
                if is_kept[member] and counts[member] < least:
                    is_kept[member], leaving[waiting], waiting = False, member, waiting + 1
    return is_kept
