"""Which nodes change cluster from seed to seed."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
import pandas as pd

from clusterlib.analysis.comparison import differs
from clusterlib.analysis.fits import Fit, check_fit, fit_task
from clusterlib.analysis.tasks import Progress, finished, gathered
from clusterlib.network import Network
from clusterlib.parameters import seeds_of


def stability(
    network: Network,
    method: str = "hmll",
    seeds: int | Iterable[int] = range(10),
    executor: Executor | None = None,
    **parameters: Any,
) -> pd.DataFrame:
    """A row a node: its `cluster` with the first seed, and how often it `changes`.

    That is the share of the pairs of seeds between which it differs, in the sense of `compare`.
    """
    return finished(stability_steps(network, method, seeds, executor, **parameters))


def stability_steps(
    network: Network,
    method: str = "hmll",
    seeds: int | Iterable[int] = range(10),
    executor: Executor | None = None,
    **parameters: Any,
) -> Iterator[Progress[pd.DataFrame]]:
    """The table for the seeds so far, which is empty before two. To cancel, stop iterating."""
    check_fit(network, method, parameters)
    jobs = [(network, method, seed, parameters) for seed in seeds_of(seeds, 2)]
    return gathered(fit_task, jobs, partial(_table, network.nodes.index), executor)


def _table(ids: pd.Index, fits: Sequence[Fit]) -> pd.DataFrame:
    if len(fits) < 2:
        return pd.DataFrame({"cluster": 0, "changes": 0.0}, ids[:0])
    changes = sum(differs(one.clusters, other.clusters) for one, other in combinations(fits, 2))
    clusters = fits[0].clusters.astype(np.int64)
    return pd.DataFrame({"cluster": clusters, "changes": changes / comb(len(fits), 2)}, ids)
