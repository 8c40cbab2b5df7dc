"""Single moves are the optimiser's own, and their gains are the real ones."""

import pickle
import re
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

import clusterlib as cl
from clusterlib.methods import move_gains, moves, moving
from clusterlib.methods.description_length import DescriptionLength
from clusterlib.methods.pics_code import Grouping, Matrices
from tests.methods.test_contract import AWKWARD, RUNS
from tests.methods.test_louvain import Case
from tests.networks import as_networkx, graph, hypergraph, member_lists, random_groups

SINGLE = re.compile(
    r"[Mm]oved (.+?)(?: and (\d+) others? as one)? (?:to the cluster of (.+?)|out.*), "
)
AMOUNT = re.compile(r"(for|saving|at a cost of) ([+−]?[\d,.e−]+\d)")
MOVING = ["hmll", "hmll at set values", "group number", "general", "uncorrected", "assortative"]


def small_hypergraph():
    return cl.hypergraph_blockmodel(36, 3, {2: (60, 0.6), 3: (70, 0.7), 4: (30, 0.6)}, seed=1)


def told(network, name, seed=0):
    method, parameters = RUNS[name]
    return list(moves(network, method, seed, **parameters))


def single_moves(run):
    """For each move: the step before, the step, and the parts of its sentence."""
    found = ((before, step, SINGLE.search(step.sentence)) for before, step in pairwise(run))
    return [each for each in found if each[2] and each[1].moved is not None]


def together(labels):
    return labels[:, None] == labels


def modularity(network, labels, gamma):
    parts = [np.flatnonzero(labels == cluster) for cluster in np.unique(labels)]
    return nx.community.modularity(as_networkx(network), map(set, parts), resolution=gamma)


def after_each(step, node):
    """Each listed gain, with the labels that its move would leave."""
    table = move_gains(step, step.network.nodes.index[node])
    assert table.gain.is_monotonic_decreasing
    for cluster, gain in zip(table.cluster.fillna(step.n_clusters), table.gain, strict=True):
        labels = step.clusters.copy()
        labels[node] = cluster
        yield gain, labels


@pytest.mark.parametrize("name", RUNS)
def test_it_is_the_same_run_as_steps(name):
    network, (method, parameters) = small_hypergraph(), RUNS[name]
    runs = told(network, name, 3), cl.steps(network, method, 3, **parameters)
    fine, coarse = (
        [(step.sentence, step.objective, *step.clusters) for step in run if not step.draft]
        for run in runs
    )
    assert fine == coarse and not runs[0][-1].draft
    assert all(re.fullmatch(r"[^.]*(\.\d[^.]*)*\.", each.sentence) for each in runs[0][:-1])


@pytest.mark.parametrize("name", MOVING)
@pytest.mark.parametrize("make", [small_hypergraph, lambda: cl.load("karate")])
def test_a_move_changes_only_what_its_sentence_says(make, name):
    network = make()
    found, names = single_moves(told(network, name)), network.names.tolist()
    assert len(found) > 20
    for before, step, said in found:
        mover, n_others, host = said.groups()
        assert names.index(mover) in step.moved and len(step.moved) == 1 + int(n_others or 0)
        expected = before.clusters.copy()
        assert len(set(expected[step.moved])) == 1
        expected[step.moved] = expected[names.index(host)] if host else -1
        assert (together(expected) == together(step.clusters)).all()
        assert (together(before.clusters) != together(step.clusters)).any()


def test_louvain_starts_with_each_node_alone_and_every_gain_is_networkxs():
    network = cl.load("karate")
    run = list(moves(network, "dcsbm", gamma=1.5))
    assert run[0].n_clusters == 34 and run[0].sentence == "Start 1 of 8: each node starts alone."
    assert sum(step.n_clusters == 34 for step in run) == 8
    for step in run:
        assert step.objective == pytest.approx(modularity(network, step.clusters, 1.5))
    for before, step in pairwise(run[:-1]):
        if said := AMOUNT.search(step.sentence):
            gain = float(said[2].replace("−", "-"))
            assert 0 < gain == pytest.approx(step.objective - before.objective, rel=0.05)
        elif step.n_clusters < 34:  # nothing changes but by a move that is told
            assert step.labels.equals(before.labels) or "pieces" in step.sentence


