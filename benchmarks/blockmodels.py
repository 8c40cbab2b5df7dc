"""DCSBM beside NetworKit, igraph and graph-tool; MMSB; and the generators.

python -m benchmarks.blockmodels [PYTHON_WITH_GRAPH_TOOL]

The real graphs come from the folder CLUSTERLIB_DATA, made simple and cut to their largest part.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import igraph
import networkit
import numpy as np

import clusterlib as cl
from benchmarks.timing import beside, timed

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


def as_igraph(network: cl.Network) -> igraph.Graph:
    return igraph.Graph(network.n_nodes, network.edges.members.reshape(-1, 2))


def graphs() -> dict[str, cl.Network]:
    found = {}
    for name in REAL if "CLUSTERLIB_DATA" in os.environ else ():
        whole = as_igraph(cl.load(Path(os.environ["CLUSTERLIB_DATA"], name))).simplify()
        found[Path(name).stem] = cl.load(whole.connected_components().giant().get_edgelist())
    return found | {
        "bipartite, 3k": cl.filtered(cl.blockmodel(3000, 30_000, 12, "bipartite", seed=9), core=1),
        "LFR 10k, μ 0.3": cl.lfr(10_000, 0.3, seed=9),
        "LFR 10k, μ 0.6": cl.lfr(10_000, 0.6, seed=9),
        "LFR 100k, μ 0.3": cl.lfr(100_000, 0.3, sizes=(50, 1000), seed=9),
    }


def modularity(network: cl.Network) -> str:
    """Every tool starts with its own graph built, and the modularities are means of five."""
    pairs = network.edges.members.reshape(-1, 2).astype(np.uint64)
    graph = networkit.GraphFromCoo(tuple(pairs.T.copy()), network.n_nodes)

    def plm() -> networkit.Partition:
        return networkit.community.PLM(graph).run().getPartition()

    peer = as_igraph(network)
    time.sleep(0.3)  # NetworKit's threads spin for a while after its last run
    ours = timed(cl.fit, network, "dcsbm", gamma=1)[0]
    ratios = [timed(run)[0] / ours for run in (plm, lambda: peer.community_leiden("modularity"))]
    quality = statistics.mean(
        cl.fit(network, "dcsbm", seed, gamma=1).objective.value for seed in range(5)
    )
    theirs = statistics.mean(
        networkit.community.Modularity().getQuality(plm(), graph) for _ in range(5)
    )
    return f"{1000 * ours:.1f} | {ratios[0]:.1f}× | {ratios[1]:.1f}× | {quality - theirs:+.4f}"


def general(network: cl.Network, python: str | None) -> str:
    seeds = 5 if network.n_edges < 50_000 else 1
    runs = [timed(cl.fit, replace(network), "dcsbm", seed) for seed in range(seeds)]
    ours, length = (
        statistics.median(each)
        for each in zip(*((t, r.objective.value) for t, r in runs), strict=True)
    )
    if not python or network.n_edges > 150_000:
        return f"{ours:.2f} s | {length:,.0f} |"
    with tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder, "edges.npy"), network.edges.members.reshape(-1, 2))
        script = Path(__file__).with_name("graph_tool_peer.py")
        seconds, lengths = zip(
            *json.loads(subprocess.check_output([python, "-Wignore", script, path, str(seeds)])),
            strict=True,
        )
    speed = beside(ours, statistics.median(seconds), "graph-tool")
    return f"{speed} | {length:,.0f} | {length / min(lengths) - 1:+.2%}"


def main() -> None:
    networkit.setNumberOfThreads(2)
    networks = graphs()
    print("| γ = 1 | ms | PLM's time | Leiden's time | Modularity less PLM's |")
    for name, network in networks.items():
        print(f"| {name} | {modularity(network)} |", flush=True)
    print("| General | Time | Nats | Against graph-tool's best |")
    for name, network in networks.items():
        print(f"| {name} | {general(network, next(iter(sys.argv[1:]), None))} |", flush=True)
    for name, groups in (("email-Eu-core", 20), ("ca-GrQc", 50), ("LFR 100k, μ 0.3", 32)):
        if name in networks:
            seconds, auc = timed(cl.held_out_auc, networks[name], groups)
            print(f"MMSB, {name}, {groups} groups: {seconds:.2f} s, held-out AUC {auc:.3f}")
    for generator in (cl.blockmodel, cl.mixed_blockmodel):
        print(
            f"{generator.__name__}, 1M edges: {timed(generator, 100_000, 1_000_000, 20)[0]:.1f} s"
        )
    print(f"lfr, 1M edges: {timed(cl.lfr, 100_000, 0.3)[0]:.1f} s")


if __name__ == "__main__":
    main()
