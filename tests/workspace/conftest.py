import time
from dataclasses import replace

import pytest

import clusterlib as cl
from clusterlib.render.painter import nodes_ready
from clusterlib.workspace import player
from clusterlib.workspace.compilation import warm_up
from clusterlib.workspace.knobs import knobs
from clusterlib.workspace.sources import Source
from clusterlib.workspace.workspace import Workspace


class Person:
    """Drives a workspace without a page."""

    def __init__(self, sample):
        self.workspace = Workspace()
        self.do(lambda workspace: workspace.open(Source.sample(sample)))

    def do(self, action, wait=True):
        with self.workspace.signal:
            action(self.workspace)
        if wait:
            self.wait_until(lambda w: not (w.is_opening or w.is_clustering or w.is_moving))

    def wait_until(self, condition):
        deadline = time.monotonic() + 300
        with self.workspace.signal:
            while not condition(self.workspace):
                assert time.monotonic() < deadline
                self.workspace.signal.watch()
                self.workspace.signal.wait(0.02)

    def turn(self, key, value, wait=True):
        self.do(lambda workspace: workspace.change(knobs(workspace)[key].turn(value)), wait)

    def choose(self, method):
        self.do(lambda workspace: workspace.change(replace(workspace.settings, method=method)))

    def pick(self, change, value=None):
        self.do(lambda workspace: workspace.change(change(workspace.study(), value)))

    def sees_what_fit_gives(self):
        workspace, settings = self.workspace, self.workspace.settings
        method, seed, given = settings.origin(workspace.network)
        expected = cl.fit(workspace.network, method, seed, **given)
        return workspace.stage.clustering.is_final and workspace.result.labels.equals(
            expected.labels
        )


@pytest.fixture
def person(monkeypatch):
    warm_up()
    assert nodes_ready.wait(300)
    monkeypatch.setattr(player, "ITERATIONS_A_SECOND", 1e6)
    monkeypatch.setattr(player, "LONGEST_INTERVAL", 0)
    someone = Person("campus")
    yield someone
    someone.do(Workspace.close)
