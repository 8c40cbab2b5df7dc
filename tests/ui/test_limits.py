import gzip
import threading
import weakref
from dataclasses import replace

import numpy as np
import pytest

import clusterlib as cl
from clusterlib import methods
from clusterlib.analysis.tasks import stop_if_abandoned
from clusterlib.engine import cores
from clusterlib.methods.method import Origin
from clusterlib.study import costs
from clusterlib.ui.hosting import LEAST_MEMORY
from clusterlib.workspace import sources
from clusterlib.workspace.allowance import Allowance, Machine
from clusterlib.workspace.viewer import Viewer
from tests.ui.visiting import Visit, eventually


def granted(*turns):
    return [turn.is_granted.is_set() for turn in turns]


def test_the_next_turn_goes_to_whoever_has_used_least(monkeypatch):
    monkeypatch.setattr(cores, "OVERRUN", 1e9)
    rota, heavy, light = cores.Rota(1), cores.Share(), cores.Share()
    first, second = rota.ask(heavy), rota.ask(heavy)
    assert granted(first, second) == [True, True]  # alone, nobody waits
    asked_last = rota.ask(light)
    rota.end(first, 5)
    third = rota.ask(heavy)
    later = rota.ask(cores.Share())
    rota.end(second, 5)
    assert granted(asked_last, third, later) == [True, False, False]
    rota.end(asked_last, 0.001)
    assert granted(third, later) == [False, True]


def test_long_steps_keep_no_one_waiting_and_one_share_has_only_two(monkeypatch):
    monkeypatch.setattr(cores, "OVERRUN", 0)
    rota, heavy = cores.Rota(2), cores.Share()
    turns = [rota.ask(cores.Share()), *(rota.ask(heavy) for _ in range(4)), rota.ask(cores.Share())]
    assert granted(*turns) == [True, True, True, False, False, True]


def test_small_networks_go_one_at_a_time_and_large_ones_side_by_side(monkeypatch):
    monkeypatch.setattr(cores, "OVERRUN", 1e9)
    rota, sizes = cores.Rota(3), (True, True, False, False, False)
    turns = [rota.ask(cores.Share(cores.Owner(is_small))) for is_small in sizes]
    assert granted(*turns) == [True, False, True, True, False]


def test_an_answer_goes_before_an_animation_until_that_has_waited_too_long(monkeypatch):
    monkeypatch.setattr(cores, "OVERRUN", 1e9)
    monkeypatch.setattr(cores, "HALF_LIFE", 1e9)
    rota, watched, awaited = cores.Rota(1), cores.Share(is_awaited=False), cores.Share()
    rota.end(rota.ask(watched), 1)
    rota.end(rota.ask(awaited), 2)
    first, frame, answer, another = map(rota.ask, (cores.Share(), watched, awaited, awaited))
    rota.end(first, 0)
    assert granted(frame, answer) == [False, True]
    watched.patience = -1
    rota.end(answer, 0)
    assert granted(frame, another) == [True, False]


def test_an_idle_tab_expires_with_no_other_request(serve):
    served = serve(idle=0.002)
    Visit(served.browser()).tell("dismiss")
    assert eventually(lambda: len(served.tabs) == 0)


def test_a_closed_tabs_network_is_freed(serve):
    served = serve(idle=0.02)
    visit = Visit(served.browser())
    visit.upload("a.csv", "a,b\nb,c\n")
    visit.until(lambda status: status["values"]["source"] == "own" and not status["canCancel"])
    network = weakref.ref(served.tabs.latest.workspace.whole)
    assert eventually(lambda: network() is None)


def test_a_file_that_would_not_fit_is_not_read(share, monkeypatch):
    visit = Visit(share(memory=0.05).browser())
    visit.settled()
    monkeypatch.setattr(sources, "read_files", pytest.fail)
    visit.upload("small.csv.gz", gzip.compress(b"1,2\n" * 1_000_000))
    assert "Opening small.csv.gz needs about" in visit.notice()
    assert "left of its 50 MB" in visit.notice()
    assert visit.status()["values"]["source"] == "sample:karate"


