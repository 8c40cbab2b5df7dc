"""What every method promises."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import clusterlib as cl
from tests.networks import ari, cliques, graph, hypergraph, member_lists

RUNS = {
    "hmll": ("hmll", {}),
    "hmll at set values": ("hmll", {"gamma": 1, "beta": 1}),
    "group number": ("hmll", {"affinity": "group-number"}),
    "general": ("dcsbm", {}),
    "assortative": ("dcsbm", {"model": "assortative"}),
    "general, sampled": ("dcsbm", {"beta": 1}),
    "uncorrected": ("dcsbm", {"degree_correction": False}),
    "assortative, sampled": ("dcsbm", {"gamma": 1, "beta": 1}),
    "mmsb": ("mmsb", {}),
    "pics": ("pics", {}),
    "blackhole": ("blackhole", {}),
    "blackhole in 8-D": ("blackhole", {"dimensions": 8}),
    "blackhole, polished": ("blackhole", {"polish": True}),
    "label propagation": ("propagation", {}),
    "spectral": ("spectral", {}),
    "k-means": ("kmeans", {}),
}
AWKWARD = {
    "no edges": lambda: graph([], n_nodes=7),
    "one node": lambda: graph([], n_nodes=1),
    "only loops": lambda: graph([(0, 0), (1, 1)]),
    "one edge": lambda: graph([(0, 1)]),
    "clique": lambda: graph(cliques(1, 8)),
    "star": lambda: graph([(0, leaf) for leaf in range(1, 400)]),
    "isolated nodes": lambda: graph(cliques(3, 5), n_nodes=400),
    "directed": lambda: graph(cliques(3, 5), directed=True),
    "zero weight": lambda: graph([(0, 1), (1, 2), (2, 3)], [1, 0, 2]),
    "tiny weights": lambda: graph(cliques(2, 4), np.full(12, 1e-200)),
    "huge weights": lambda: graph(cliques(2, 4), np.geomspace(1, 1e14, 12).round()),
    "wide weights": lambda: graph(cliques(2, 4), np.geomspace(1e-9, 1e30, 12)),
    "one hyperedge": lambda: hypergraph([range(9)]),
    "large hyperedges": lambda: hypergraph([range(300), range(300, 700), [0, 699]]),
    "weightless size": lambda: hypergraph([[0, 1], [1, 2, 3], [3, 4]], [1, 0, 1]),
}


@pytest.fixture(params=RUNS)
def run(request):
    method, parameters = RUNS[request.param]
    return {"method": method, **parameters}


@pytest.mark.parametrize("name", AWKWARD)
def test_every_network_gets_tidy_labels_and_a_finite_objective(run, name):
    network = AWKWARD[name]()
    result = cl.fit(network, **run)
    sizes = np.bincount(result.labels)
    assert result.labels.index.equals(network.nodes.index)
    assert sizes.all() and (np.diff(sizes) <= 0).all()
    assert np.isfinite(result.objective) and result.objective.name and not result.draft


def test_clear_groups_are_found(run):
    sorts_by_degree = run["method"] == "pics" or "degree_correction" in run
    network = cl.blockmodel(400, 5000, 4, mixing=0.15, degree_spread=0.2, seed=2)
    assert ari(network, cl.fit(network, **run)) > (0.6 if sorts_by_degree else 0.9)


def test_fit_is_the_last_step_and_steps_do_not_change(run):
    network, seen = cl.load("les-miserables"), []
    for step in cl.steps(network, seed=1, **run):
        seen.append((step, step.assignment.copy()))
    assert len(seen) > 1 and all(step.sentence.endswith(".") for step, _ in seen)
    assert all(np.array_equal(step.assignment, then) for step, then in seen)
    assert seen[-1][0].labels.equals(cl.fit(network, seed=1, **run).labels)


def test_neither_row_order_nor_attributes_matter(run):
    network = cl.load("southern-women")
    rows = [list(network.nodes.index[members]) for members in member_lists(network.edges)]
    plain, backwards = cl.load(rows), cl.load([row[::-1] for row in rows[::-1]])
    labelled = replace(
        backwards, nodes=backwards.nodes.assign(side=[0, 1] * 9), known_groups="side"
    )
    assert cl.fit(plain, **run).labels.equals(cl.fit(labelled, **run).labels)


def test_fits_side_by_side_do_not_disturb_each_other(run):
    network = cl.load("papers")
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: cl.fit(network, **run).labels, range(3)))
    assert all(results[0].equals(other) for other in results)


def test_the_thread_count_changes_no_bit(monkeypatch):
    script = (
        "import hashlib, clusterlib as cl; from clusterlib.methods import METHODS;"
        "network = cl.load('planted-10k');"
        "found = [cl.fit(network, m).labels for m in METHODS];"
        "found.append(cl.layout(network));"
        "print([hashlib.md5(each.to_numpy().tobytes()).hexdigest() for each in found])"
    )
    outputs = set()
    for threads in ("1", "4"):
        for variable in ("NUMBA_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
            monkeypatch.setenv(variable, threads)
        outputs.add(subprocess.check_output([sys.executable, "-c", script]))
    assert len(outputs) == 1


def test_a_graph_method_says_that_it_saw_the_projection(run):
    notes = " ".join(cl.fit(cl.load("southern-women"), **run).notes)
    assert ("projection" in notes) == (run["method"] != "hmll")


def test_a_result_can_cross_to_another_process():
    result = cl.fit(cl.load("karate"), "dcsbm")
    assert pickle.loads(pickle.dumps(result)).objective.describe() == result.objective.describe()


@pytest.mark.parametrize(
    ("method", "parameters", "cause"),
    [
        ("leiden", {}, "Choose from hmll, dcsbm"),
        ("mmsb", {"groups": 35}, "34 nodes allow 34"),
        ("dcsbm", {"gamma": 1, "degree_correction": False}, "has no degree_correction"),
        ("pics", {"gamma": 1}, "PICS has no parameter 'gamma'"),
        ("hmll", {"gamma": -1}, "gamma must be a number"),
        ("hmll", {"gamma": float("nan")}, "gamma must be a number"),
        ("hmll", {"beta": {1: 2}}, "edge size"),
        ("hmll", {"seed": -1}, "seed must be a whole number"),
        ("hmll", {"affinity": "group-number", "beta": 1}, "affinity has no beta"),
        ("dcsbm", {"gamma": {2: 1}}, "gamma must be a number"),
        ("dcsbm", {"gamma": 1, "groups": 2}, "assortative model has no groups"),
        ("dcsbm", {"groups": 35}, "only 34 nodes"),
        ("blackhole", {"dimensions": 2.5}, "whole number from 2 to 32"),
    ],
)
def test_a_bad_parameter_is_named(method, parameters, cause):
    with pytest.raises(cl.InputError, match=cause):
        cl.fit(cl.load("karate"), method, **parameters)


def test_the_library_loads_neither_dash_nor_datashader():
    script = "import sys, clusterlib; print({'dash', 'datashader'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
