import networkx as nx
import numpy as np
import pytest
from scipy import stats

import clusterlib as cl


def as_networkx(network):
    return nx.Graph(network.edges.members.reshape(-1, 2).tolist())


@pytest.mark.parametrize(("cliques", "size"), [(3, 2), (5, 3), (8, 5)])
def test_each_clique_is_tied_to_the_next(cliques, size):
    ring = cl.ring_of_cliques(cliques, size)
    graph, groups = as_networkx(ring), ring.nodes["group"].to_numpy()
    parts = [set(np.flatnonzero(groups == each).tolist()) for each in np.unique(groups)]
    assert all(nx.density(graph.subgraph(part)) == 1 and len(part) == size for part in parts)
    assert nx.is_isomorphic(nx.quotient_graph(graph, parts), nx.cycle_graph(cliques))
    assert ring.n_edges == cliques * (size * (size - 1) // 2 + 1)


def test_a_random_graph_is_simple_with_poisson_degrees_and_no_groups():
    graph = cl.random_graph(5000, 15_000, seed=1)
    assert as_networkx(graph).number_of_edges() == 15_000 == graph.edges.weights.sum()
    assert graph.known_groups is None and graph.nodes.columns.empty
    shares = np.bincount(graph.degrees.astype(int)) / 5000
    assert shares == pytest.approx(stats.poisson.pmf(np.arange(len(shares)), 6), abs=0.015)


@pytest.mark.parametrize("ties", [1, 3])
def test_whiskers_hang_from_the_core_by_their_ties(ties):
    network = cl.core_with_whiskers(2000, 6, ties=ties, seed=2)
    graph, groups = as_networkx(network), network.nodes["group"].to_numpy()
    graph.remove_nodes_from(np.flatnonzero(groups == "core").tolist())
    whiskers = sorted(nx.connected_components(graph), key=len)
    assert [len(each) for each in whiskers] == [4, 6, 8, 11, 14, 20]
    assert all(len(set(groups[list(each)])) == 1 for each in whiskers)
    assert {nx.cut_size(as_networkx(network), each) for each in whiskers} == {ties}
    assert nx.is_connected(as_networkx(network)) and network.edges.weights.max() == 1


@pytest.mark.parametrize(
    ("generator", "arguments", "named"),
    [
        (cl.ring_of_cliques, (2, 5), "cliques"),
        (cl.ring_of_cliques, (5, 1.5), "size"),
        (cl.random_graph, (10, 46), "edges"),
        (cl.core_with_whiskers, (100, 0), "whiskers"),
        (cl.core_with_whiskers, ("many", 3), "core"),
    ],
)
def test_a_bad_argument_is_named(generator, arguments, named):
    with pytest.raises(cl.InputError, match=named):
        generator(*arguments)
