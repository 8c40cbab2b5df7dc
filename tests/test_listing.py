from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clusterlib as cl
from clusterlib import network as network_module
from clusterlib.engine import edges
from tests.networks import graph, hypergraph, member_lists, random_groups

GROUPS = st.lists(st.lists(st.integers(0, 11), min_size=1, max_size=6), min_size=1, max_size=20)


def weight_of_each(network):
    members = (tuple(each.tolist()) for each in member_lists(network.edges))
    return dict(zip(members, network.edges.weights.tolist(), strict=True))


@given(GROUPS)
def test_hyperedges_are_sets_and_repeats_add_up(groups):
    expected = Counter(tuple(sorted(set(group))) for group in groups if len(set(group)) > 1)
    assert weight_of_each(hypergraph(groups)) == expected


@given(GROUPS, st.randoms(use_true_random=False))
def test_the_order_of_rows_changes_no_bit(groups, random):
    rows = [(group, random.uniform(0.1, 9)) for group in groups * 3]
    shuffled = [(random.sample(group, len(group)), weight) for group, weight in rows]
    random.shuffle(shuffled)
    one, other = (hypergraph(*zip(*each, strict=True)) for each in (rows, shuffled))
    assert all(map(np.array_equal, one.edges, other.edges))


def test_wide_hyperedges_that_differ_only_at_the_end_stay_apart():
    start = list(range(60))
    assert list(
        weight_of_each(hypergraph([[*start, 70], [*start, 61], [*start, 70]])).values()
    ) == [1, 2]


@given(GROUPS)
def test_the_projection_shares_each_weight_among_the_pairs(groups):
    network = hypergraph(groups)
    expected = Counter()
    for members, weight in weight_of_each(network).items():
        for pair in combinations(members, 2):
            expected[pair] += weight / (len(members) - 1)
    assert weight_of_each(network.graph) == pytest.approx(expected)


def test_a_thinned_projection_keeps_the_degrees():
    network = hypergraph(random_groups(np.random.default_rng(0), 200, 30, [3, 8, 9, 50]))
    held = edges.incidence(network.edges, network.n_nodes)
    thinned = edges.project(network.edges, held, 3, 10**6)
    assert len(thinned.weights) <= 3 * len(network.edges.members)
    assert edges.degrees(thinned, network.n_nodes) == pytest.approx(network.degrees)


@pytest.mark.parametrize("groups", [[range(30)], [range(i, i + 10) for i in range(0, 90, 10)]])
def test_too_large_a_projection_is_refused(monkeypatch, groups):
    monkeypatch.setattr(network_module, "MAX_PROJECTED_PAIRS", 100)
    with pytest.raises(cl.InputError, match="HMLL takes the hyperedges"):
        cl.fit(hypergraph(groups), "dcsbm")


def test_edges_listed_both_ways_count_once_but_repeats_add_up():
    assert weight_of_each(graph([(0, 1), (1, 0), (2, 1), (1, 2)])) == {(0, 1): 1, (1, 2): 1}
    assert weight_of_each(graph([(0, 1), (0, 1), (2, 1), (1, 2)])) == {(0, 1): 2, (1, 2): 2}


def test_a_directed_graph_keeps_its_arcs_beside_the_undirected_view():
    network = graph([(0, 1), (1, 0), (0, 1), (1, 2)], directed=True)
    assert network.n_edges == 3
    assert weight_of_each(network) == {(0, 1): 3, (1, 2): 1}
