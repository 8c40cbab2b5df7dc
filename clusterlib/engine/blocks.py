"""The state of a degree-corrected blockmodel, and moves that shorten its description.

A move changes only these terms of the description length, in which ln n_r! cancels:

    Σ_r [ln e_r! + ln q(e_r, n_r) − Σ_k ln h_rk! − m_rr ln 2] − Σ_{r ≤ s} ln m_rs!
"""

import math
from typing import NamedTuple

import numpy as np

from clusterlib.engine.counting import Tables, log_factorial, quick_log_partitions
from clusterlib.engine.edges import Adjacency
from clusterlib.engine.kernel import Floats, Ints, Longs, inlined, int64, kernel, uint32

PROPOSALS = 8
LOG_2 = math.log(2)


class Multigraph(NamedTuple):
    """A graph whose weights count parallel edges. Nodes of one degree share a degree class."""

    pairs: Adjacency
    loops: Longs
    degrees: Longs
    degree_classes: Ints


class Blocks(NamedTuple):
    """`between` holds m_rs, `volumes` e_r, `sizes` n_r and `histograms` h_rk."""

    labels: Ints
    between: Longs
    volumes: Longs
    sizes: Longs
    histograms: Ints


def count_blocks(graph: Multigraph, labels: Ints) -> Blocks:
    count = int(labels.max()) + 1
    blocks = Blocks(
        labels.copy(),
        np.zeros((count, count), np.int64),
        np.zeros(count, np.int64),
        np.zeros(count, np.int64),
        np.zeros((count, int(graph.degree_classes.max()) + 1), np.int32),
    )
    _fill(graph, blocks)
    return blocks


@kernel
def _fill(graph: Multigraph, blocks: Blocks) -> None:
    labels, between, volumes, sizes, histograms = blocks
    offsets, neighbours, weights = graph.pairs
    for node in range(len(labels)):
        group = labels[node]
        between[group, group] += graph.loops[node]
        volumes[group] += graph.degrees[node]
        sizes[group] += 1
        histograms[group, graph.degree_classes[node]] += 1
        for entry in range(offsets[node], offsets[node + 1]):
            other = labels[neighbours[entry]]
            between[group, other] += int(weights[entry]) * (
                (other != group) | (neighbours[entry] < node)
            )


@inlined
def _draw(state: int, limit: int) -> tuple[int, int]:
    """The next state of a linear congruential generator, and a number below `limit` from it."""
    state = state * 6364136223846793005 + 1442695040888963407
    return state, ((state >> 32) & 0xFFFFFFFF) * limit >> 32


@inlined
def _propose(
    offsets: Longs, neighbours: Ints, labels: Ints, count: int, node: int, turn: int, state: int
) -> tuple[int, int]:
    """The group of a neighbour, of a neighbour's neighbour, or any group, by turns.

    Two steps reach the groups that link as the node does, whether or not they link to it.
    """
    if turn == 0 or offsets[node] == offsets[node + 1]:
        return _draw(state, count)
    walker = int64(node)
    for _ in range(1 + turn % 2):
        state, pick = _draw(state, offsets[walker + 1] - offsets[walker])
        walker = int64(neighbours[offsets[walker] + pick])
    return state, int64(labels[walker])


@kernel
def _group_length(tables: Tables, volume: int, size: int) -> float:
    ways = quick_log_partitions(tables.small_partitions, tables.curves, volume, size)
    return log_factorial(tables.factorials, volume) + ways


@inlined
def _shift(factorials: Floats, count: int, change: int) -> float:
    """The change in −ln count!"""
    return log_factorial(factorials, count) - log_factorial(factorials, count + change)


