"""The community profile beside NetworKit's PageRankNibble, and the cluster table.

python -m benchmarks.profile

ca-GrQc and email-Enron come from the folder CLUSTERLIB_DATA, made simple and cut to their largest
part.
"""

import os
import time
from itertools import pairwise
from pathlib import Path

import networkit
import numpy as np
import pandas as pd

import clusterlib as cl
from benchmarks.blockmodels import as_igraph
from benchmarks.timing import beside, timed

BANDS = (5, 10, 30, 100, 300, 1000, 3000)
NIBBLES = {1e-2: 200, 1e-3: 200, 1e-4: 100, 1e-5: 10}  # the number of seeds for each ε
SNAP = ".0345 | .0036 | .0025 | .0288 | .0634 | .0602"
SEEDS = 5


def real(name: str) -> cl.Network:
    whole = as_igraph(cl.load(Path(os.environ["CLUSTERLIB_DATA"], name))).simplify()
    return cl.load(whole.connected_components().giant().get_edgelist())


def least_by_band(sets: pd.DataFrame) -> pd.Series:
    bands = pd.cut(sets["size"], BANDS, right=False)
    return sets.groupby(bands, observed=False)["conductance"].min()


def row(name: str, seconds: float, least: pd.Series) -> str:
    return f"| {name} | {seconds:.2f} | {' | '.join(f'{v:.4f}'.lstrip('0') for v in least)} |"


def nibble(network: cl.Network) -> tuple[float, pd.Series]:
    """Only the search is timed, with the graph built and the sets scored outside it."""
    pairs = network.edges.members.reshape(-1, 2).astype(np.uint64)
    graph = networkit.GraphFromCoo(tuple(pairs.T.copy()), network.n_nodes)

    def search() -> list[set[int]]:
        rng = np.random.default_rng(0)
        return [
            networkit.scd.PageRankNibble(graph, 0.01, epsilon).expandOneCommunity(int(seed))
            for epsilon, count in NIBBLES.items()
            for seed in rng.choice(network.n_nodes, count)
        ]

    seconds, found = timed(search)
    ids = network.nodes.index
    scores = pd.DataFrame([cl.set_scores(network, ids[list(rows)]) for rows in found if rows])
    return seconds, least_by_band(scores)


def quality(network: cl.Network) -> None:
    """Our conductances are the medians over five seeds."""
    bands = " | ".join(f"{low:,}–{high - 1:,}" for low, high in pairwise(BANDS))
    print(f"| Least conductance on ca-GrQc | Seconds | {bands} |\n{'|---' * (len(BANDS) + 1)}|")
    times = {}
    for methods in (["Local Spectral"], ["Metis+MQI"], ["Local Spectral", "Metis+MQI"]):
        runs = [least_by_band(cl.profile(network, seed, methods=methods)) for seed in range(SEEDS)]
        name = " and ".join(methods)
        times[name] = timed(cl.profile, network, methods=methods)[0]
        print(row(name, times[name], pd.DataFrame(runs).median()), flush=True)
    theirs, least = nibble(network)
    print(row("NetworKit PageRankNibble", theirs, least))
    print(f"| SNAP `ncpplot`, not run here | | {SNAP} |\n")
    print(f"Local Spectral: {beside(times['Local Spectral'], theirs, 'NetworKit')}\n")


def first_points(network: cl.Network) -> float:
    start = time.perf_counter()
    next(progress for progress in cl.profile_steps(network) if len(progress.value))
    return time.perf_counter() - start


def main() -> None:
    quality(real("ca-GrQc.txt"))
    enron, planted = real("email-Enron.txt"), cl.load("planted-100k")
    print("| Task | Seconds |\n|---|---|")
    print(f"| email-Enron, first points of the profile | {first_points(enron):.2f} |")
    for name, *task in (
        ("email-Enron, whole profile", cl.profile, enron),
        ("email-Enron, rewiring", cl.rewired, enron),
        ("email-Enron, both bounds", cl.conductance_bounds, enron),
        ("1M edges, cluster table", cl.cluster_table, planted, cl.fit(planted, "dcsbm", gamma=1)),
    ):
        print(f"| {name} | {timed(*task)[0]:.2f} |", flush=True)


if __name__ == "__main__":
    main()
