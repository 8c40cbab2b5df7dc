import networkx as nx
import numpy as np
import pytest

import clusterlib as cl
from tests.networks import graph, hypergraph, member_lists, random_groups


def edges_of(network):
    return {frozenset(network.nodes.index[each]) for each in member_lists(network.edges)}


@pytest.mark.parametrize("core", [2, 5, 9])
def test_the_core_of_a_graph_is_networkxs(core):
    expected = nx.k_core(nx.les_miserables_graph(), core)
    assert edges_of(cl.filtered(cl.load("les-miserables"), core=core)) == set(
        map(frozenset, expected.edges)
    )


@pytest.mark.parametrize("core", [1, 2, 3])
def test_sizes_are_filtered_first_and_then_nodes_are_peeled_with_their_edges(core):
    network = hypergraph(random_groups(np.random.default_rng(0), 100, 260, [2, 3, 4, 5]))
    kept = {edge for edge in edges_of(network) if 3 <= len(edge) <= 4}
    for _ in range(100):
        kept = {e for e in kept if all(sum(node in other for other in kept) >= core for node in e)}
    part = cl.filtered(network, min_size=3, max_size=4, core=core)
    assert edges_of(part) == kept and set(part.nodes.index) == set().union(*kept)
    assert "Filtered out" in part.report[-1]


def test_attributes_features_and_arcs_follow_their_nodes():
    papers = cl.load("papers")
    part = cl.filtered(papers, core=5)
    rows = papers.nodes.index.get_indexer(part.nodes.index)
    assert part.n_nodes < 800 and part.nodes.equals(papers.nodes.iloc[rows])
    assert (part.features.matrix != papers.features.matrix[rows]).nnz == 0
    cycle = cl.filtered(graph([(0, 1), (3, 1), (1, 2), (2, 3)], directed=True), core=2)
    assert cycle.arcs.members.tolist() == [0, 1, 1, 2, 2, 0]


def test_the_largest_component_of_the_heavy_edges_is_networkxs():
    heavy = nx.Graph(
        [(a, b) for a, b, w in nx.les_miserables_graph().edges(data="weight") if w >= 5]
    )
    expected = heavy.subgraph(max(nx.connected_components(heavy), key=len))
    part = cl.filtered(cl.load("les-miserables"), min_weight=5, largest_component=True)
    assert edges_of(part) == set(map(frozenset, expected.edges)) and part.n_nodes == len(expected)


def test_light_arcs_go_one_by_one():
    part = cl.filtered(graph([(0, 1), (1, 0), (1, 2)], [1, 3, 2], directed=True), min_weight=2)
    assert part.arcs.members.tolist() == [1, 0, 1, 2] and part.edges.weights.tolist() == [3, 2]


def test_by_attribute_values_and_ranges():
    papers = cl.load("papers")
    for filters, query in (
        ({"attribute": "field", "values": ["a", "C"]}, "field in ['A', 'C']"),
        ({"attribute": "topic", "values": [8, "2 to 4"]}, "topic in [2, 3, 4, 8]"),
    ):
        assert cl.filtered(papers, **filters).nodes.equals(papers.nodes.query(query))
    with pytest.raises(cl.InputError, match="not a number"):
        cl.filtered(papers, attribute="topic", values="few")


def test_a_subnetwork_trims_hyperedges_and_merges_what_is_left():
    part = cl.subnetwork(hypergraph([[0, 1, 2], [0, 1, 3], [0, 1, 4, 5], [3, 4]]), ["0", "1", "4"])
    assert edges_of(part) == {frozenset("01"), frozenset("014")}
    assert part.edges.weights.tolist() == [2, 1]