@kernel
def sweep(graph: Multigraph, blocks: Blocks, tables: Tables, twins: Ints, state: int) -> float:
    """Move each node to the best of a few proposed groups, and return the change in length.

    A group's twin is always proposed. No group is emptied: that is left to merges.
    """
    (offsets, neighbours, weights), loops, degrees, degree_classes = graph
    labels, between, volumes, sizes, histograms = blocks
    factorials, count = tables.factorials, len(sizes)
    ties, met = np.zeros(count, np.int64), np.empty(count + 1, np.uint32)
    tried_by, lengths = np.full(count, -1, np.int64), np.empty(count)
    for group in range(count):
        lengths[group] = _group_length(tables, volumes[group], sizes[group])
    total = 0.0
    for node in range(len(labels)):
        home, degree, kind = int64(labels[node]), degrees[node], degree_classes[node]
        if sizes[home] == 1:
            continue
        n_met = 0
        for entry in range(offsets[node], offsets[node + 1]):
            group = uint32(labels[uint32(neighbours[entry])])
            met[n_met] = group
            n_met += ties[group] == 0
            ties[group] += int(weights[entry])

        inner, left = (
            ties[home] + loops[node],
            _group_length(tables, volumes[home] - degree, sizes[home] - 1),
        )
        leaving = left - lengths[home] + math.log(histograms[home, kind]) + inner * LOG_2
        leaving += _shift(factorials, between[home, home], -inner)
        for place in range(n_met):
            if met[place] != home:
                leaving += _shift(factorials, between[home, met[place]], -ties[met[place]])

        best, best_change, best_length, tried_by[home] = home, -1e-7, 0.0, node
        for turn in range(min(count, PROPOSALS + 1)):
            target = int64(turn if count <= PROPOSALS + 1 else twins[home])
            if count > PROPOSALS + 1 and turn < PROPOSALS:
                state, target = _propose(offsets, neighbours, labels, count, node, turn, state)
            if tried_by[target] == node:
                continue
            tried_by[target] = node
            joined = ties[target] + loops[node]
            length = _group_length(tables, volumes[target] + degree, sizes[target] + 1)
            change = leaving + length - lengths[target] - math.log(histograms[target, kind] + 1)
            change += _shift(factorials, between[target, target], joined) - joined * LOG_2
            change += _shift(factorials, between[home, target] - ties[target], ties[home])
            for place in range(n_met):
                if met[place] != home and met[place] != target:
                    change += _shift(factorials, between[target, met[place]], ties[met[place]])
            if change < best_change:
                best, best_change, best_length = target, change, length

        for place in range(n_met):
            other = int64(met[place])
            if best != home:
                _add_between(between, home, other, -ties[other])
                _add_between(between, best, other, ties[other])
            ties[other] = 0
        if best != home:
            labels[node], lengths[home], lengths[best] = best, left, best_length
            for side, sign in ((home, -1), (best, 1)):
                between[side, side] += sign * loops[node]
                volumes[side] += sign * degree
                sizes[side] += sign
                histograms[side, kind] += sign
            total += best_change
    return total


@inlined
def _add_between(between: Longs, one: int, other: int, change: int) -> None:
    between[one, other] += change
    between[other, one] = between[one, other]


@kernel
def merge_change(blocks: Blocks, tables: Tables, one: int, other: int) -> float:
    """The change in length if two groups were one, but for the terms in the number of groups."""
    _, between, volumes, sizes, histograms = blocks
    factorials, across = tables.factorials, between[one, other]
    change = _group_length(tables, volumes[one] + volumes[other], sizes[one] + sizes[other])
    change -= _group_length(tables, volumes[one], sizes[one])
    change -= _group_length(tables, volumes[other], sizes[other])
    change += _shift(factorials, between[one, one], between[other, other] + across) - across * LOG_2
    change += log_factorial(factorials, between[other, other]) + log_factorial(factorials, across)
    for third in range(len(sizes)):
        theirs = between[other, third]
        if theirs and third != one and third != other:
            change += _shift(factorials, between[one, third], theirs)
            change += log_factorial(factorials, theirs)
    for kind in range(histograms.shape[1]):
        if histograms[other, kind]:
            change += _shift(factorials, histograms[one, kind], histograms[other, kind])
            change += log_factorial(factorials, histograms[other, kind])
    return change


@kernel
def best_partners(
    graph: Multigraph, blocks: Blocks, tables: Tables, twins: Ints, members: Ints, state: int
) -> tuple[Ints, Floats]:
    """Each group's cheapest merge among its twin and those proposed for a row of its `members`."""
    (offsets, neighbours, _), labels, count = graph.pairs, blocks.labels, len(twins)
    partners, changes = twins.copy(), np.full(count, np.inf)
    tried_by, proposals = np.full(count, -1, np.int64), members.shape[1]
    for group in range(count):
        tried_by[group] = group
        for turn in range(min(count, proposals + 1)):
            other = int64(turn if count <= proposals + 1 else twins[group])
            if count > proposals + 1 and turn < proposals:
                node = members[group, turn]
                state, other = _propose(offsets, neighbours, labels, count, node, turn % 4, state)
            if tried_by[other] != group:
                tried_by[other] = group
                change = merge_change(blocks, tables, group, other)
                if change < changes[group]:
                    partners[group], changes[group] = other, change
    return partners, changes
