import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy
from sklearn.metrics import roc_auc_score

import clusterlib as cl
from clusterlib.analysis.remarks import Remarks
from tests.networks import cliques, graph, hypergraph


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("groups", "planted"), [(2, 20), (5, 5), (5, 80), (12, 30)])
def test_planted_bridges_and_outliers_rank_first(groups, planted, seed):
    network = cl.attributed_graph(
        1200, groups, mixing=0.1, bridges=planted, outliers=planted, seed=seed
    )
    result, roles = cl.fit(network, "pics"), network.nodes["group"]
    for role, ranking in (("bridge", cl.bridge_nodes), ("outlier", cl.outlier_nodes)):
        bits = ranking(result, None)["bits"]
        assert bits.is_monotonic_decreasing
        assert roc_auc_score(roles == role, bits.reindex(roles.index).fillna(0)) >= 0.9


def test_a_group_between_two_cliques_is_the_only_bridge_group():
    between = [
        (middle, other) for middle in range(60, 68) for other in range(40) if (middle + other) % 4
    ]
    result = cl.fit(graph(cliques(3, 20) + between), "pics")
    (found,) = cl.bridge_groups(result).itertuples()
    assert found.Index == result.clusters[60]
    assert {found.one, found.other} == {result.clusters[0], result.clusters[20]}
    assert "120 to cluster" in found.reason


@pytest.mark.parametrize("directed", [False, True])
def test_the_lone_edge_in_an_empty_block_is_the_first_outlier(directed):
    pairs = [*cliques(3, 20), (45, 3), *((node, node + 20) for node in range(6))]
    result = cl.fit(graph(pairs, directed=directed), "dcsbm", gamma=1)
    edges = cl.outlier_edges(result, None)
    assert len(edges) == 7 and {edges.source[0], edges.target[0]} == {"3", "45"}
    assert edges.bits[0] == pytest.approx(400 * entropy([1, 399], base=2))
    assert edges.reason[0].startswith("The only link")


def test_marking_features_are_those_of_the_planted_topic():
    network = cl.attributed_graph()
    result = cl.fit(network, "pics")
    held = pd.DataFrame(network.features.matrix.toarray(), columns=network.features.names)
    marks = cl.marking_features(result, 3)
    assert len(marks) == 15
    for mark in marks.itertuples():
        inside = result.clusters == mark.cluster
        shares = held[mark.feature][inside].mean(), held[mark.feature][~inside].mean()
        assert (mark.inside, mark.outside) == pytest.approx(shares)
        assert mark.feature.startswith(f"topic{network.nodes['group'][inside].iloc[0]}-")
    assert cl.suggested_names(result)[0] == ", ".join(marks.feature[:2])


def test_features_that_say_nothing_mark_nothing():
    network = cl.attributed_graph(feature_groups=1)
    assert len(cl.marking_features(cl.fit(network, "pics"))) <= 1


@pytest.mark.parametrize(
    "network",
    [
        graph([], n_nodes=3),
        graph([(0, 0)]),
        graph(cliques(1, 5), n_nodes=9),
        hypergraph([range(9)]),
    ],
)
def test_awkward_networks_give_finite_lists(network):
    remarks = Remarks.of(cl.fit(network, "pics"))
    assert remarks.bridge_nodes.empty and np.isfinite(remarks.outlier_nodes["bits"]).all()
