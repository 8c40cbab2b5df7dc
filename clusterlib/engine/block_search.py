"""Greedy moves for the blockmodel: nodes to better groups, and groups to their best partners."""

import math

import numpy as np

from clusterlib.engine.blocks import Blocks, Multigraph, joining, merge_change, place, tally_ties
from clusterlib.engine.counting import Tables
from clusterlib.engine.kernel import Flags, Floats, Ints, Longs, inlined, int64, kernel

PROPOSALS = 8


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
def sweep(
    graph: Multigraph,
    blocks: Blocks,
    tables: Tables,
    twins: Ints,
    awake: Flags,
    heat: float,
    state: int,
) -> float:
    """Move each waking node to the best of a few proposed groups. Returns the change in length.

    With `heat`, a move may add about that much. A visit puts a node to sleep, and a move wakes its
    neighbours. A group's twin is always proposed. No group is emptied: that is left to merges.
    """
    (offsets, neighbours, _), labels, count = graph.pairs, blocks.labels, len(twins)
    ties, met = np.zeros(count, np.int64), np.empty(count + 1, np.int32)
    tried_by, targets = np.full(count, -1, np.int64), np.empty(PROPOSALS + 1, np.int64)
    total = 0.0
    for node in range(len(labels)):
        if not awake[node]:
            continue
        home, n_targets, awake[node] = int64(labels[node]), 0, False
        tried_by[home] = node
        for turn in range(min(count, PROPOSALS + 1) if blocks.sizes[home] > 1 else 0):
            target = int64(turn if count <= PROPOSALS + 1 else twins[home])
            if count > PROPOSALS + 1 and turn < PROPOSALS:
                state, target = _propose(offsets, neighbours, labels, count, node, turn, state)
            if tried_by[target] != node:
                tried_by[target], targets[n_targets], n_targets = node, target, n_targets + 1
        if not n_targets:
            continue
        linked = met[: tally_ties(graph, labels, node, ties, met)]
        place(graph, blocks, node, home, ties, linked, -1)
        staying = joining(graph, blocks, tables, node, home, ties, linked)
        state, luck = _draw(state, 1 << 30)
        best, least = (
            home,
            staying - 1e-7 - (heat * math.log((luck + 1) / (1 << 30)) if heat else 0.0),
        )
        for target in targets[:n_targets]:
            length = joining(graph, blocks, tables, node, target, ties, linked)
            if length < least:
                best, least = target, length
        place(graph, blocks, node, best, ties, linked, 1)
        if best != home:
            total += least - staying
            for entry in range(offsets[node], offsets[node + 1]):
                awake[neighbours[entry]] = True
        for group in linked:
            ties[group] = 0
    return total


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
