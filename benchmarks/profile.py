"""The community profile beside NetworKit's PageRankNibble."""

import time
from collections.abc import Iterator
from itertools import pairwise

import networkit
import numpy as np
import pandas as pd

import clusterlib as cl
from benchmarks.blockmodels import real
from benchmarks.cases import Extent
from benchmarks.peers import as_networkit
from benchmarks.report import duration, table
from benchmarks.timing import timed

BANDS = (5, 10, 30, 100, 300, 1000, 3000)
NIBBLES = {1e-2: 200, 1e-3: 200, 1e-4: 100, 1e-5: 10}  # the number of seeds for each ε
SNAP = (".0345", ".0036", ".0025", ".0288", ".0634", ".0602")
SEEDS = 5


def least_by_band(sets: pd.DataFrame) -> pd.Series:
    bands = pd.cut(sets["size"], BANDS, right=False)
    return sets.groupby(bands, observed=False)["conductance"].min()


def row(name: str, seconds: float, least: pd.Series) -> list[str]:
    return [name, f"{seconds:.2f}", *(f"{value:.4f}".lstrip("0") for value in least)]


def nibble(network: cl.Network) -> tuple[float, pd.Series]:
    """Only the search is timed, with the graph built and the sets scored outside it."""
    graph = as_networkit(network)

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


def quality(network: cl.Network) -> Iterator[list[str]]:
    """Our conductances are the medians over five seeds."""
    both = ["Local Spectral", "Metis+MQI"]
    for title, methods in (("Local Spectral", both[:1]), ("With Metis+MQI", both)):
        runs = [least_by_band(cl.profile(network, seed, methods=methods)) for seed in range(SEEDS)]
        yield row(
            title, timed(cl.profile, network, methods=methods)[0], pd.DataFrame(runs).median()
        )
    yield row("NetworKit's PageRankNibble", *nibble(network))
    yield ["SNAP's `ncpplot`, not run here", "", *SNAP]


def first_points(network: cl.Network) -> float:
    start = time.perf_counter()
    next(progress for progress in cl.profile_steps(network) if len(progress.value))
    return time.perf_counter() - start


def profiles(_: Extent) -> str:
    bands = [f"{low:,}–{high - 1:,}" for low, high in pairwise(BANDS)]
    least = table(["Method", "Seconds", *bands], quality(real("ca-GrQc.txt")))
    enron, tasks = real("email-Enron.txt"), (cl.profile, cl.rewired, cl.conductance_bounds)
    times = [first_points(enron), *(timed(task, enron)[0] for task in tasks)]
    headings = ["", "The first points", "The whole profile", "Rewiring", "Both bounds"]
    return f"{least}\n\n{table(headings, [['email-Enron', *map(duration, times)]])}"
