from itertools import combinations
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import clusterlib as cl
from clusterlib.engine import block_search, blocks
from clusterlib.engine.partition import compact
from clusterlib.methods.description_length import DescriptionLength
from clusterlib.methods.tally import Tally
from tests.networks import (
    TWO_TRIANGLES,
    as_networkx,
    graph,
    known_labels,
    member_lists,
    nmi,
    random_multigraph,
)

CASES = Path(__file__).parents[1] / "files" / "cases"


def length_of(network, labels, is_corrected=True):
    return DescriptionLength(network, is_corrected).general(np.array(labels, np.int32))


def both_lengths(network, labels):
    lengths = cl.description_lengths(network, pd.Series(labels, network.nodes.index))
    return [lengths["general"], lengths["assortative"]]


def clusters_of(result):
    return [
        set(np.flatnonzero(result.clusters == each).tolist()) for each in range(result.n_clusters)
    ]


def test_description_lengths_equal_those_of_graph_tool():
    triangles = graph(TWO_TRIANGLES)
    assert both_lengths(triangles, [0, 0, 0, 1, 1, 1]) == pytest.approx([19.288369294, 19.730202])
    assert both_lengths(triangles, [0] * 6) == pytest.approx([14.457541238] * 2)
    assert both_lengths(cl.load("karate"), [0] * 34) == pytest.approx([222.890130843] * 2)
    knotted = graph([*TWO_TRIANGLES, (0, 1), (4, 4), (4, 4)])
    assert length_of(knotted, [0, 0, 0, 1, 1, 1]) == pytest.approx(22.069256819)
    assert length_of(knotted, [0, 0, 0, 1, 1, 1], is_corrected=False) == pytest.approx(21.127548695)


def test_the_conferences_have_graph_tools_length_and_newmans_gamma(data):
    network = cl.load(data / "football.gml")
    labels = known_labels(network)
    assert both_lengths(network, labels) == pytest.approx([1857.529597862, 1834.952445])
    assert Tally.of(network, labels).estimate(shrinkage=0)[1] == pytest.approx([2.3486], abs=1e-4)


def test_the_asymptotic_terms_equal_graph_tools(data):
    blogs = nx.Graph(nx.read_gml(data / "polblogs.gml", label=None))
    blogs.remove_edges_from(list(nx.selfloop_edges(blogs)))
    network = cl.load(blogs.subgraph(max(nx.connected_components(blogs), key=len)))
    assert both_lengths(network, known_labels(network)) == pytest.approx(
        [54130.507155586, 54131.101277], abs=1e-3
    )


@pytest.mark.parametrize("n_groups", [3, 14])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("is_corrected", [True, False])
def test_moves_and_merges_change_the_length_as_predicted(seed, n_groups, is_corrected):
    rng = np.random.default_rng(seed)
    length = DescriptionLength(random_multigraph(rng, 50, 170), is_corrected)
    labels, count = compact(rng.integers(n_groups, size=50, dtype=np.int32))
    state, twins = blocks.count_blocks(length.graph, labels), np.arange(count, dtype=np.int32)
    change = block_search.sweep(
        length.graph, state, length.tables, twins, np.ones(50, bool), 0.0, seed
    )
    assert change < 0 and length.general(labels) + change == pytest.approx(
        length.general(state.labels)
    )
    assert all(map(np.array_equal, state, blocks.count_blocks(length.graph, state.labels)))

    change = blocks.merge_change(state, length.tables, 0, 1)
    change += length.of_count(count - 1) - length.of_count(count)
    merged = np.maximum(state.labels - 1, 0)
    assert length.general(state.labels) + change == pytest.approx(length.general(merged))


def test_at_the_end_no_move_shortens_the_description():
    network = cl.load("les-miserables")
    result = cl.fit(network, "dcsbm")
    assert result.objective == pytest.approx(length_of(network, result.clusters))
    for node in range(network.n_nodes):
        for group in range(result.n_clusters):
            moved = result.clusters.copy()
            moved[node] = group
            assert length_of(network, compact(moved)[0]) >= result.objective - 0.05


