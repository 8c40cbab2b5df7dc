import os
import socket
import sys

import pandas as pd
import psutil
import pytest

import clusterlib as cl
from clusterlib.analysis import distant
from clusterlib.cli import main
from clusterlib.network import Network
from clusterlib.ui.app import create_app
from clusterlib.ui.hosting import Hosting
from clusterlib.workspace.sources import Source
from tests.ui.visiting import Visit, eventually

distributed = pytest.importorskip("distributed")

PLANTED = cl.blockmodel(120, 900, 4, mixing=0.1)


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distant.connect(cluster.scheduler_address) as connected,
    ):
        yield connected


def test_a_cluster_gives_the_same_results(client):
    def analyses(executor):
        return [
            cl.sweep(PLANTED, "dcsbm", gamma=[1, 6], seeds=2, executor=executor),
            cl.profile(PLANTED, 3, executor=executor),
            cl.stability(PLANTED, "dcsbm", 3, executor, gamma=6),
            pd.Series(cl.null_check(PLANTED, "dcsbm", 3, executor=executor, gamma=1).shuffled),
            pd.Series(cl.conductance_bounds(PLANTED, executor)),
        ]

    for ours, theirs in zip(analyses(None), analyses(client.get_executor()), strict=True):
        assert ours.equals(theirs)


def test_the_network_is_sent_once(client, monkeypatch):
    sent, network = [], cl.blockmodel(60, 300, 2)

    def counting(self, protocol):
        sent.append(self.summary)
        return object.__reduce_ex__(self, protocol)

    monkeypatch.setattr(Network, "__reduce_ex__", counting)
    cl.sweep(network, "dcsbm", gamma=[1, 2, 3], seeds=3, executor=client.get_executor())
    cl.null_check(network, "dcsbm", 3, executor=client.get_executor(), gamma=1)
    assert sent == [network.summary]


def test_the_command_and_the_app_use_the_scheduler(client, monkeypatch, capsys):
    def n_tasks():
        return client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)

    command, before = ["clusterlib", "sweep", "karate", "--gamma", "1,2", "--seeds", "2"], n_tasks()
    tables = []
    for more in ([], ["--scheduler", client.scheduler.address]):
        monkeypatch.setattr(sys, "argv", command + more)
        main()
        tables.append(capsys.readouterr().out)
    assert tables[0] == tables[1] and n_tasks() >= before + 4

    server = create_app(
        Source.sample("karate"), None, Hosting(executor=client.get_executor())
    ).server
    visit, tabs, before = (
        Visit(server.test_client()),
        server.extensions["clusterlib"].tabs,
        n_tasks(),
    )
    visit.until(lambda status: status["facts"]["final"])
    visit.tell("view", "checks")
    visit.settled()
    found = tabs.latest.workspace.stage.judging.findings
    tabs.close()
    assert found.stability.equals(cl.stability(cl.load("karate"), seeds=8))
    assert n_tasks() >= before + 20


def test_losing_workers_loses_no_fit(client):
    """Both are killed with the network on them and fits to do, and their nannies start others."""
    grid, gate = {"gamma": [0.5, 1, 2, 4], "seeds": 3}, distributed.Event(client=client)
    expected = cl.sweep(PLANTED, "dcsbm", **grid)
    assert cl.sweep(PLANTED, "dcsbm", executor=client.get_executor(), **grid).equals(expected)
    workers = client.run(os.getpid)
    held = [client.submit(gate.wait, pure=False, workers=[each]) for each in workers]
    eventually(
        lambda: all(client.run(lambda dask_worker: dask_worker.state.executing_count).values())
    )
    steps = cl.sweep_steps(PLANTED, "dcsbm", executor=client.get_executor(), **grid)
    assert [next(steps).done for _ in range(3)] == [0, 0, 0]
    for process in workers.values():
        psutil.Process(process).kill()
    client.cancel(held)
    *_, last = steps
    assert last.value.equals(expected)


def test_a_missing_scheduler_or_extra_is_named(monkeypatch):
    monkeypatch.setattr(distant, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(cl.InputError, match="No Dask scheduler answers"):
            distant.connect(f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    with pytest.raises(cl.InputError, match="not a scheduler's address"):
        distant.connect("nonsense://")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(cl.InputError, match=r"\[distributed\]"):
        distant.connect("tcp://127.0.0.1:8786")
