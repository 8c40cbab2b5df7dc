import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from clusterlib import InputError
from clusterlib.analysis.clusters import describe_clusters
from clusterlib.analysis.comparison import agreement, compare
from clusterlib.engine.matching import inherit
from clusterlib.engine.partition import by_size
from tests.networks import TWO_TRIANGLES, graph

LABELS = st.lists(st.integers(0, 7), min_size=30, max_size=30).map(np.int32)


def test_the_larger_part_of_a_split_keeps_the_identity():
    before = np.int32([5, 5, 5, 5, 5, 0, 0, 0, 0])
    assert inherit(np.int32([1, 1, 1, 2, 2, 0, 0, 0, 0]), before).tolist() == [0, 5, 1]


@given(LABELS, LABELS)
def test_identities_are_distinct_and_survive_renumbering(labels, before):
    clusters = by_size(labels)
    assert len(set(inherit(clusters, before))) == clusters.max() + 1
    assert np.array_equal(inherit(clusters, labels)[clusters], labels)


def test_agreement_leaves_out_nodes_without_a_group():
    assert agreement(np.int32([0, 0, 1, 1, 1]), pd.Series(["a", "a", "b", "b", None])) == (1, 1)
    assert agreement(np.int32([0]), pd.Series([None])) is None


def test_clusters_are_described_by_their_leader_and_commonest_group():
    groups = pd.Series(["x", "y", "y", None, None, None])
    table = describe_clusters(graph(TWO_TRIANGLES), np.int32([0, 0, 0, 1, 1, 1]), groups)
    assert table.loc[0].tolist() == [3, "2", "y", 2 / 3]
    assert table.loc[1, "leader"] == "3" and pd.isna(table.loc[1, "group"])


def test_a_comparison_goes_by_id_and_lists_flows_and_the_nodes_that_differ():
    found = pd.Series([0, 0, 0, 0, 1, 1, 1, 1])
    known = pd.Series(["x", "x", "x", "y", "y", "y", None])[::-1]
    comparison = compare(found, known)
    assert comparison.flows.to_numpy().tolist() == [
        [0, "x", 3, True],
        [1, "y", 2, True],
        [0, "y", 1, False],
    ]
    assert comparison.differing.index.tolist() == ["3"]
    assert comparison.ari == pytest.approx((4 - 2.8) / (6.5 - 2.8))
    assert 0 < comparison.ami < comparison.nmi < 1
    with pytest.raises(InputError, match="no node"):
        compare(found, known.set_axis([*"abcdefg"]))


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 3)), min_size=1))
def test_the_scores_are_scikit_learns(pairs):
    one, other = np.array(pairs, np.int32).T
    found = agreement(one, pd.Series(other))
    assert found.ari == pytest.approx(metrics.adjusted_rand_score(one, other), abs=1e-12)
    assert found.nmi == pytest.approx(metrics.normalized_mutual_info_score(one, other), abs=1e-12)
    assert agreement(one, pd.Series(7 - one)) == (1, 1)
