from dataclasses import replace

import numpy as np
import pytest

import clusterlib as cl
from clusterlib import methods
from clusterlib.forces.moment import LayoutStep
from clusterlib.workspace import tape, timeline
from clusterlib.workspace.sources import Source


def on_method(person, method, sample="karate"):
    person.do(lambda w: w.open(Source.sample(sample)))
    person.do(lambda w: w.change(replace(w.settings, method=method, timeline="method")))
    person.wait_until(lambda w: w.stage.timeline.tape.entries)
    return person.workspace.stage


def test_the_layout_is_rewound_to_what_it_was(person):
    stage = person.workspace.stage
    run = list(person.workspace.study().layout_steps())
    for place in (0, 40, 7):
        person.do(lambda w, place=place: stage.timeline.seek(place))
        assert np.array_equal(person.workspace.study().moment.positions, run[place].positions)
    person.do(lambda w: stage.timeline.step(-1))
    assert stage.shown.moment.iteration == 6
    person.do(lambda w: stage.timeline.seek(len(run) - 5))
    person.do(lambda w: stage.toggle_pause())
    assert stage.shown.moment.settled and stage.timeline.has_ended


@pytest.mark.parametrize("method", ["hmll", "dcsbm", "pics", "mmsb"])
def test_a_methods_timeline_holds_its_own_steps_and_leaves_the_result_alone(person, method):
    stage = on_method(person, method, "papers" if method == "pics" else "karate")
    name, seed, given = stage.settings.origin(stage.network)
    run = list(methods.moves(stage.network, name, seed, **given))
    assert len(stage.timeline.tape.entries) == len(run) > 2
    for place in (0, len(run) // 2, len(run) - 1):
        person.do(lambda w, place=place: stage.timeline.seek(place))
        study = person.workspace.study()
        assert study.result.labels.equals(run[place].labels)
        assert len(set(study.subject.places)) == study.result.n_clusters
        assert person.sees_what_fit_gives()


def test_playing_the_method_ends_on_its_result_and_a_new_value_is_answered(person, monkeypatch):
    monkeypatch.setattr(timeline, "LONGEST_STEP", 0)
    stage = on_method(person, "dcsbm")
    assert stage.shown.result.n_clusters == 34
    person.do(lambda w: stage.toggle_pause())
    assert stage.shown.result is stage.final
    person.do(lambda w: stage.restart())
    person.turn("gamma", 0.5)
    assert stage.shown.result.labels.equals(cl.fit(stage.network, "dcsbm", gamma=0.5).labels)


def test_blackhole_has_no_clusters_before_it_has_collapsed(person):
    person.choose("blackhole")
    stage = person.workspace.stage
    person.do(lambda w: stage.timeline.seek(3))
    assert stage.shown.result is None and stage.shown.moment.iteration == 3
    person.do(lambda w: stage.timeline.seek(10**6))
    assert stage.shown.result is stage.final


@pytest.mark.parametrize("length", [1, 2, 9, 10, 11, 333, 1024])
def test_a_long_run_is_thinned_evenly_and_keeps_its_ends(monkeypatch, length):
    monkeypatch.setattr(tape, "MOST_BYTES", 2_000_000)
    kept, positions = tape.Tape(), np.zeros((12_000, 2), np.float32)
    for iteration in range(length):
        kept.append(LayoutStep(iteration, positions, 0, "", False))
        assert 2 * positions.nbytes * len(kept.entries) <= tape.MOST_BYTES
    numbers = [entry.number for entry in kept.entries]
    assert numbers == [entry.moment.iteration for entry in kept.entries]
    assert (numbers[0], numbers[-1]) == (0, length - 1) and len(numbers) >= min(length, 5)
    assert len(set(np.diff(numbers[:-1]))) <= 1
