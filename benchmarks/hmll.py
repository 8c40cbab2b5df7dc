"""HMLL's whole untuned fit: beside igraph, beside HyperNetX, and with one huge edge."""

import json
import subprocess
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

import clusterlib as cl
from benchmarks.cases import MEDIUM, Extent
from benchmarks.peers import as_igraph
from benchmarks.report import beside, duration, table
from benchmarks.timing import Peak, gigabytes, in_new_process, real_data, required, timed
from clusterlib.render import painter
from clusterlib.render.palette import LIGHT, uniform
from clusterlib.render.scene import Scene, View
from clusterlib.workspace.compilation import warm_up

REAL = {
    "Primary school": "contact-primary-school-classes",
    "High school": "contact-high-school-classes",
    "walmart-trips": "walmart-trips",
}


def fit(network: cl.Network) -> cl.Step:
    return cl.fit(replace(network), "hmll")  # a copy has nothing cached


def ari(network: cl.Network, labels: Any) -> str:
    return f"{adjusted_rand_score(network.nodes[network.known_groups], labels):.3f}"


def _scaled(n_nodes: int) -> list[str]:
    """The paper's model: groups of 200, and only the pairs carry signal."""
    fit(cl.load("campus"))
    each = 10 * n_nodes // 3
    network = cl.hypergraph_blockmodel(
        n_nodes, n_nodes // 200, {2: (each, 0.6), 3: (each, 0), 4: (each, 0)}, seed=5
    )
    peak, (ours, result) = Peak(), timed(fit, network)
    row = [f"{n_nodes:,}", duration(ours), ari(network, result.labels), gigabytes(peak.kilobytes)]
    if n_nodes > MEDIUM:
        return [*row, ""]
    peer, weights = as_igraph(network.graph), network.graph.edges.weights.tolist()
    theirs, found = timed(peer.community_leiden, "modularity", weights=weights)
    return [*row, f"{beside(ours, theirs, 'Leiden')}, for ARI {ari(network, found.membership)}"]


def scaling(extent: Extent) -> str:
    sizes = [nodes for nodes in extent.sizes if nodes >= MEDIUM] or extent.sizes
    rows = (in_new_process(_scaled, nodes) for nodes in sizes)
    return table(["Nodes", "Time", "ARI", "Peak memory", "Peer"], rows)


def beside_hypernetx(_: Extent) -> str:
    python = required("HYPERNETX_PYTHON", "a Python that has HyperNetX")

    def row(title: str, name: str) -> list[str]:
        network, peer = cl.load(real_data(name)), ""
        ours, result = timed(fit, network)
        if "school" in name:
            script, edges = Path(__file__).with_name("hypernetx_peer.py"), f"hyperedges-{name}.txt"
            printed = subprocess.check_output([python, script, real_data(name) / edges])
            theirs, labels = min(json.loads(printed).values(), key=lambda run: run[0])
            agreement = ari(network, pd.Series(labels)[network.nodes.index])
            peer = f"""{beside(ours, theirs, "HyperNetX's quicker method")}, for {agreement}"""
        return [title, duration(ours), ari(network, result.labels), peer]

    return table(["Data", "Time", "ARI", "Peer"], map(row, REAL, REAL.values()))


def _with_one_large_edge(size: int) -> list[str]:
    """One edge that holds every node, and a pair for each so that there is something to fit."""
    network = cl.hypergraph_blockmodel(size, 10, {2: (4 * size, 0.9), size: (1, 0)})
    positions = cl.layout(network, iterations=20).to_numpy(np.float32)
    style = painter.Style(uniform(size), LIGHT)

    def picture() -> None:
        canvas = painter.Painter()
        scene = Scene(network, positions, View.fitting(positions, 800, 600))
        while canvas.paint(scene, style, refine=True) or canvas.is_rough:
            pass

    def cell(task: Callable[[], Any]) -> str:
        seconds, _ = timed(task)
        tracemalloc.start()
        task()
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return f"{duration(seconds)}, {most / 1e6:.0f} MB"

    return [
        f"{size:,} members",
        cell(lambda: cl.fit(replace(network), beta={size: 1})),
        cell(lambda: cl.layout(replace(network), iterations=100)),
        cell(picture),
    ]


def large_edges(_: Extent) -> str:
    warm_up().join()
    headings = ["One edge that holds every node", "Fit", "100 iterations of layout", "Picture"]
    return table(headings, map(_with_one_large_edge, (5000, 50_000)))