def test_an_analysis_or_an_export_that_would_not_fit_is_refused(share):
    served = share(memory=0.015)
    visit = Visit(served.browser())
    visit.until(lambda status: status["facts"]["final"])
    visit.tell("export", {"file": "a.png", "sheet": {}})
    assert ".png needs about" in visit.notice()
    assert visit.export("a.csv").startswith(b"node,")
    workspace = served.tabs.latest.workspace
    allowance = workspace.signal.allowance
    with allowance.spending("other", "", min(allowance.room("other")) - 100):
        visit.tell("view", "checks")
        visit.settled()
    assert "This analysis needs about" in workspace.stage.judging.jobs["checks"].said


def test_a_fit_is_refused_by_its_size_and_by_what_others_hold():
    network, machine = cl.blockmodel(2000, 8000, 4), Machine(12e6, 10e6)
    mine, theirs = Allowance(machine), Allowance(machine)
    assert next(mine.steps(network, Origin("mmsb", 0, {"groups": 4})))
    with pytest.raises(cl.InputError, match=r"MMSB on this network needs about .* of its 10 MB"):
        next(mine.steps(network, Origin("mmsb", 0, {"groups": 200})))
    with theirs.spending("fit", "", 9e6), pytest.raises(cl.InputError, match="other tabs leave"):
        next(mine.steps(network, Origin("mmsb", 0, {"groups": 60})))
    assert mine.used == theirs.used == 0


def test_earlier_data_makes_room_for_new(share):
    served = share()
    visit = Visit(served.browser())
    for sample in ("karate", "les-miserables"):
        visit.tell("source", f"sample:{sample}")
        visit.settled()
    allowance = served.tabs.latest.workspace.signal.allowance
    allowance.recount()
    room = min(allowance.room("open")) + allowance.spare
    with pytest.raises(cl.InputError), allowance.spending("open", "", room + 1):
        pass
    assert visit.status()["facts"]["undo"]
    with allowance.spending("open", "", room - 1):
        assert not visit.status()["facts"]["undo"]


def test_a_fault_is_told_and_the_tab_goes_on(serve, monkeypatch):
    def broken(*_):
        raise ZeroDivisionError("/a/private/path")

    visit = Visit(serve().browser())
    visit.settled()
    monkeypatch.setitem(methods.METHODS, "pics", replace(methods.METHODS["pics"], steps=broken))
    visit.tell("method", "pics")
    assert "ZeroDivisionError" in visit.notice() and "private" not in visit.notice()
    with monkeypatch.context() as patch:
        patch.setattr(Viewer, "picture", broken)
        visit.until(lambda status: "could not be drawn" in status["parts"]["notice"])
    visit.tell("method", "dcsbm")
    status = visit.until(lambda status: status["facts"]["final"])
    assert "Problem" not in status["parts"]["notice"]


@pytest.mark.parametrize("view", ["network", "checks"])
def test_cancel_answers_at_once_and_ends_the_work(serve, monkeypatch, view):
    running, began = [], threading.Event()

    def endless(network, parameters, seed):
        running.append(seed)
        began.set()
        try:
            while True:
                stop_if_abandoned()
        finally:
            running.remove(seed)
        yield

    visit = Visit(serve().browser())
    visit.until(lambda status: status["facts"]["final"])
    monkeypatch.setitem(methods.METHODS, "hmll", replace(methods.METHODS["hmll"], steps=endless))
    visit.tell("replay") if view == "network" else visit.tell("view", view)
    visit.until(lambda _: began.is_set())
    assert not visit.tell("cancel").json["canCancel"]
    assert eventually(lambda: not running)


def test_the_least_default_has_room_for_ten_million_edges(tmp_path):
    """The estimates grow in proportion, so a hundredth of the network stands for it."""
    network, file = cl.blockmodel(10_000, 100_000, 10), tmp_path / "edges.csv"
    np.savetxt(file, 100 * network.edges.members.reshape(-1, 2), "%d", ",")
    fits = [costs.of_fit(network, method, {}) for method in methods.METHODS]
    work = max(*fits, costs.of_task("profile", network, "hmll", {}), costs.of_reading([file]))
    assert 100 * (costs.of_network(network) + work) + costs.MOST_TAPED < LEAST_MEMORY