def test_a_step_says_that_no_move_is_left_only_when_none_is():
    network, claims = cl.load("karate"), 0
    for seed in range(3):
        for step in cl.steps(network, "dcsbm", seed, gamma=1):
            if re.search("settled|no node gains", step.sentence):
                assert max(move_gains(step, node).gain.max() for node in step.labels.index) < 1e-9
                claims += 1
    assert claims > 10


def test_the_general_models_steps_have_their_own_length_and_heat_may_cost():
    run = told(cl.load("les-miserables"), "general")
    words = set()
    for before, step, _ in single_moves(run):
        word, amount = AMOUNT.search(step.sentence).groups()
        saved = float(amount.replace("−", "-")) * (1 if word == "saving" else -1)
        assert saved == pytest.approx(before.objective - step.objective, rel=0.05, abs=1e-9)
        words.add((word, "heat" in step.sentence))
    assert {("saving", False), ("at a cost of", True)} <= words


@pytest.mark.parametrize("name", MOVING)
@pytest.mark.parametrize("make", [small_hypergraph, lambda: cl.load("karate")])
def test_the_optimiser_takes_the_best_move_listed(make, name):
    checked = 0
    for before, step, _ in single_moves(told(make(), name))[:250]:
        is_sampled = RUNS[name][0] == "dcsbm" and name != "assortative" and step.n_clusters > 9
        if len(step.moved) == 1 and not is_sampled:
            listed = list(after_each(before, step.moved[0]))
            taken = [g for g, each in listed if (together(each) == together(step.clusters)).all()]
            assert taken[0] == pytest.approx(listed[0][0], abs=1e-7), step.sentence
            checked += 1
    assert checked > 20


def test_modularitys_gains_are_networkxs_with_loops_and_weights():
    rng = np.random.default_rng(0)
    network = graph(rng.integers(20, size=(70, 2)), rng.uniform(0.5, 2, 70))
    run, peer = list(moves(network, "dcsbm", gamma=0.8)), as_networkx(network)
    for step in (run[0], run[9], run[-1]):
        now = modularity(network, step.clusters, 0.8)
        for node in range(20):
            listed, home = list(after_each(step, node)), step.clusters[node]
            around = set(step.clusters[list(peer[node])]) - {home}
            alone = {step.n_clusters} if (step.clusters == home).sum() > 1 else set()
            assert {labels[node] for _, labels in listed} == around | alone
            for gain, labels in listed:
                assert gain == pytest.approx(modularity(network, labels, 0.8) - now)


@pytest.mark.parametrize("family", ["all-or-nothing", "group-number"])
def test_hmlls_aims_are_the_objectives_written_out(family):
    case = Case(family, [2, 3, 5, 14], 0)
    aim, other = case.affinity.aim(case.fitted), np.arange(24, dtype=np.int32) % 3
    change = case.objective(other) - case.objective(case.labels)
    assert aim.merit(other) - aim.merit(case.labels) == pytest.approx(change)


def test_in_a_hypergraph_a_move_is_open_where_it_makes_an_edge_whole():
    network = hypergraph(random_groups(np.random.default_rng(0), 30, 90, [2, 3, 4]))
    result = cl.fit(network, gamma=3, beta={2: 1, 3: 2, 4: 0})
    for node in range(30):
        others = [
            set(result.clusters[members[members != node]])
            for members in member_lists(network.edges)
            if node in members and len(members) < 4
        ]
        expected = {min(each) for each in others if len(each) == 1} - {result.clusters[node]}
        assert set(move_gains(result, node).cluster) == expected