@pytest.mark.parametrize("parameters", [{}, {"model": "assortative"}])
@pytest.mark.parametrize("seed", range(5))
def test_it_finds_the_conferences(data, parameters, seed):
    network = cl.load(data / "football.gml")
    assert nmi(network, cl.fit(network, "dcsbm", seed, **parameters)) >= 0.85


def test_karate_and_noise_are_one_group_unless_more_are_asked_for():
    for network in (cl.load("karate"), cl.load(nx.gnm_random_graph(500, 2500, seed=0))):
        assert cl.fit(network, "dcsbm").n_clusters == 1
        for groups in (1, 2, 7, 30):
            assert cl.fit(network, "dcsbm", groups=groups).n_clusters == groups


def test_the_general_model_finds_the_sides_of_a_bipartite_graph():
    network = cl.load(nx.bipartite.gnmk_random_graph(300, 200, 3000, seed=0))
    found = cl.fit(network, "dcsbm").labels
    assert found.tolist() == network.nodes["bipartite"].tolist()


@pytest.mark.parametrize("gamma", [0.5, 1, 3])
def test_the_objective_is_networkxs_modularity_and_as_high_as_its_louvain(gamma):
    network = cl.load("les-miserables")
    result, peer = cl.fit(network, "dcsbm", gamma=gamma), as_networkx(network)
    modularity = nx.community.modularity(peer, clusters_of(result), resolution=gamma)
    rival = nx.community.louvain_communities(peer, resolution=gamma, seed=0)
    assert result.objective == pytest.approx(modularity)
    assert modularity >= nx.community.modularity(peer, rival, resolution=gamma) - 1e-3


def test_a_loop_adds_two_to_the_degree():
    assert cl.fit(cl.load(CASES / "08_self_loop.csv"), "dcsbm", gamma=1).objective == pytest.approx(
        0.3671875
    )


def test_every_community_is_connected():
    network = cl.load(CASES / "20_louvain_disconnected.csv")
    for seed in range(40):
        for members in clusters_of(cl.fit(network, "dcsbm", seed, gamma=1)):
            assert nx.is_connected(as_networkx(network).subgraph(members))


def test_the_learnt_gamma_gives_the_same_clusters_when_typed_in():
    network = cl.load("papers")
    learnt = cl.fit(network, "dcsbm", model="assortative")
    assert cl.fit(network, "dcsbm", gamma=learnt.parameters.gamma).labels.equals(learnt.labels)


def test_the_projection_can_be_unweighted():
    network = cl.load("southern-women")
    peer = nx.empty_graph(network.n_nodes, nx.MultiGraph)
    for members, weight in zip(member_lists(network.edges), network.edges.weights, strict=True):
        peer.add_edges_from(combinations(members.tolist(), 2), weight=weight)
    result = cl.fit(network, "dcsbm", gamma=1, projection="unweighted")
    assert result.objective == pytest.approx(nx.community.modularity(peer, clusters_of(result)))
    assert result.objective != pytest.approx(cl.fit(network, "dcsbm", gamma=1).objective)


@pytest.mark.parametrize("structure", ["assortative", "bipartite", "core-periphery"])
def test_the_general_model_finds_each_structure_and_the_lengths_tell_which_it_is(structure):
    network = cl.blockmodel(800, 12_000, 8, structure, mixing=0.05, seed=3)
    result = cl.fit(network, "dcsbm")
    assert result.n_clusters == 8 and nmi(network, result) > 0.9
    assert (cl.description_lengths(network, result).idxmin() == "assortative") == (
        structure == "assortative"
    )


def test_without_degree_correction_the_groups_sort_by_degree():
    network = cl.blockmodel(600, 6000, 2, mixing=0.4, degree_spread=1.2)
    corrected, plain = (
        cl.fit(network, "dcsbm", groups=2, degree_correction=on) for on in (True, False)
    )
    assert nmi(network, corrected) > 0.4 and nmi(network, plain) < 0.05
    assert (
        network.degrees[plain.clusters == 1].mean()
        > 3 * network.degrees[plain.clusters == 0].mean()
    )
