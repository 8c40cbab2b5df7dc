"""Whether a set that is well cut off also holds together."""

import math
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from clusterlib.analysis.bisection import halves, improved
from clusterlib.analysis.component import plain_graph
from clusterlib.analysis.scores import SCORES, Sets
from clusterlib.analysis.tasks import Progress, finished, gathered
from clusterlib.engine.kernel import Ints
from clusterlib.engine.prefixes import orderings_of
from clusterlib.engine.subgraphs import Graph, distances_from, induced
from clusterlib.errors import InputError
from clusterlib.network import Network
from clusterlib.parameters import SEED

SOURCES = 64
COLUMNS = {
    "size": int,
    "connected": bool,
    "mean_path_length": float,
    "conductance": float,
    "inner_conductance": float,
}
NodeSets: TypeAlias = pd.DataFrame | Iterable[Iterable[Any]]


def compactness(
    network: Network, sets: NodeSets, seed: int = 0, executor: Executor | None = None
) -> pd.DataFrame:
    """A row for each of `sets`, which is a profile or a list of collections of node ids.

    `mean_path_length` is in hops inside the set, over the pairs that have a path, from at most 64
    members. `inner_conductance` is that of the best cut that Metis+MQI finds inside the set, and
    `conductance_ratio` is outer over inner: above 1, the set splits more easily than it comes away.
    """
    return finished(compactness_steps(network, sets, seed, executor))


def compactness_steps(
    network: Network, sets: NodeSets, seed: int = 0, executor: Executor | None = None
) -> Iterator[Progress[pd.DataFrame]]:
    """The table as it fills in. To cancel, stop iterating."""
    graph, seed = plain_graph(network), SEED.check("seed", seed)
    listed = sets.get("members") if isinstance(sets, pd.DataFrame) else sets
    if not isinstance(listed, Iterable):
        raise InputError("sets must be a profile, or a list of collections of node ids.")
    jobs = [(graph, network.rows_of(members), seed) for members in listed]
    index = listed.index if isinstance(listed, pd.Series) else pd.RangeIndex(len(jobs))

    def tabulate(rows: Sequence[tuple[Any, ...]]) -> pd.DataFrame:
        table = pd.DataFrame(list(rows), index[: len(rows)], list(COLUMNS)).astype(COLUMNS)
        return table.assign(conductance_ratio=table["conductance"] / table["inner_conductance"])

    return gathered(_measure, jobs, tabulate, executor)


def _measure(graph: Graph, nodes: Ints, seed: int) -> tuple[int, bool, float, float, float]:
    rng, (part, leaving) = np.random.default_rng(seed), induced(graph, nodes)
    sources = rng.permutation(len(nodes))[:SOURCES]
    reached, hops = np.array([distances_from(part, source) for source in sources]).T
    is_connected = bool(reached[0] == len(nodes) - 1)
    alone = part._replace(degrees=np.maximum(part.degrees - leaving, part.linked))
    return (
        len(nodes),
        is_connected,
        hops.sum() / reached.sum() if reached.any() else math.nan,
        SCORES["conductance"].of(Sets.of_prefixes(graph, orderings_of([nodes])))[-1],
        _least_conductance(alone, rng) if is_connected else 0.0,
    )


def _least_conductance(graph: Graph, rng: np.random.Generator) -> float:
    everyone = np.arange(len(graph.degrees), dtype=np.int32)
    orders = [improved(graph, half)[0] for half in halves(graph, everyone, rng)]
    if not orders:
        return math.nan
    found = SCORES["conductance"].of(Sets.of_prefixes(graph, orderings_of(orders)))
    return np.fmin.reduce(found)
