"""The layout beside fa2 and igraph's DrL, and a whole BlackHole, on LFR graphs."""

import time
from dataclasses import replace

import numpy as np
from fa2 import ForceAtlas2
from scipy import sparse
from scipy.spatial import KDTree
from sklearn.metrics import normalized_mutual_info_score

import clusterlib as cl
from benchmarks.cases import Extent
from benchmarks.peers import as_igraph
from benchmarks.report import beside, duration, table
from benchmarks.timing import Peak, cost, timed

FA2_ITERATIONS = 4


def lfr(nodes: int) -> cl.Network:
    return cl.lfr(nodes, 0.3, mean_degree=20.6, sizes=(20, 100), seed=3)


def purity(network: cl.Network, positions: np.ndarray) -> str:
    """The share of each node's ten nearest that are in its community."""
    groups = network.nodes["group"].to_numpy()
    nearest = KDTree(positions).query(positions, 11)[1][:, 1:]
    return f"{(groups[nearest] == groups[:, None]).mean():.2f}"


def beside_fa2(nodes: int) -> list[str]:
    """Our time includes the set-up. fa2's does not."""
    network, ends = lfr(nodes), []
    ours = timed(lambda: cl.layout(replace(network), iterations=100))[0] / 100
    ForceAtlas2(verbose=False, seed=0).forceatlas2(
        sparse.csr_matrix(network.links),
        iterations=FA2_ITERATIONS + 1,
        callbacks=[lambda *_: ends.append(time.perf_counter())],
    )
    times = f"{duration(ours)}; {beside(ours, float(np.median(np.diff(ends))), 'fa2')}"
    by_default = purity(network, cl.layout(network).to_numpy())
    return [f"An iteration, {nodes:,} nodes", times, f"Purity {by_default} by default"]


def beside_drl(nodes: int) -> list[str]:
    network = lfr(nodes)
    ours, positions = timed(lambda: cl.layout(replace(network)))
    theirs, found = timed(as_igraph(network).layout_drl)
    times = f"""{duration(ours)}; {beside(ours, theirs, "igraph's DrL")}"""
    purities = " and ".join(purity(network, np.array(each)) for each in (positions, found.coords))
    return [f"A whole layout, {nodes:,} nodes", times, f"Purity {purities}"]


def iterations(nodes: int) -> list[str]:
    network, peak = lfr(nodes), Peak()
    seconds, _ = timed(cl.layout, network, iterations=100)
    return [f"100 iterations, {nodes:,} nodes", cost(seconds, peak.kilobytes), ""]


def blackhole(nodes: int) -> list[str]:
    network = lfr(nodes)
    seconds, result = timed(lambda: cl.fit(replace(network), "blackhole"))
    nmi = normalized_mutual_info_score(network.nodes["group"], result.labels)
    return [f"BlackHole in 2-D, {nodes:,} nodes", duration(seconds), f"NMI {nmi:.3f}"]


def layouts(extent: Extent) -> str:
    cl.layout(lfr(40_000), iterations=10)
    cl.fit(lfr(1000), "blackhole")
    tasks = (
        (beside_fa2, 100_000),
        (beside_drl, 10_000),
        (iterations, 1_000_000),
        (blackhole, 5000),
        (blackhole, 100_000),
    )
    rows = (task(min(nodes, max(extent.sizes))) for task, nodes in tasks)
    return table(["Task", "Time", "Quality"], rows)
