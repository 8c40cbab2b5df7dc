"""PICS on real data, at the paper's largest size, and pass by pass. It has no maintained peer.

python -m benchmarks.pics

The real data sets are read from the folder CLUSTERLIB_DATA.
"""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import normalized_mutual_info_score

import clusterlib as cl
from benchmarks.timing import in_new_process, peak_gigabytes, timed
from clusterlib.methods.pics_code import Grouping, Matrices


def row(title: str, network: cl.Network) -> str:
    cl.fit(cl.load("papers"), "pics")
    seconds, result = timed(lambda: cl.fit(replace(network), "pics"))  # a copy has nothing cached
    nmi = normalized_mutual_info_score(network.nodes[network.known_groups], result.labels)
    groups = f"{result.n_clusters} and {result.feature_labels.nunique()}"
    return f"| {title} | {seconds:.2f} s | {result.objective:,.0f} | {groups} | {nmi:.2f} |"


def planted(nodes: int) -> cl.Network:
    return cl.attributed_graph(nodes, 30, nodes * 30 // 77, 20, degree=7, features_each=7)


def largest() -> str:
    network = planted(77_000)
    ones = network.links.nnz + network.features.matrix.nnz
    line = row(f"77,000 nodes, 30,000 features, {ones:,} ones", network)
    return f"{line} peak {peak_gigabytes():.2f} GB"


def one_pass(nodes: int) -> str:
    """A shuffle of both sides and the recount, at the planted numbers of groups."""
    network, rng = planted(nodes), np.random.default_rng(0)
    matrices = Matrices(network.links, network.features.matrix, directed=False)
    sides = ((30, nodes), (20, matrices.n_features))
    labels = [rng.integers(groups, size=count, dtype=np.int32) for groups, count in sides]
    seconds, _ = timed(
        lambda: Grouping(matrices, *labels).shuffled("nodes").shuffled("features").bits
    )
    ones = len(matrices.rows["nodes"].columns)
    return f"A pass over {ones:,} ones: {1e3 * seconds:.1f} ms, {1e9 * seconds / ones:.1f} ns each"


def main() -> None:
    print("| Data | Time | Bits | Groups of nodes and features | NMI |\n|---|---|---|---|---|")
    print(in_new_process(largest))
    if folder := os.environ.get("CLUSTERLIB_DATA"):
        for name in ("cora", "facebook-pages"):
            print(row(name, cl.load(Path(folder, name))))
    for nodes in (15_000, 47_000, 150_000):
        print(one_pass(nodes))


if __name__ == "__main__":
    main()
