"""Undo, kept runs, parts of a network, analyses and saved files, without a page."""

import threading
from dataclasses import replace

import numpy as np

import clusterlib as cl
from clusterlib.files import progress
from clusterlib.generators.playground import Draw
from clusterlib.methods import METHODS
from clusterlib.study.study import DIFFERS
from clusterlib.ui import intents
from clusterlib.workspace import picking
from clusterlib.workspace.history import DRAWS_HELD
from clusterlib.workspace.knobs import knobs
from clusterlib.workspace.registry import Tab
from clusterlib.workspace.sources import Source
from clusterlib.workspace.viewer import Viewer
from clusterlib.workspace.workspace import Workspace


def seen(workspace):
    return (
        workspace.settings,
        workspace.network.summary,
        workspace.result.labels.tolist(),
        workspace.study().subject.places.tolist(),
    )


def test_every_change_can_be_undone_and_redone(person):
    changes = [
        lambda: person.turn("gamma", 0.5),
        lambda: person.turn("filters-max_size", 3),
        lambda: person.pick(picking.spotlight_cluster, 1),
        lambda: person.pick(picking.rename, "Second"),
        lambda: person.pick(picking.open_picked),
        lambda: person.choose("blackhole"),
        lambda: person.turn("seed", 2),
        lambda: person.choose("pics"),
        lambda: person.do(lambda workspace: workspace.open(Source.sample("karate"))),
        lambda: person.turn("filters-attribute", "club"),
        lambda: person.turn("filters-values", ["officer"]),
    ]
    states = [seen(person.workspace)]
    for change in changes:
        change()
        states.append(seen(person.workspace))
        assert states[-1] != states[-2]
    for is_undo, order in ((True, states[-2::-1]), (False, states[1:])):
        for state in order:
            person.do(lambda workspace, is_undo=is_undo: workspace.undo(is_undo))
            assert seen(person.workspace) == state and person.sees_what_fit_gives()


def test_undo_draws_again_the_networks_that_it_let_go(person):
    def seen_but_for_colours():
        return seen(person.workspace)[:3]

    states = []
    for cliques in range(3, 11):
        drawn = Source.generated(Draw("ring", {"cliques": cliques}))
        person.do(lambda workspace, drawn=drawn: workspace.open(drawn))
        states.append(seen_but_for_colours())
        person.turn("gamma", 2)
        states.append(seen_but_for_colours())
    assert len(person.workspace.history.data) == DRAWS_HELD + 1  # and the sample
    for is_undo, order in ((True, states[-2::-1]), (False, states[1:])):
        for state in order:
            person.do(lambda workspace, is_undo=is_undo: workspace.undo(is_undo))
            assert seen_but_for_colours() == state


def test_a_drag_is_one_change_and_a_new_change_ends_redoing(person):
    before = person.workspace.settings
    person.workspace.history.gesture = "slide:gamma"
    for value in (1, 2, 3):
        person.turn("gamma", value, wait=False)
    person.workspace.history.gesture = None
    person.do(Workspace.undo)
    assert person.workspace.settings == before and not person.workspace.history.past
    person.choose("dcsbm")
    assert not person.workspace.history.future


def test_a_cluster_opens_as_a_network_and_the_way_back_keeps_the_picture(person):
    workspace = person.workspace
    outer, moment = workspace.result, workspace.stage.player.moment
    person.pick(picking.spotlight_cluster, 2)
    person.pick(picking.open_picked)
    assert workspace.network.nodes.index.equals(outer.labels.index[outer.labels == 2])
    assert workspace.result.n_clusters > 1 and person.sees_what_fit_gives()
    person.pick(picking.back_to, 0)
    assert workspace.result is outer and workspace.stage.player.moment is moment


def test_findings_are_dropped_when_they_no_longer_hold(person):
    person.do(lambda workspace: workspace.open(Source.sample("karate")))
    person.do(lambda workspace: workspace.change(replace(workspace.settings, view="checks")))
    person.wait_until(lambda workspace: not workspace.stage.judging.running)
    first = person.workspace.study().findings.null
    assert first.objective == person.workspace.result.objective
    person.choose("dcsbm")
    person.wait_until(lambda workspace: not workspace.stage.judging.running)
    assert (
        person.workspace.study().findings.null.objective.name
        == "Modularity"
        != first.objective.name
    )


def test_saved_clusters_stand_even_if_the_method_now_gives_others(person, tmp_path, monkeypatch):
    saved, dcsbm = cl.fit(cl.load("karate"), "dcsbm", gamma=1), METHODS["dcsbm"]
    cl.export(saved, tmp_path / "old.clusterlib")

    def changed(network, parameters, seed):
        return dcsbm.steps(network, replace(parameters, gamma=3), seed)

    monkeypatch.setitem(METHODS, "dcsbm", replace(dcsbm, steps=changed))
    person.do(lambda workspace: workspace.open(Source.path("own", tmp_path / "old.clusterlib")))
    shown = person.workspace.result
    assert shown.labels.equals(saved.labels) and DIFFERS in shown.notes
    assert np.allclose(person.workspace.study().positions, cl.layout(saved.network))


def test_cancelling_stops_a_reader(person):
    has_begun, has_stopped = threading.Event(), threading.Event()

    def endless():
        try:
            while True:
                progress.advance(0.5)
                has_begun.set()
        finally:
            has_stopped.set()

    person.do(lambda workspace: workspace.open(Source("own", "endless", endless)), wait=False)
    assert has_begun.wait(60) and person.workspace.share_opened == 0.5
    person.do(Workspace.cancel)
    assert has_stopped.wait(60) and not person.workspace.problem


def test_one_gamma_for_every_size_has_its_sliders(person):
    person.do(
        lambda workspace: workspace.change(workspace.settings.giving({"gamma": 2, "beta": 1}))
    )
    assert knobs(person.workspace)["gamma-3"].value == 2 and person.sees_what_fit_gives()


def test_runs_outlive_many_filters(person):
    person.do(lambda workspace: workspace.open(Source.sample("les-miserables")))
    person.choose("pics")
    runs = person.workspace.study().runs
    for core in (2, 3, 4, 5, 6, 7):
        person.turn("filters-core", core)
    for _ in range(6):
        person.do(Workspace.undo)
    assert len(runs) == 2 and person.workspace.study().runs == runs


def test_a_saved_run_of_blackhole_gets_its_own_layout_back(person, tmp_path):
    workspace = person.workspace
    person.do(lambda workspace: workspace.open(Source.sample("karate")))
    person.choose("blackhole")
    collapsed = workspace.result
    person.choose("hmll")
    cl.export(workspace.study(), tmp_path / "a.clusterlib")
    person.do(lambda workspace: workspace.open(Source.path("own", tmp_path / "a.clusterlib")))
    person.do(lambda w: w.change(w.settings.running(collapsed.origin), recalls=True))
    assert np.array_equal(workspace.stage.player.moment.positions, collapsed.positions)


def test_an_unfinished_clustering_is_not_exported(person):
    workspace = person.workspace
    person.do(lambda _: workspace.stage.clustering.show(workspace.result, final=False))
    tab = Tab(workspace, Viewer(workspace))
    person.do(lambda _: intents.carry_out(None, tab, "export", {"file": ".txt", "sheet": {}}))
    assert "has not finished" in workspace.problem.message and not workspace.exporter.lane.is_busy
