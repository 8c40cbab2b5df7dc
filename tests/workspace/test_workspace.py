import threading
import time
from dataclasses import replace

import numpy as np
import pytest

from clusterlib.methods import METHODS
from clusterlib.workspace import clustering, lane, picking
from clusterlib.workspace.knobs import knobs, learning
from clusterlib.workspace.sources import Source
from clusterlib.workspace.workspace import Workspace


@pytest.mark.parametrize("at_once", [0, 10**9], ids=["previewed", "fitted at once"])
@pytest.mark.parametrize(
    ("method", "key", "values"),
    [
        ("hmll", "gamma", np.geomspace(0.1, 9, 25)),
        ("hmll", "beta-3", np.linspace(9, 0.5, 25)),
        ("dcsbm", "gamma", np.geomspace(0.1, 20, 25)),
        ("blackhole", "radius", np.geomspace(0.001, 0.5, 25)),
        ("blackhole", "gravity", np.geomspace(0.1, 2, 25)),
        ("pics", "seed", [3, 1, 2]),
    ],
)
def test_after_a_drag_the_clustering_is_what_fit_gives(
    person, monkeypatch, at_once, method, key, values
):
    monkeypatch.setattr(clustering, "FITS_AT_ONCE", at_once)
    person.choose(method)
    before = person.workspace.result.labels
    for value in values:
        person.turn(key, value, wait=False)
        time.sleep(0.003)
    person.do(lambda workspace: None)
    assert knobs(person.workspace)[key].value == value
    assert person.sees_what_fit_gives() and not person.workspace.result.labels.equals(before)


def test_the_master_gamma_scales_every_size_and_learning_undoes_it(person):
    learnt = person.workspace.result
    person.turn("gamma", 2 * knobs(person.workspace)["gamma"].value)
    doubled = {size: 2 * value for size, value in learnt.parameters.gamma.items()}
    assert person.workspace.settings.given == {"gamma": doubled, "beta": learnt.parameters.beta}
    person.do(lambda workspace: workspace.change(learning(workspace.settings)))
    assert person.workspace.result.labels.equals(learnt.labels)


def test_gamma_keeps_colours_and_positions_and_beta_moves_the_layout(person):
    workspace = person.workspace
    colours, moment = (
        workspace.stage.clustering.identities[workspace.result.clusters],
        workspace.stage.player.moment,
    )
    person.turn("gamma", 4.5)
    after = workspace.stage.clustering.identities[workspace.result.clusters]
    assert len(set(after)) > len(set(colours))
    assert all(np.bincount(after[colours == each]).argmax() == each for each in set(colours))
    assert workspace.stage.player.moment is moment
    person.turn("beta-2", 0)
    assert np.abs(workspace.stage.player.moment.positions - moment.positions).mean() > 0.05


def test_blackhole_shows_its_own_layout_and_hands_it_back(person):
    person.choose("blackhole")
    collapsed = person.workspace.result.positions
    assert person.workspace.stage.player.moment.positions is collapsed
    person.choose("dcsbm")
    assert person.workspace.result.parameters.model == "assortative"
    assert np.abs(person.workspace.stage.player.moment.positions - collapsed).mean() > 0.02


def test_pause_step_and_restart(person):
    playing = person.workspace.stage.player
    playing.is_paused = True
    person.do(lambda w: w.stage.restart())
    assert playing.moment.iteration == 0
    for _ in range(2):
        person.do(lambda workspace: playing.step())
    assert playing.moment.iteration == 2 and len(playing.tape.entries) == 3
    person.do(lambda w: w.stage.toggle_pause())
    assert playing.moment.settled


def test_work_waits_while_nobody_watches(person, monkeypatch):
    settled = person.workspace.stage.player.moment
    monkeypatch.setattr(lane, "WATCHED_FOR", 0)
    person.do(lambda w: w.stage.restart(), wait=False)
    time.sleep(0.3)
    assert (
        person.workspace.stage.player.moment is settled and person.workspace.stage.player.is_moving
    )


def test_a_bad_file_leaves_what_was_open(person, tmp_path):
    (tmp_path / "bad.csv").write_text("source,target,weight\na,b,x\n")
    before = person.workspace.result
    person.do(lambda workspace: workspace.open(Source.path("own", tmp_path / "bad.csv")))
    assert "line 2" in person.workspace.problem.message and person.workspace.result is before


def test_a_node_table_opened_afterwards_joins_the_open_edges(person, tmp_path):
    for name, text in {"a.csv": "source,target\nx,y\n", "b.csv": "id,age\nx,3\n"}.items():
        (tmp_path / name).write_text(text)
        person.do(lambda workspace, name=name: workspace.open(Source.path("own", tmp_path / name)))
    network = person.workspace.network
    assert network.n_edges == 1 and network.nodes.loc["x", "age"] == 3


