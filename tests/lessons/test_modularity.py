"""The claims of the lessons on the resolution limit, on noise and on degrees."""

import numpy as np
import pytest

import clusterlib as cl
from clusterlib.study.sweeping import plan
from tests.lessons.measures import inside_share, modularity


def test_a_short_ring_is_clustered_into_its_cliques(scene):
    short = scene("As clear as clusters get").says("Twelve cliques of five")
    assert (short.network.n_nodes, short.n_clusters, short.ari) == (60, 12, 1)


def test_modularity_prefers_pairs_of_cliques_in_a_long_ring(scene):
    ring = scene("The same cliques, merged").says("30 cliques", "0.888", "0.876", "21", "23")
    singly, paired = (modularity(ring.network, (ring.groups - 1) // size) for size in (1, 2))
    assert (round(paired, 3), round(singly, 3)) == (0.888, 0.876)
    assert ring.n_clusters < 20 and ring.result.objective > singly
    assert ring.tried(cliques=21).ari == 1 and ring.tried(cliques=23).n_clusters < 23


def test_gamma_only_moves_the_limit(scene):
    ring = scene("γ moves the limit").says("γ = 2", "60 cliques", "γ to 4")
    assert (ring.n_clusters, ring.ari) == (30, 1)
    assert ring.tried(cliques=60).n_clusters < 40 and ring.tried(cliques=60, gamma=4).ari == 1


def test_the_sweep_has_a_plateau_at_the_cliques(scene):
    ring = scene("Look for a plateau").says("from 2 to 16", "γ to 100")
    seeds = range(ring.shift, ring.shift + 3)
    fits = cl.sweep(
        ring.network, "dcsbm", seeds=seeds, **plan(ring.result, ring.settings).parameters
    )
    plateau = fits[fits["gamma"].between(2, 16)]
    assert len(plateau) > 15 and plateau["stable"].all() and (plateau["known_ari"] == 1).all()
    assert ring.tried(gamma=100).n_clusters == ring.network.n_nodes


def test_a_learnt_gamma_has_no_limit_on_these_rings(scene):
    ring = scene("Or learn γ from the data").says("8 nodes", "over 50")
    assert (ring.recovery()["ari"] == 1).all()
    assert ring.recovery("cliques > 25")["louvain_ari"].max() < 0.8
    assert (ring.tried(size=8).recovery("cliques <= 53")["louvain_ari"] == 1).all()


def test_modularity_is_high_in_a_random_graph(scene):
    noise = scene("A fine result").says("ten or more", "about 0.5", "0.42")
    karate = cl.fit(cl.load("karate"), "dcsbm", gamma=1).objective
    for drawn in (noise, noise.tried(seed=10)):
        assert round(karate, 2) == 0.42 < 0.48 < drawn.result.objective < 0.56
        assert (drawn.result.labels.value_counts() > 2).sum() >= 10


def test_noise_has_blocks_and_the_sparser_the_better(scene):
    noise = scene("It even looks real").says("degree to 2", "past 0.7")
    assert inside_share(noise.network, noise.result.clusters) > 0.55
    assert noise.tried(degree=2).result.objective > 0.7


def test_the_checks_give_noise_away(scene):
    noise = scene("Two checks give it away")
    changes = cl.stability(noise.network, "dcsbm", 8, **noise.settings.given)["changes"]
    assert (changes > 0.5).mean() > 0.5
    sparse, dense = (
        each.call(cl.null_check, shuffles=12) for each in (noise, noise.tried(degree=12))
    )
    assert not sparse.passed and not dense.passed and dense.objective < sparse.objective - 0.1
    for check in (sparse, dense):
        assert check.objective == pytest.approx(np.mean(check.shuffled), abs=0.02)


def test_description_length_finds_nothing_in_noise(scene):
    noise = scene("A method that can say no").says("10 groups")
    assert noise.n_clusters == 1
    assert noise.tried(groups=10).result.objective > noise.result.objective + 10


def test_description_length_finds_groups_while_they_are_there(scene):
    planted = scene("It says yes when it should").says("degree to 30", "0.6")
    clear, gone = planted.recovery("mixing <= 0.4"), planted.recovery("mixing >= 0.8")
    assert clear[["ari", "louvain_ari"]].min(axis=None) > 0.9
    assert (gone["clusters"] == 1).all() and (gone["louvain_clusters"] > 4).all()
    assert planted.tried(mixing=0.6).ari < 0.6 and planted.tried(mixing=0.6, degree=30).ari > 0.9


def test_without_correction_the_groups_are_hubs_and_the_rest(scene):
    plain = scene("The wrong two groups").says("spread to 0")
    rest, hubs = (plain.network.degrees[plain.result.clusters == each].mean() for each in (0, 1))
    assert abs(plain.ari) < 0.05 and hubs > 3 * rest
    assert plain.tried(spread=0).ari > 0.95


def test_with_correction_they_are_the_communities(scene):
    corrected = scene("Correct for degree").says("same graph", "nine nodes in ten")
    assert corrected.settings.draw == scene("The wrong two groups").settings.draw
    assert len(cl.compare(corrected.result, corrected.groups).differing) < 0.1 * 400
    assert abs(corrected.tried(degree_correction="off").ari) < 0.05


def test_modularity_cannot_see_sides(scene):
    sides = scene("Groups that avoid themselves").says("mixing to 0")
    assert inside_share(sides.network, sides.groups) < 0.05
    assert all(
        abs(each.ari) < 0.02 and each.n_clusters > 2 for each in (sides, sides.tried(mixing=0))
    )


def test_the_general_model_sees_sides_and_communities(scene):
    sides = scene("Let the blocks be anywhere").says("same graph")
    assert sides.settings.draw == scene("Groups that avoid themselves").settings.draw
    assert all(
        each.n_clusters == 2 and each.ari > 0.98
        for each in (sides, sides.tried(structure="assortative"))
    )


def test_only_the_general_model_tells_a_core_from_its_periphery(scene):
    cores = scene("Cores and peripheries")
    assert cores.n_clusters == 4 and cores.ari > 0.95
    assert cl.compare(cores.tried(model="assortative").result, (cores.groups - 1) // 2).ari > 0.95
