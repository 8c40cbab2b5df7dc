"""The claims of the lesson on Louvain."""

from itertools import pairwise

import pytest

import clusterlib as cl
from tests.lessons.measures import modularity
from tests.lessons.scenes import Scene


def single_moves(scene):
    """Each step before a lone node's move, with the step after it, until the nodes have settled."""
    for before, after in pairwise(scene.call(cl.moves)):
        if after.moved is None:
            return
        yield before, after


def test_modularity_starts_below_zero_and_each_move_raises_it(scene):
    start = scene("Everyone starts alone").says("34 members")
    moves = list(single_moves(start))
    assert start.settings.step == 0 and moves[0][0].n_clusters == 34 and moves[0][0].objective < 0
    for before, after in moves:
        assert len(after.moved) == 1
        assert modularity(start.network, after.clusters) > before.objective


def test_each_move_is_the_best_that_is_open(scene):
    greedy = scene("One greedy choice")
    for before, after in single_moves(greedy):
        gains = cl.move_gains(before, greedy.network.nodes.index[after.moved[0]])["gain"]
        assert after.objective - before.objective == pytest.approx(gains.max())


def test_once_single_moves_run_out_whole_clusters_join(scene):
    stuck = scene("Stuck, so merge")
    moves = list(single_moves(stuck))
    settled, merged = list(stuck.call(cl.moves))[len(moves) + 1 : len(moves) + 3]
    assert len(merged.moved) > 1 and merged.n_clusters == settled.n_clusters - 1
    assert modularity(stuck.network, merged.clusters) > settled.objective


def test_the_scenes_are_paused_where_they_say():
    greedy = Scene.titled("One greedy choice").says("member 8's turn")
    steps = list(greedy.call(cl.moves))
    assert steps[greedy.settings.step + 1].moved.tolist() == [*greedy.settings.focus]
    assert greedy.network.nodes.index[greedy.settings.focus[0]] == "8"
    stuck = Scene.titled("Stuck, so merge").says("six clusters")
    assert stuck.settings.step == len(list(single_moves(stuck))) + 1
    settled = steps[stuck.settings.step]
    assert settled.n_clusters == 6
    assert all(cl.move_gains(settled, node)["gain"].max() <= 0 for node in settled.labels.index)


def test_the_true_split_scores_less_than_four_clusters(scene):
    club = scene("The best score is not the truth").says("eight", "0.420", "0.358", "all but two")
    assert next(club.call(cl.moves)).sentence.startswith("Start 1 of 8")
    assert club.n_clusters == 4 and round(modularity(club.network, club.result.clusters), 3) == 0.42
    assert round(modularity(club.network, club.groups), 3) == 0.358
    coarse = club.tried(gamma=0.5)
    assert coarse.n_clusters == 2 and len(cl.compare(coarse.result, club.groups).differing) == 2