def test_a_run_can_be_cancelled_and_a_failure_leaves_the_workspace_usable(person, monkeypatch):
    def endless(network, parameters, seed):
        while True:
            yield replace(first, draft=True)

    first = person.workspace.result
    monkeypatch.setitem(METHODS, "pics", replace(METHODS["pics"], steps=endless))
    person.do(lambda w: w.change(replace(w.settings, method="pics")), wait=False)
    person.wait_until(lambda workspace: workspace.stage.clustering.activity)
    person.do(Workspace.cancel)
    assert person.workspace.result is None

    monkeypatch.setitem(METHODS, "pics", replace(METHODS["pics"], steps=lambda *_: 1 / 0))
    person.do(lambda w: w.stage.cluster())
    assert "ZeroDivisionError" in person.workspace.problem.message
    person.choose("dcsbm")
    assert person.sees_what_fit_gives() and not person.workspace.problem


def test_what_was_moved_by_hand_stays_while_the_rest_is_learnt(person):
    person.turn("beta-3", 0.5)
    person.do(lambda workspace: workspace.change(learning(workspace.settings, keep_by_hand=True)))
    assert person.workspace.settings.given == {"beta": {3: 0.5}} and person.sees_what_fit_gives()
    learnt = {key for key, knob in knobs(person.workspace).items() if knob.is_learnt}
    assert "beta-2" in learnt and "gamma" in learnt and "beta-3" not in learnt


def test_colours_outlive_a_method_that_starts_from_one_group(person):
    def colours():
        return person.workspace.stage.clustering.identities[person.workspace.result.clusters]

    person.do(lambda workspace: workspace.open(Source.sample("planted-10k")))
    before = colours()
    person.choose("pics")
    assert (colours() == before).mean() > 0.6


def test_a_filter_can_be_undone_and_one_that_leaves_nothing_is_refused(person):
    person.turn("filters-max_size", 3)
    assert list(person.workspace.network.size_counts) == [2, 3] and person.sees_what_fit_gives()
    person.turn("filters-core", 1000)
    assert "no edge" in person.workspace.problem.message
    assert knobs(person.workspace)["filters-core"].value == 0
    person.turn("filters-max_size", 4)
    assert person.workspace.network is person.workspace.whole


def test_gamma_can_be_set_before_anything_is_learnt(person):
    person.do(lambda workspace: workspace.stage.clustering.clear(workspace.settings))
    person.turn("gamma", 3)
    assert person.workspace.result.parameters.gamma == {2: 3, 3: 3, 4: 3}


def test_the_settled_picture_does_not_depend_on_when_beta_is_learnt(person, monkeypatch):
    early, may_start, hmll = (
        person.workspace.stage.player.moment,
        threading.Event(),
        METHODS["hmll"],
    )

    def late(*arguments):
        may_start.wait(300)
        yield from hmll.steps(*arguments)

    monkeypatch.setitem(METHODS, "hmll", replace(hmll, steps=late))
    person.do(lambda workspace: workspace.open(Source.sample("campus")), wait=False)
    person.wait_until(
        lambda w: not w.is_opening and w.stage.player.moment and w.stage.player.moment.settled
    )
    assert not np.array_equal(person.workspace.stage.player.moment.positions, early.positions)
    may_start.set()
    person.do(lambda workspace: None)
    assert np.array_equal(person.workspace.stage.player.moment.positions, early.positions)


def test_a_column_that_becomes_the_known_groups_stops_being_a_feature(person, tmp_path):
    (tmp_path / "edges.csv").write_text("".join(f"n{i},n{(i + 1) % 60}\n" for i in range(60)))
    rows = "".join(f"n{i},g{i % 2},c{i % 3}\n" for i in range(60))
    (tmp_path / "nodes.csv").write_text(f"id,group,city\n{rows}")
    person.do(lambda workspace: workspace.open(Source.path("own", tmp_path)))
    person.choose("pics")
    assert person.workspace.result.parameters.columns == ("city",)
    person.do(lambda w: w.change(replace(w.settings, known_groups="city")))
    assert person.workspace.result.parameters.columns == () and person.sees_what_fit_gives()
    person.turn("columns", ["city"])
    assert person.workspace.result.n_clusters == 3


def test_a_name_follows_its_cluster_through_a_change_of_gamma(person):
    workspace, members = person.workspace, person.workspace.result.clusters == 3
    person.pick(picking.spotlight_cluster, 3)
    person.pick(picking.rename, " The  third ")
    person.turn("gamma", 0.3)
    merged = np.bincount(workspace.result.clusters[members]).argmax()
    assert workspace.study().names == {merged: "The third"}


@pytest.mark.parametrize("is_first", [True, False])
def test_a_method_chosen_while_data_opens_is_kept(person, is_first):
    if is_first:
        person.do(Workspace.close)

    def open_and_choose(workspace):
        workspace.open(Source.sample("karate"))
        workspace.change(replace(workspace.settings, method="pics"))

    person.do(open_and_choose)
    assert person.workspace.network.n_nodes == 34 and person.workspace.settings.method == "pics"
    assert person.sees_what_fit_gives()
