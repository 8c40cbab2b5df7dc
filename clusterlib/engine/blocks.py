"""The state of a degree-corrected blockmodel, and how moves change its description.

A move changes only these terms of the description length, in which ln n_r! cancels:

    Σ_r [ln e_r! + ln q(e_r, n_r) − Σ_k ln h_rk! − m_rr ln 2] − Σ_{r ≤ s} ln m_rs!

Without degree correction, e_r ln n_r − ln n_r! stands for the first three.
"""

import math
from typing import NamedTuple

import numpy as np

from clusterlib.engine.counting import Tables, log_factorial, quick_log_partitions
from clusterlib.engine.edges import Adjacency
from clusterlib.engine.kernel import Floats, Ints, Longs, inlined, kernel, uint32, uint64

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


def count_blocks(graph: Multigraph, labels: Ints, spare: int = 0) -> Blocks:
    """With room for `spare` more groups."""
    count = int(labels.max()) + 1 + spare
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
def _group_length(tables: Tables, volume: int, size: int) -> float:
    if not tables.is_corrected:
        return volume * math.log(max(size, 1))
    ways = quick_log_partitions(tables.small_partitions, tables.curves, volume, size)
    return log_factorial(tables.factorials, volume) + ways


@inlined
def _shift(factorials: Floats, count: int, change: int) -> float:
    """The change in −ln count!"""
    return log_factorial(factorials, count) - log_factorial(factorials, count + change)


@inlined
def tally_ties(graph: Multigraph, labels: Ints, node: int, ties: Longs, met: Ints) -> int:
    """Add a node's edges to `ties` by group, list those groups in `met`, and count them."""
    offsets, neighbours, weights = graph.pairs
    n_met = 0
    for entry in range(uint64(offsets[node]), uint64(offsets[node + 1])):
        group = uint32(labels[uint32(neighbours[entry])])
        met[n_met] = group
        n_met += ties[group] == 0
        ties[group] += int(weights[entry])
    return n_met


@inlined
def place(
    graph: Multigraph, blocks: Blocks, node: int, group: int, ties: Longs, linked: Ints, sign: int
) -> None:
    """Put a node in a group, or with a `sign` of −1 take it out."""
    labels, between, volumes, sizes, histograms = blocks
    for index in range(len(linked)):
        other = uint32(linked[index])
        between[group, other] += sign * ties[other]
        between[other, group] = between[group, other]
    between[group, group] += sign * graph.loops[node]
    volumes[group] += sign * graph.degrees[node]
    sizes[group] += sign
    histograms[group, graph.degree_classes[node]] += sign
    labels[node] = group


@inlined
def joining(
    graph: Multigraph,
    blocks: Blocks,
    tables: Tables,
    node: int,
    group: int,
    ties: Longs,
    linked: Ints,
) -> float:
    """The change in length if a node that has been taken out joined a group."""
    _, between, volumes, sizes, histograms = blocks
    inner = ties[group] + graph.loops[node]
    change = _group_length(tables, volumes[group] + graph.degrees[node], sizes[group] + 1)
    change -= _group_length(tables, volumes[group], sizes[group])
    change -= math.log(histograms[group, graph.degree_classes[node]] + 1) + inner * LOG_2
    change += _shift(tables.factorials, between[group, group], inner)
    for index in range(len(linked)):
        other = uint32(linked[index])
        if other != group:
            change += _shift(tables.factorials, between[group, other], ties[other])
    return change


@inlined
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
