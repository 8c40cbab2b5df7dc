"""The library and the command line beside igraph, in one run.

python -m benchmarks.library
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import igraph
import pandas as pd
from sklearn.metrics import normalized_mutual_info_score

import clusterlib as cl
from benchmarks.timing import beside, timed

SIZES = ((1000, 10), (10_000, 40), (100_000, 250))  # nodes and groups
METHODS = {
    "HMLL": ("hmll", {}),
    "DCSBM, γ learnt": ("dcsbm", {"model": "assortative"}),
    "DCSBM, general": ("dcsbm", {}),
}


def measure(n_nodes: int, n_groups: int, path: Path) -> dict[str, str]:
    network = cl.blockmodel(n_nodes, 10 * n_nodes, n_groups, mixing=0.35, size_ratio=3, seed=7)
    pairs = network.edges.members.reshape(-1, 2)
    pd.DataFrame(pairs).to_csv(path, header=False, index=False)
    peer, rows = igraph.Graph(n_nodes, pairs), {}

    ours, result = timed(cl.fit, network, "dcsbm", gamma=1)
    theirs, found = timed(peer.community_leiden, "modularity")
    rows["DCSBM, γ = 1"] = beside(ours, theirs, "igraph's Leiden")
    rows["its modularity"] = f"{result.objective:.4f}; Leiden {found.modularity:.4f}"
    for title, (method, parameters) in METHODS.items():
        ours, result = timed(cl.fit, network, method, **parameters)
        agreement = normalized_mutual_info_score(network.nodes["group"], result.labels)
        rows[title] = f"{ours:.3f} s; NMI {agreement:.2f}"
    command = [sys.executable, "-m", "clusterlib", "fit", path]
    rows["`clusterlib fit`"] = (
        f"{timed(subprocess.run, command, capture_output=True, check=True)[0]:.1f} s"
    )
    return rows


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        columns = [measure(*size, Path(folder, "edges.csv")) for size in SIZES]
    print("| |", " | ".join(f"{n_nodes:,} nodes" for n_nodes, _ in SIZES), "|")
    print("|---" * (len(SIZES) + 1) + "|")
    for title in columns[0]:
        print(f"| {title} |", " | ".join(column[title] for column in columns), "|")


if __name__ == "__main__":
    main()
