"""Metropolis-Hastings sweeps for the two blockmodels.

A node is taken out before its new group is proposed, so the proposal does not depend on where it
was, and the ratio of proposals is simple. `draws` holds a row of uniform numbers for each node.
"""

import math

import numpy as np

from clusterlib.engine.blocks import Blocks, Multigraph, joining, place, tally_ties
from clusterlib.engine.counting import Tables
from clusterlib.engine.edges import Adjacency
from clusterlib.engine.kernel import Floats, Ints, int64, kernel

DRAWS = 3
AT_RANDOM = 0.5  # how many edges' worth of chance every group has of being proposed


@kernel
def sweep_general(
    graph: Multigraph, blocks: Blocks, tables: Tables, of_count: Floats, beta: float, draws: Floats
) -> None:
    """Sample exp(−β × description length). `of_count[B]` holds the terms in the number of groups.

    The proposal follows an edge to a group t, and then an edge of t. The options are the groups
    of the other nodes, and one empty group.
    """
    labels, between, volumes, sizes, _ = blocks
    room = len(sizes)
    ties, met = np.zeros(room, np.int64), np.empty(room + 1, np.int32)
    options, rates = np.empty(room, np.int32), np.empty(room)
    for node in range(len(labels)):
        home = int64(labels[node])
        linked = met[: tally_ties(graph, labels, node, ties, met)]
        place(graph, blocks, node, home, ties, linked, -1)
        n_groups, vacant = 0, home if sizes[home] == 0 else -1
        for group in range(room):
            if sizes[group]:
                options[n_groups], n_groups = group, n_groups + 1
            elif vacant < 0:
                vacant = group
        n_options = n_groups + (vacant >= 0)
        options[min(n_groups, room - 1)] = vacant if vacant >= 0 else options[room - 1]

        n_links, through = 0, -1
        for group in linked:
            n_links += ties[group]
        passed = draws[node, 0] * n_links
        for group in linked:
            through, passed = group, passed - ties[group]
            if passed < 0:
                break
        total = 0.0
        for option in range(n_options):
            edges = 0 if through < 0 else between[through, options[option]]
            total += AT_RANDOM + edges * (1 + (through == options[option]))
            rates[option] = total
        target = int64(options[np.searchsorted(rates[:n_options], draws[node, 1] * total)])

        log_odds = 0.0
        for group, sign in ((target, 1.0), (home, -1.0)):
            chance = 0.0 if n_links else 1.0
            for other in linked:
                ends = volumes[other] - ties[other] + AT_RANDOM * n_options
                edges = between[other, group] * (1 + (other == group))
                chance += ties[other] * (edges + AT_RANDOM) / ends
            length = joining(graph, blocks, tables, node, group, ties, linked)
            length += of_count[n_groups + (group == vacant)]
            log_odds -= sign * (math.log(chance) + (np.inf if length == np.inf else beta * length))
        is_accepted = math.log(1 - draws[node, 2]) < log_odds
        place(graph, blocks, node, target if is_accepted else home, ties, linked, 1)
        for group in linked:
            ties[group] = 0


@kernel
def sweep_assortative(
    pairs: Adjacency,
    volumes: Floats,
    labels: Ints,
    n_groups: int,
    crowding: float,
    beta: float,
    draws: Floats,
) -> None:
    """Sample exp(β (weight inside groups − crowding Σ v²)) over `n_groups` labels.

    Half of the proposals are a neighbour's group, and half are any.
    """
    offsets, neighbours, weights = pairs
    group_volume = np.zeros(n_groups)
    for node in range(len(labels)):
        group_volume[labels[node]] += volumes[node]
    for node in range(len(labels)):
        first, n_links, home = offsets[node], offsets[node + 1] - offsets[node], labels[node]
        if not n_links:
            continue
        target = int64(draws[node, 1] * n_groups)
        if draws[node, 0] < 0.5:
            target = int64(labels[neighbours[first + int(draws[node, 1] * n_links)]])
        group_volume[home] -= volumes[node]
        log_odds = 0.0
        for group, sign in ((target, 1.0), (int64(home), -1.0)):
            tie, met = 0.0, 0
            for entry in range(first, first + n_links):
                is_there = labels[neighbours[entry]] == group
                tie, met = tie + is_there * weights[entry], met + is_there
            value = tie - 2 * crowding * volumes[node] * group_volume[group]
            log_odds += sign * (beta * value - math.log(met / n_links + 1 / n_groups))
        if math.log(1 - draws[node, 2]) < log_odds:
            labels[node] = target
        group_volume[labels[node]] += volumes[node]
