import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from clusterlib import InputError, blockmodel, fit, hypergraph_blockmodel, load
from clusterlib.analysis.bounds import conductance_bounds
from clusterlib.analysis.clusters import cluster_table
from clusterlib.analysis.compactness import compactness
from clusterlib.analysis.null_model import null_check
from clusterlib.analysis.profiles import profile
from clusterlib.analysis.ranking import RANKED, compare_methods, compare_methods_steps
from clusterlib.analysis.rewiring import rewired
from clusterlib.analysis.stability import stability, stability_steps
from clusterlib.analysis.sweeps import sweep, sweep_steps
from clusterlib.analysis.tasks import outcomes, stop_if_abandoned
from tests.methods.test_contract import AWKWARD
from tests.networks import ari, cliques, graph

PLANTED = blockmodel(120, 900, 4, mixing=0.1)
RANDOM = graph(np.random.default_rng(0).permutation(cliques(1, 120))[:800])


def test_a_sweep_has_a_row_for_each_fit_of_the_product():
    table = sweep(PLANTED, "hmll", gamma=[1, 8], beta=np.array([1.0, 2.0]), seeds=[3, 4])
    assert len(table.drop_duplicates(["gamma", "beta", "seed"])) == len(table) == 8
    for row in table.itertuples():
        result, other = (
            fit(PLANTED, "hmll", seed, gamma=row.gamma, beta=row.beta)
            for seed in (row.seed, 7 - row.seed)
        )
        assert (row.objective, row.clusters) == (result.objective, result.n_clusters)
        assert row.known_ari == pytest.approx(ari(PLANTED, result))
        assert row.seed_ari == pytest.approx(adjusted_rand_score(result.labels, other.labels))


def test_the_stable_range_is_where_the_planted_groups_are_found():
    table = sweep(PLANTED, "dcsbm", gamma=[0.01, 0.02, 0.8, 1, 6, 1e4, 2e4], seeds=3)
    assert set(table.query("stable")["gamma"]) == {0.8, 1}
    assert not sweep(RANDOM, "dcsbm", gamma=[1, 1.2], seeds=3)["stable"].any()
    grid = sweep(PLANTED, "hmll", beta=[1, 2], gamma=[1, 8], seeds=2)
    assert grid["stable"].equals(grid["gamma"] == 1)


def test_only_the_node_between_two_cliques_changes_cluster():
    network = graph([*cliques(2, 40), (0, 80), (40, 80)])
    changes = stability(network, "dcsbm", range(12), gamma=1)["changes"]
    assert changes[changes > 0].index.tolist() == ["80"]
    sides = [fit(network, "dcsbm", seed, gamma=1).labels for seed in range(12)]
    with_first = sum(labels["80"] == labels["0"] for labels in sides)
    assert changes["80"] == pytest.approx(with_first * (12 - with_first) / 66)


@pytest.mark.parametrize(
    ("method", "parameters"),
    [
        *[(name, {}) for name in ("hmll", "dcsbm", "pics", "blackhole")],
        ("dcsbm", {"model": "assortative"}),
        ("mmsb", {"groups": 4}),
    ],
)
def test_the_null_check_passes_a_planted_graph_and_fails_a_random_one(method, parameters):
    real, chance = (null_check(each, method, 6, **parameters) for each in (PLANTED, RANDOM))
    assert real.passed and real.p_value == 1 / 7 and "stronger than chance" in real.verdict
    assert not chance.passed and "stronger" not in chance.verdict


def test_the_null_check_takes_a_hypergraph():
    planted, random = (hypergraph_blockmodel(150, 3, {3: (500, inside)}) for inside in (0.8, 0))
    assert null_check(planted, shuffles=6).passed
    assert not null_check(random, shuffles=6).passed


def test_methods_are_ranked_on_their_mean_scores_and_one_cluster_comes_last():
    karate = load("karate")
    given = {"dcsbm": {"gamma": 1}, "mmsb": {"groups": 1}}
    table = compare_methods(karate, parameters=given)
    means = cluster_table(karate, fit(karate, "dcsbm", gamma=1))[RANKED].mean()
    assert table.loc["dcsbm", RANKED].tolist() == pytest.approx(means.tolist())
    split = table.query("clusters > 1")
    assert split["cumulative_rank"].equals(split[RANKED].rank().sum(axis=1))
    assert table.loc["mmsb", "cumulative_rank"] > split["cumulative_rank"].max()


def test_every_executor_gives_the_same_results():
    def analyses(executor):
        return [
            sweep(PLANTED, "dcsbm", gamma=[1, 6], seeds=2, executor=executor),
            profile(PLANTED, 3, executor=executor),
            stability(RANDOM, "dcsbm", 3, executor, gamma=1),
            pd.Series(null_check(RANDOM, "dcsbm", 3, executor=executor, gamma=1).verdict),
        ]

    expected, spawn = analyses(None), multiprocessing.get_context("spawn")
    for executor in (ThreadPoolExecutor(1), ThreadPoolExecutor(7), ProcessPoolExecutor(2, spawn)):
        with executor:
            assert all(a.equals(b) for a, b in zip(analyses(executor), expected, strict=True))


def test_ceasing_to_iterate_ends_the_running_task_and_starts_no_other():
    started, ended = [], threading.Event()

    def endless(number):
        started.append(number)
        try:
            while not ended.wait(0.01):
                stop_if_abandoned()
        finally:
            ended.set()

    running = outcomes(endless, [(0,), (1,)], None, threads=1)
    while not started:
        assert next(running) == []
    running.close()
    stopped = ended.wait(10)
    ended.set()
    assert stopped and started == [0]


def test_the_first_progress_is_an_empty_table_with_its_columns():
    for steps, column in (
        (sweep_steps(PLANTED, gamma=[1]), "objective"),
        (stability_steps(PLANTED), "changes"),
        (compare_methods_steps(PLANTED), "cumulative_rank"),
    ):
        assert next(steps).value[column].empty


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_networks_are_analysed(name):
    network = AWKWARD[name]()
    assert cluster_table(network, fit(network, "dcsbm", gamma=1))["size"].sum() == network.n_nodes
    assert rewired(network).n_edges == network.n_edges
    assert len(sweep(network, "dcsbm", gamma=[1, 2], seeds=2)) == 4
    assert null_check(network, "dcsbm", 3, gamma=1).verdict
    if name != "large hyperedges":
        sets = profile(network)
        assert not (sets["conductance"] < conductance_bounds(network).spectral - 1e-9).any()
        assert compactness(network, sets.tail(3))["size"].equals(sets["size"].tail(3))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sweep_steps(PLANTED, gamma=[1, -1]), "gamma must"),
        (lambda: sweep_steps(PLANTED, gamma=[]), "gamma lists no"),
        (lambda: sweep_steps(PLANTED, "pics", gamma=[1]), "no parameter 'gamma'"),
        (lambda: sweep_steps("karate"), "Expected a network"),
        (lambda: stability(PLANTED, seeds=[1, 1]), "at least 2"),
        (lambda: null_check(PLANTED, shuffles=1), "shuffles must"),
        (lambda: compare_methods(PLANTED, parameters={"gamma": 1}), "by method"),
    ],
)
def test_bad_arguments_are_refused_before_any_fit(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
