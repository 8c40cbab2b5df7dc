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
