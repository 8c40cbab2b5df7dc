"""HMLL's whole untuned fit: scaling beside igraph, real data beside HyperNetX, and one huge edge.

python -m benchmarks.hmll [PYTHON_WITH_HYPERNETX]

The real data sets are read from the folder CLUSTERLIB_DATA.
"""

import json
import os
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import igraph
import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

import clusterlib as cl
from benchmarks.timing import beside, in_new_process, peak_gigabytes, timed
from clusterlib.render import painter
from clusterlib.render.palette import LIGHT, uniform
from clusterlib.render.scene import Scene, View
from clusterlib.workspace.compilation import warm_up


def fit(network: cl.Network, seed: int = 0) -> cl.Step:
    return cl.fit(replace(network), "hmll", seed)  # a copy has nothing cached


def ari(network: cl.Network, labels: Any) -> str:
    return f"ARI {adjusted_rand_score(network.nodes[network.known_groups], labels):.3f}"


def scaling(n_nodes: int) -> str:
    """The paper's model: groups of 200, and only the pairs carry signal."""
    fit(cl.load("campus"))
    each = 10 * n_nodes // 3
    network = cl.hypergraph_blockmodel(
        n_nodes, n_nodes // 200, {2: (each, 0.6), 3: (each, 0), 4: (each, 0)}, seed=5
    )
    ours, result = timed(fit, network)
    line = f"{n_nodes:,} nodes: {ari(network, result.labels)}, peak {peak_gigabytes():.1f} GB, "
    if n_nodes > 100_000:
        return f"{line}{ours:.1f} s"
    _, members, weights = network.graph.edges
    peer = igraph.Graph(n_nodes, members.reshape(-1, 2), edge_attrs={"weight": weights.tolist()})
    theirs, found = timed(peer.community_leiden, "modularity", weights="weight")
    return f"{line}{beside(ours, theirs, 'Leiden')} for {ari(network, found.membership)}"


def real_data(folder: Path, python: str | None) -> None:
    for name in ("contact-primary-school-classes", "contact-high-school-classes", "walmart-trips"):
        network = cl.load(folder / name)
        ours, result = timed(fit, network)
        print(f"{name}: {ours:.3f} s, {ari(network, result.labels)}")
        if python and "school" in name:
            script, edges = Path(__file__).with_name("hypernetx_peer.py"), f"hyperedges-{name}.txt"
            printed = subprocess.check_output([python, script, folder / name / edges])
            for method, (theirs, labels) in json.loads(printed).items():
                labels = pd.Series(labels)[network.nodes.index]
                print(f"  {beside(ours, theirs, f'HyperNetX {method}')} for {ari(network, labels)}")


def one_large_edge(size: int) -> str:
    """One edge that holds every node, and a pair for each so that there is something to fit."""
    network = cl.hypergraph_blockmodel(size, 10, {2: (4 * size, 0.9), size: (1, 0)})
    positions = cl.layout(network, iterations=20).to_numpy(np.float32)
    style = painter.Style(uniform(size), LIGHT)

    def picture() -> None:
        canvas = painter.Painter()
        scene = Scene(network, positions, View.fitting(positions, 800, 600))
        while canvas.paint(scene, style, refine=True) or canvas.is_rough:
            pass

    tasks: dict[str, Callable[[], Any]] = {
        "fit": lambda: cl.fit(replace(network), beta={size: 1}),
        "layout": lambda: cl.layout(replace(network), iterations=100),
        "picture": picture,
    }
    parts = []
    for name, task in tasks.items():
        seconds, _ = timed(task)
        tracemalloc.start()
        task()
        parts.append(
            f"{name} {seconds:.2f} s and {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB"
        )
        tracemalloc.stop()
    return f"An edge of {size:,}: {', '.join(parts)}"


def main() -> None:
    for n_nodes in (100_000, 300_000, 1_000_000):
        print(in_new_process(scaling, n_nodes), flush=True)
    if folder := os.environ.get("CLUSTERLIB_DATA"):
        real_data(Path(folder), next(iter(sys.argv[1:]), None))
    warm_up()
    painter.smooth_ready.wait()
    for size in (5000, 50_000):
        print(one_large_edge(size))


if __name__ == "__main__":
    main()
