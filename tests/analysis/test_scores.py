import networkx as nx
import numpy as np
import pandas as pd
import pytest

import clusterlib as cl
from clusterlib import InputError, fit, load
from clusterlib.analysis.clusters import cluster_table, set_scores
from clusterlib.analysis.profiles import profile
from clusterlib.analysis.scores import SCORES
from tests.networks import TWO_TRIANGLES, as_networkx, graph, hypergraph


def weighted_with_loops(seed, n_nodes=30):
    rng = np.random.default_rng(seed)
    ring = [(node, (node + 1) % n_nodes) for node in range(n_nodes)]
    pairs = [*ring, (0, 0), (7, 7), *rng.integers(n_nodes, size=(50, 2))]
    return graph(pairs, rng.integers(1, 9, len(pairs)) / 4)


def by_networkx(whole, nodes):
    size, total, rest = len(nodes), whole.size("weight"), set(whole) - set(nodes)
    inner, cut = whole.subgraph(nodes).size("weight"), nx.cut_size(whole, nodes, weight="weight")
    volume = nx.volume(whole, nodes, "weight")
    odf = np.array(
        [nx.cut_size(whole, [u], rest, "weight") / whole.degree(u, "weight") for u in nodes]
    )
    return {
        "size": size,
        "conductance": nx.conductance(whole, nodes, weight="weight"),
        "expansion": cut / size,
        "internal_density": 1 - 2 * inner / (size * (size - 1)) if size > 1 else 1,
        "cut_ratio": cut / (size * len(rest)),
        "normalised_cut": nx.normalized_cut_size(whole, nodes, weight="weight"),
        "maximum_odf": odf.max(),
        "average_odf": odf.mean(),
        "flake_odf": (odf > 0.5).mean(),
        "modularity": (inner - volume**2 / (4 * total)) / total,
        "modularity_ratio": inner / (volume**2 / (4 * total)),
        "volume": volume,
        "edges_cut": cut,
    }


@pytest.mark.parametrize("seed", range(4))
def test_clusters_and_sets_score_as_networkx_counts(seed):
    network = weighted_with_loops(seed)
    labels = pd.Series(["alone", *np.random.default_rng(seed).choice([*"aaabc"], 29)])
    table, whole = cluster_table(network, labels), as_networkx(network)
    groups = {label: list(nodes) for label, nodes in labels.groupby(labels).groups.items()}
    for label, nodes in groups.items():
        expected = pytest.approx(by_networkx(whole, nodes))
        assert table.loc[label].drop(["leaders", "marked_by"]).to_dict() == expected
        assert set_scores(network, nodes + nodes).to_dict() == expected
    modularity = nx.community.modularity(whole, groups.values())
    assert table["modularity"].sum() == pytest.approx(modularity)
    assert table["size"].is_monotonic_decreasing


@pytest.mark.parametrize("score", SCORES)
def test_the_profile_reports_the_true_score_of_its_members(score):
    network = weighted_with_loops(0)
    table, whole = profile(network, score=score), as_networkx(network)
    assert table["method"].nunique() == 2
    for row in table.to_dict("records"):
        expected = by_networkx(whole, [int(node) for node in row["members"]])
        assert (row["size"], row[score]) == pytest.approx((expected["size"], expected[score]))
        assert expected["volume"] <= whole.size("weight")
    singles = [by_networkx(whole, [node])[score] for node in whole]
    best = max(singles) if SCORES[score].higher_is_better else min(singles)
    assert table.loc[0, score] == pytest.approx(best)


def test_a_result_keeps_its_numbering_and_names_its_leaders():
    karate = load("karate")
    result = fit(karate, "dcsbm", gamma=1)
    table = cluster_table(karate, result)
    assert table["size"].to_dict() == result.labels.value_counts().to_dict()
    assert table.loc[result.labels["33"], "leaders"][:2] == ("33", "32")


def test_a_hypergraph_is_scored_on_its_projection_beside_the_share_kept_whole():
    network = hypergraph([[0, 1, 2], [2, 3, 4], [3, 4], [4, 5]], [3, 1, 1, 1])
    table = cluster_table(network, pd.Series([0, 0, 0, 1, 1, 1]))
    assert table["kept_whole"].tolist() == [3 / 4, 2 / 3]
    assert table["edges_cut"].tolist() == [1, 1]


def test_a_score_without_a_meaning_is_nan():
    network = graph(TWO_TRIANGLES, n_nodes=7)
    assert np.isnan(set_scores(network, range(7))["conductance"])
    assert np.isnan(set_scores(network, [6])["conductance"])


@pytest.mark.parametrize(("ids", "cause"), [([], "no node"), ([9], "'9'"), ("01", "collection")])
def test_a_bad_set_is_refused(ids, cause):
    with pytest.raises(InputError, match=cause):
        set_scores(graph(TWO_TRIANGLES), ids)


def test_attribute_values_mark_a_cluster_out():
    karate = cl.load("karate")
    table = cl.cluster_table(karate, karate.nodes["club"])
    assert table.loc["Officer", "marked_by"] == "club: Officer (100% against 0%)"
