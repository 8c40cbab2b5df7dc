import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import clusterlib as cl
from clusterlib.analysis.recovery import Survey, recovery
from clusterlib.generators.playground import Draw


class Counting(ThreadPoolExecutor):
    """It pickles its tasks, as one on another machine would."""

    submitted = 0

    def submit(self, *task):
        self.submitted += 1
        return super().submit(*pickle.loads(pickle.dumps(task)))


def test_a_row_is_the_fit_that_its_setting_gives():
    sliders = {"groups": 3, "seed": 4}
    row = recovery("planted", "dcsbm", 2, sliders=sliders, gamma=1.5).set_index("mixing").loc[0.6]
    network = Draw("planted", sliders | {"mixing": 0.6}).network()
    for prefix, gamma in (("", 1.5), ("louvain_", 1)):
        result = cl.fit(network, "dcsbm", 2, gamma=gamma)
        assert row[f"{prefix}ari"] == adjusted_rand_score(network.nodes["group"], result.labels)
        assert row[f"{prefix}clusters"] == result.n_clusters


def test_nothing_is_recovered_beyond_the_kesten_stigum_threshold():
    found = recovery(
        "planted", "spectral", sliders={"groups": 2, "degree": 9, "nodes": 1000}, groups=2
    )
    signal = (1 - found["mixing"]) * 9**0.5  # 1 at the threshold
    assert found["ari"][signal < 0.8].max() < 0.05 and found["ari"][signal > 1.6].min() > 0.6


def test_the_thresholds_have_the_papers_values_and_hold_only_for_two_groups():
    graph, hypergraph = Draw("hypergraph").generator.thresholds().values()
    assert np.interp([0.5, 1], *graph) == pytest.approx([0.6985, 0.3651], abs=1e-4)
    assert hypergraph.max(axis=1) == pytest.approx([0.8162, 0.5569], abs=1e-4)
    assert not Draw("hypergraph", {"groups": 3}).generator.thresholds()


def test_only_hmll_recovers_groups_below_the_graph_threshold():
    found, lines = recovery("hypergraph"), Draw("hypergraph").generator.thresholds()
    below = found[found["triples"] <= np.interp(found["pairs"], *lines["graph threshold"])]
    assert below["louvain_ari"].max() < 0.3 and below["ari"].max() > 0.9
    pairs, triples = lines["hypergraph threshold"].max(axis=1)
    # Above the graph's line, two sizes that are each too faint can add up.
    assert below["ari"][(below["pairs"] < pairs) & (below["triples"] < triples)].max() < 0.2


def test_the_coarse_grid_comes_first():
    points = Survey.of(Draw("hypergraph"), "hmll", 0, {}).points
    assert set(points[:9]) == {(x, y) for x in (0, 0.5, 1) for y in (0, 0.5, 1)}
    assert len(set(points)) == len(points) == 121


def test_cells_outlive_a_move_of_their_own_slider_only():
    def submitted(gamma=3.21, **sliders):
        with Counting(1) as executor:
            assert len(recovery("ring", "dcsbm", 0, executor, sliders, gamma=gamma)) == 21
        return executor.submitted

    assert [submitted(), submitted(cliques=7), submitted(size=4), submitted(3.22)] == [
        21,
        0,
        21,
        21,
    ]


def test_a_stopped_survey_goes_on_where_it_was():
    survey = Survey.of(Draw("ring"), "dcsbm", 0, {"gamma": 3.23})
    next(each for each in survey.steps() if each.done == 5).build()
    assert len(survey.table()) == 5 and next(survey.steps()).total == 16


def test_a_point_that_cannot_be_fitted_says_why():
    found = recovery("ring", "spectral", groups=20).set_index("cliques")
    assert "only 15 nodes" in found["problem"][3] and np.isnan(found["ari"][3])
    assert found["ari"][7:].notna().all()


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        (("random",), {}, "plants no groups"),
        (("ring", "kmedoids"), {}, "no method"),
        (("ring", "dcsbm"), {"gamma": -1}, "gamma must"),
    ],
)
def test_bad_arguments_are_refused(arguments, keywords, message):
    with pytest.raises(cl.InputError, match=message):
        recovery(*arguments, **keywords)
