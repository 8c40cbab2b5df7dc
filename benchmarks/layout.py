"""The layout beside fa2 and igraph's DrL, and a whole BlackHole, on LFR graphs.

python -m benchmarks.layout
"""

import time
from dataclasses import replace

import igraph
import numpy as np
from fa2 import ForceAtlas2
from scipy import sparse
from scipy.spatial import KDTree
from sklearn.metrics import normalized_mutual_info_score

import clusterlib as cl
from benchmarks.timing import beside, in_new_process, peak_gigabytes, timed

FA2_ITERATIONS = 4


def lfr(nodes: int) -> cl.Network:
    return cl.lfr(nodes, 0.3, mean_degree=20.6, sizes=(20, 100), seed=3)


def purity(network: cl.Network, positions: np.ndarray) -> str:
    """The share of each node's ten nearest that are in its community."""
    groups = network.nodes["group"].to_numpy()
    nearest = KDTree(positions).query(positions, 11)[1][:, 1:]
    return f"purity {(groups[nearest] == groups[:, None]).mean():.2f}"


def beside_fa2() -> str:
    """Our time includes the set-up. fa2's does not."""
    network, ends = lfr(100_000), []
    ours, _ = timed(lambda: cl.layout(replace(network), iterations=100))
    ForceAtlas2(verbose=False, seed=0).forceatlas2(
        sparse.csr_matrix(network.links),
        iterations=FA2_ITERATIONS + 1,
        callbacks=[lambda *_: ends.append(time.perf_counter())],
    )
    times = beside(ours / 100, float(np.median(np.diff(ends))), "fa2")
    by_default = purity(network, cl.layout(network).to_numpy())
    return f"An iteration, {network.summary}: {times}; {by_default}"


def beside_drl() -> str:
    network = lfr(10_000)
    ours, table = timed(lambda: cl.layout(replace(network)))
    theirs, found = timed(igraph.Graph(10_000, network.edges.members.reshape(-1, 2)).layout_drl)
    ours_and_theirs = " and ".join(
        purity(network, np.array(each)) for each in (table, found.coords)
    )
    return f"A whole layout, {network.summary}: {beside(ours, theirs, 'DrL')}; {ours_and_theirs}"


def largest() -> str:
    cl.layout(lfr(40_000), iterations=10)
    network = lfr(1_000_000)
    seconds, _ = timed(cl.layout, network, iterations=100)
    return f"100 iterations, {network.summary}: {seconds:.1f} s, peak {peak_gigabytes():.2f} GB"


def blackhole(nodes: int) -> str:
    network = lfr(nodes)
    seconds, result = timed(lambda: cl.fit(replace(network), "blackhole"))
    nmi = normalized_mutual_info_score(network.nodes["group"], result.labels)
    return f"BlackHole in 2-D, {network.summary}: {seconds:.2f} s, NMI {nmi:.3f}"


def main() -> None:
    print(in_new_process(largest))
    for line in (blackhole(5000), blackhole(100_000), beside_fa2(), beside_drl()):
        print(line)


if __name__ == "__main__":
    main()