def test_the_general_models_gains_are_nats_saved():
    network = cl.load("les-miserables")
    result = cl.fit(network, "dcsbm")
    table = move_gains(result, network.nodes.index[5])
    assert set(table.objective) == {"description length"}
    assert move_gains(result, "Valjean").empty  # he is a group of one, which no move may empty
    listed = list(after_each(result, 5))
    assert len(listed) == result.n_clusters - 1 > 2
    for gain, labels in listed:
        assert gain == pytest.approx(result.objective - DescriptionLength(network).general(labels))


def test_pics_shows_its_trials_and_weighs_moves_in_bits():
    network = cl.load("campus")
    run = list(moves(network, "pics"))
    matrices = Matrices(network.links, run[0].features.matrix, network.is_directed)
    assert any(step.objective > before.objective for before, step in pairwise(run))
    assert run[-1].objective == min(step.objective for step in run) and run[-1].moved is None
    for before, step in pairwise(run):
        assert step.objective == Grouping(matrices, step.assignment, step.feature_assignment).bits
        if "at once" in step.sentence:
            stayed = np.setdiff1d(
                np.arange(network.n_nodes), [] if step.moved is None else step.moved
            )
            assert (together(before.clusters[stayed]) == together(step.clusters[stayed])).all()
    listed = list(after_each(run[-1], 0))
    assert len(listed) == run[-1].n_clusters - 1
    for gain, labels in listed:
        bits = Grouping(matrices, labels, run[-1].feature_assignment).bits
        assert gain == pytest.approx(run[-1].objective - bits)


@pytest.mark.parametrize("name", ["hmll at set values", "assortative", "general"])
@pytest.mark.parametrize("sample", ["les-miserables", "planted hypergraph"])
def test_at_the_end_no_move_improves(sample, name):
    planted = cl.hypergraph_blockmodel(60, 3, {2: (300, 0.7), 3: (200, 0.7)})
    network = planted if "planted" in sample else cl.load(sample)
    method, parameters = RUNS[name]
    result = pickle.loads(pickle.dumps(cl.fit(network, method, **parameters)))
    gains = np.concatenate([move_gains(result, node).gain for node in network.nodes.index])
    assert len(gains) > 20 and gains.max() < 1e-9


@pytest.mark.parametrize("shape", AWKWARD)
def test_awkward_networks_are_told_and_weighed(shape):
    network = AWKWARD[shape]()
    for name in ("hmll", "hmll at set values", "group number", "general", "assortative", "pics"):
        if network.n_nodes < 100 or name == "assortative":
            run = told(network, name)
            assert np.isfinite([step.objective for step in run]).all()
            for step in (run[0], run[-1]):
                assert np.isfinite(move_gains(step, network.nodes.index[0]).gain).all()


def test_a_large_network_gets_only_its_steps():
    network = cl.blockmodel(600, 3000, 4, mixing=0.1)
    sentences = [[step.sentence for step in run(network, "dcsbm")] for run in (moves, cl.steps)]
    assert sentences[0] == sentences[1]


def test_what_cannot_be_weighed_is_refused(monkeypatch):
    network = cl.load("karate")
    with pytest.raises(cl.InputError, match="MMSB does not weigh"):
        move_gains(cl.fit(network, "mmsb", groups=2), "0")
    result = cl.fit(network, "dcsbm", gamma=1)
    with pytest.raises(cl.InputError, match="no node 'nobody'"):
        move_gains(result, "nobody")
    with pytest.raises(cl.InputError, match="Expected a step"):
        move_gains(network, "0")
    monkeypatch.setattr(moving, "MOST_WORK", 100)
    with pytest.raises(cl.InputError, match="too many"):
        move_gains(result, "0")
    monkeypatch.setattr(moving, "MOST_WEIGHED", 100)
    with pytest.raises(cl.InputError, match="too large"):
        move_gains(result, "0")
