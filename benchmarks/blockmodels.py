"""DCSBM beside NetworKit, igraph and graph-tool; MMSB; and the generators."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

import clusterlib as cl
from benchmarks.cases import Extent
from benchmarks.peers import as_igraph, as_networkit
from benchmarks.report import beside, duration, table
from benchmarks.timing import real_data, required, timed

REAL = (
    "football.gml",
    "polbooks.gml",
    "email-Eu-core",
    "polblogs.gml",
    "cora",
    "ca-GrQc.txt",
    "facebook-pages",
    "email-Enron.txt",
)


def real(name: str) -> cl.Network:
    """Made simple, and cut to its largest component."""
    whole = as_igraph(cl.load(real_data(name))).simplify()
    return cl.load(whole.connected_components().giant().get_edgelist())


GRAPHS: dict[str, Callable[[], cl.Network]] = {
    **{Path(name).stem: partial(real, name) for name in REAL},
    "bipartite, 3k": lambda: cl.filtered(
        cl.blockmodel(3000, 30_000, 12, "bipartite", seed=9), core=1
    ),
    "LFR 10k, μ 0.3": lambda: cl.lfr(10_000, 0.3, seed=9),
    "LFR 10k, μ 0.6": lambda: cl.lfr(10_000, 0.6, seed=9),
    "LFR 100k, μ 0.3": lambda: cl.lfr(100_000, 0.3, sizes=(50, 1000), seed=9),
}


def modularity(_: Extent) -> str:
    """Every tool starts with its own graph built, and the modularities are means of five."""
    import networkit

    def row(title: str) -> list[str]:
        network = GRAPHS[title]()
        graph, peer = as_networkit(network), as_igraph(network)

        def plm() -> networkit.Partition:
            return networkit.community.PLM(graph).run().getPartition()

        quality = statistics.mean(
            cl.fit(network, "dcsbm", seed, gamma=1).objective.value for seed in range(5)
        )
        time.sleep(0.3)  # NetworKit's threads spin for a while after its last run
        ours = timed(cl.fit, network, "dcsbm", gamma=1)[0]
        times = [timed(run)[0] for run in (plm, lambda: peer.community_leiden("modularity"))]
        theirs = statistics.mean(
            networkit.community.Modularity().getQuality(plm(), graph) for _ in range(5)
        )
        return [
            title,
            duration(ours),
            *(f"{each / ours:.2g}×" for each in times),
            f"{quality - theirs:+.4f}",
        ]

    networkit.setNumberOfThreads(os.cpu_count())
    return table(["Graph", "Time", "PLM", "Leiden", "Modularity less PLM's"], map(row, GRAPHS))


def beside_graph_tool(_: Extent) -> str:
    python = required("GRAPH_TOOL_PYTHON", "a Python that has graph-tool")

    def row(title: str) -> list[str]:
        network = GRAPHS[title]()
        seeds = 5 if network.n_edges < 50_000 else 1
        runs = [timed(cl.fit, replace(network), "dcsbm", seed) for seed in range(seeds)]
        ours = statistics.median(seconds for seconds, _ in runs)
        length = statistics.median(result.objective.value for _, result in runs)
        if network.n_edges > 150_000:
            return [title, duration(ours), f"{length:,.0f}", ""]
        with tempfile.TemporaryDirectory() as folder:
            np.save(path := Path(folder, "edges.npy"), network.edges.members.reshape(-1, 2))
            script = Path(__file__).with_name("graph_tool_peer.py")
            printed = subprocess.check_output([python, "-Wignore", script, path, str(seeds)])
        seconds, lengths = zip(*json.loads(printed), strict=True)
        speed = f"{duration(ours)}; {beside(ours, statistics.median(seconds), 'graph-tool')}"
        return [title, speed, f"{length:,.0f}", f"{length / min(lengths) - 1:+.2%}"]

    cl.fit(cl.load("cores"), "dcsbm")
    return table(["Graph", "Time", "Description length", "Against graph-tool"], map(row, GRAPHS))


def mmsb(_: Extent) -> str:
    def row(title: str, groups: int) -> list[str]:
        seconds, auc = timed(cl.held_out_auc, GRAPHS[title](), groups)
        return [title, str(groups), duration(seconds), f"{auc:.3f}"]

    groups = {"email-Eu-core": 20, "ca-GrQc": 50, "LFR 100k, μ 0.3": 32}
    return table(["Graph", "Groups", "Time", "Held-out AUC"], map(row, groups, groups.values()))


def generators(_: Extent) -> str:
    calls = (
        partial(cl.blockmodel, 100_000, 1_000_000, 20),
        partial(cl.mixed_blockmodel, 100_000, 1_000_000, 20),
        partial(cl.lfr, 100_000, 0.3),
    )
    rows = ([f"`{call.func.__name__}`", duration(timed(call)[0])] for call in calls)
    return table(["Generator", "A million edges"], rows)
