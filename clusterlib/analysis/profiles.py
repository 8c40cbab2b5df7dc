"""The network community profile: the best score found among the sets of each size.

Leskovec, Lang and Mahoney, "Empirical comparison of algorithms for network community detection"
(2010).
"""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from clusterlib.analysis.candidates import Best, Candidate, local_spectral, metis_mqi, walks
from clusterlib.analysis.component import largest_component
from clusterlib.analysis.scores import SCORES
from clusterlib.analysis.tasks import Progress, finished, outcomes
from clusterlib.engine.subgraphs import Graph
from clusterlib.errors import InputError
from clusterlib.network import Network
from clusterlib.parameters import SEED, Choice

LOCAL_SPECTRAL, METIS_MQI = "Local Spectral", "Metis+MQI"
METHODS = (LOCAL_SPECTRAL, METIS_MQI)
MOST_LEVELS, LEAST_PART = 10, 16  # halving stops at 1,024 parts, or at parts of so many nodes
TRIAL_EDGES, TRIALS = 600_000, (2, 16)  # smaller graphs can afford to be halved more times over

Search = tuple[int, Iterator[list[Best]]]
"""How many tasks there are, and their outcomes as they come."""


@dataclass(frozen=True)
class _Row:
    """Ids are looked up once, and only for a set that is still the best when a table is made."""

    candidate: Candidate
    ids: NDArray[Any]

    @cached_property
    def members(self) -> tuple[str, ...]:
        return tuple(self.ids[np.sort(self.candidate.nodes)].tolist())


def profile(
    network: Network,
    seed: int = 0,
    score: str = "conductance",
    executor: Executor | None = None,
    methods: Sequence[str] = METHODS,
) -> pd.DataFrame:
    """A row a set: its `size`, its score, the `method` that found it, and its `members` by id.

    Sets lie in the largest component, are scored within it, and hold at most half its volume. Each
    method keeps its best of every size below 100, and above that, of the sizes that share their
    first two digits.

    >>> from clusterlib import load
    >>> round(float(profile(load("karate"))["conductance"].min()), 4)
    0.1282
    """
    return finished(profile_steps(network, seed, score, executor, methods))


def profile_steps(
    network: Network,
    seed: int = 0,
    score: str = "conductance",
    executor: Executor | None = None,
    methods: Sequence[str] = METHODS,
) -> Iterator[Progress[pd.DataFrame]]:
    """The profile as it fills in. To cancel, stop iterating."""
    seed, score = SEED.check("seed", seed), Choice("", "", tuple(SCORES)).check("score", score)
    names = [methods] if isinstance(methods, str) else methods
    if not (names := [Choice("", "", METHODS).check("A method", name) for name in names]):
        raise InputError(f"methods must name {' or '.join(METHODS)}.")
    graph, rows = largest_component(network)
    searches = {name: _SEARCHES[name](graph, score, seed, executor) for name in names}
    return _merged(searches, score, network.nodes.index[rows].to_numpy(object))


def _walking(graph: Graph, score: str, seed: int, executor: Executor | None) -> Search:
    jobs = [(graph, score, *walk) for walk in walks(graph, np.random.default_rng(seed))]
    return len(jobs), outcomes(local_spectral, jobs, executor)


def _halving(graph: Graph, score: str, seed: int, executor: Executor | None) -> Search:
    n_nodes, n_edges = len(graph.degrees), len(graph.weights) // 2
    levels = int(np.clip(np.log2(n_nodes / LEAST_PART), 3, MOST_LEVELS))
    trials = int(np.clip(TRIAL_EDGES // (n_edges + 1), *TRIALS))

    def level_by_level() -> Iterator[list[Best]]:
        partitions = [[np.arange(n_nodes, dtype=np.int32)]] * trials
        for level in range(levels):
            jobs = [(graph, score, parts, (seed, level, n)) for n, parts in enumerate(partitions)]
            partitions = []
            for new in outcomes(metis_mqi, jobs, executor):
                partitions += [parts for _, parts in new]
                yield [best for best, _ in new]

    return levels * trials, level_by_level()


_SEARCHES = {LOCAL_SPECTRAL: _walking, METIS_MQI: _halving}


def _merged(
    searches: Mapping[str, Search], score: str, ids: NDArray[Any]
) -> Iterator[Progress[pd.DataFrame]]:
    rows: dict[tuple[str, int], _Row] = {}
    total = sum(count for count, _ in searches.values())
    yield (progress := Progress(0, total, partial(_table, {}, score)))
    for method, (_, search) in searches.items():
        for new in search:
            for best in new:
                for size, candidate in best.items():
                    held = rows.get((method, size))
                    if held is None or candidate.loss < held.candidate.loss:
                        rows[method, size] = _Row(candidate, ids)
                progress = Progress(progress.done + 1, total, partial(_table, dict(rows), score))
            yield progress


def _table(rows: Mapping[tuple[str, int], _Row], score: str) -> pd.DataFrame:
    sign = -1 if SCORES[score].higher_is_better else 1
    records = [
        (len(row.members), sign * row.candidate.loss, method, row.members)
        for (method, _), row in sorted(rows.items())
    ]
    kinds = {"size": "int64", score: "float64", "method": "str", "members": "object"}
    return pd.DataFrame(records, columns=list(kinds)).astype(kinds)
