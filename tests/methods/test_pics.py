import math
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import clusterlib as cl
from clusterlib.features import gathered
from clusterlib.methods.pics_code import Grouping, Matrices
from tests.networks import TWO_TRIANGLES, ari, as_networkx, cliques, graph, nmi


def plain_cost(links, features, nodes, columns):
    """The cost on dense matrices, block by block."""

    def universal(x):
        return 0 if x <= 1 else math.log2(x) + universal(math.log2(x))

    total = 0
    for matrix, labels in ((links, nodes), (features, columns)):
        total += universal(len(labels)) + universal(len(set(labels)))
        total -= sum(math.log2(np.mean(labels == label)) for label in labels)
        for row in set(nodes):
            for column in set(labels):
                block = matrix[nodes == row][:, labels == column]
                total += math.log2(block.size + 1)
                total -= sum(
                    n * math.log2(n / block.size) for n in (block.sum(), (~block).sum()) if n
                )
    return total


def matrices_of(network):
    return Matrices(network.links, gathered(network, []).matrix, network.is_directed)


def test_the_cost_of_two_triangles():
    features = pd.DataFrame({"node": list("012345"), "feature": list("aaabbb")})
    matrices = matrices_of(graph(TWO_TRIANGLES, features=features))
    split = Grouping(matrices, np.int32([0, 0, 0, 1, 1, 1]), np.int32([0, 1]))
    assert split.bits == pytest.approx(62.285120)
    assert Grouping.single(matrices).bits == pytest.approx(61.026161)


@pytest.mark.parametrize("directed", [False, True])
def test_the_cost_never_rises_and_equals_a_plain_recomputation(directed):
    rng, side = np.random.default_rng(0), np.arange(60) % 3
    links = rng.random((60, 60)) < np.where(side[:, None] == (side + 1) % 3, 0.5, 0.03)
    features = rng.random((60, 12)) < np.where(side[:, None] == np.arange(12) % 3, 0.8, 0.05)
    table = pd.DataFrame([(str(node), f"f{each:02}") for node, each in np.argwhere(features)])
    steps = list(cl.steps(graph(np.argwhere(links), features=table, directed=directed), "pics"))
    answers = [step for step in steps if not step.draft]
    assert all(later.objective <= earlier.objective for earlier, later in pairwise(answers))
    last = steps[-1]
    links = links if directed else links | links.T
    assert last.objective == pytest.approx(
        plain_cost(links, features, last.clusters, last.feature_labels.to_numpy())
    )
    assert last.bits.model + last.bits.data == last.objective
    assert steps[0].bits.model < last.bits.model and steps[0].bits.data > last.bits.data
    assert adjusted_rand_score(side, last.labels) == 1


def test_the_spectral_split_tells_four_equal_cliques_apart():
    assert cl.fit(graph(cliques(4, 12)), "pics").labels.tolist() == sorted([0, 1, 2, 3] * 12)


def test_the_papers_split_peels_the_dense_rows_off():
    network = graph(cliques(1, 10), n_nodes=60)
    single = Grouping.single(matrices_of(network))
    labels = single.split("nodes", 1, False, np.random.default_rng(0))
    assert labels.tolist() == [1] * 10 + [0] * 50


def test_features_tell_apart_what_links_cannot():
    network = cl.load("papers")
    result = cl.fit(network, "pics")
    topics = result.feature_labels.index.str.split("-").str[0]
    assert ari(network, result) > 0.95 > ari(network, cl.fit(network, "dcsbm"))
    assert adjusted_rand_score(topics, result.feature_labels) > 0.95


@pytest.mark.parametrize("seed", range(5))
def test_it_finds_the_conferences_from_links_alone(data, seed):
    network = cl.load(data / "football.gml")
    assert network.features is None
    assert nmi(network, cl.fit(network, "pics", seed)) >= 0.8


def part_of(network, nodes):
    """The simple graph on those rows, with their attributes."""
    part = nx.convert_node_labels_to_integers(
        as_networkx(network).subgraph(nodes), ordering="sorted"
    )
    found = graph([(one, other) for one, other in part.edges if one != other])
    return replace(found, nodes=network.nodes.iloc[nodes].set_axis(found.nodes.index))


def test_polbooks_has_a_core_and_a_periphery_on_each_side(data):
    books = cl.load(data / "polbooks.gml")
    books = part_of(books, np.flatnonzero(books.nodes["value"] != "n"))
    result = cl.fit(books, "pics", columns=["value"])
    assert books.n_nodes == 92 and result.objective <= 2938.7
    table = books.nodes.assign(degree=books.degrees).groupby(result.labels)
    for _, degrees in (
        table["degree"].mean().groupby(table["value"].agg(lambda sides: sides.mode()[0]))
    ):
        assert degrees.max() > 2 * degrees.min()


def test_the_cost_on_football_polblogs_and_cora(data):
    football, blogs, cora = (
        cl.load(data / name) for name in ("football.gml", "polblogs.gml", "cora")
    )
    football = replace(football, nodes=football.nodes.assign(same=1))
    assert cl.fit(football, "pics", columns=["same"]).objective <= 4471.6
    blogs = part_of(blogs, np.flatnonzero(blogs.components == 0))
    assert cl.fit(blogs, "pics", columns=["value"]).objective <= 139_971.4
    for seed in range(3):
        result = cl.fit(cora, "pics", seed)
        assert result.objective <= 425_026.8 and nmi(cora, result) >= 0.35


@pytest.mark.parametrize("seed", range(3))
def test_planted_groups_of_nodes_and_features_come_back(seed):
    network = cl.attributed_graph(3000, 9, 600, 6, mixing=0.2, seed=seed)
    result = cl.fit(network, "pics")
    topics = result.feature_labels.index.str.split("-").str[0]
    assert min(ari(network, result), adjusted_rand_score(topics, result.feature_labels)) >= 0.95


def test_the_known_groups_are_a_feature_only_by_choice():
    network = cl.blockmodel(300, 1500, 3, mixing=1, degree_spread=0)
    unseen, seen = (cl.fit(network, "pics", columns=each) for each in (None, ["group"]))
    assert unseen.parameters.columns == () and unseen.feature_labels.empty
    assert ari(network, unseen) < 0.05 and ari(network, seen) > 0.95
    with pytest.raises(cl.InputError, match=r"no column 'age'\. They have: group"):
        cl.fit(network, "pics", columns=["age"])
