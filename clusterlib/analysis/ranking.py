"""Every method on one network, ranked by the scores of its clusters."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

import pandas as pd

from clusterlib.analysis.fits import check_fit, fit_task, known_agreement
from clusterlib.analysis.scores import score_table
from clusterlib.analysis.tasks import Progress, finished, gathered
from clusterlib.errors import InputError
from clusterlib.methods import METHODS, find_method
from clusterlib.network import Network
from clusterlib.parameters import SEED

# Lower is better for each. The means of the other four scores mostly tell how large clusters are.
RANKED = [
    "conductance",
    "expansion",
    "internal_density",
    "cut_ratio",
    "normalised_cut",
    "maximum_odf",
    "average_odf",
    "flake_odf",
]
COLUMNS = ["clusters", "seconds", "known_ari", "known_nmi", "modularity", *RANKED]
Settings = Mapping[str, Mapping[str, Any]]


def compare_methods(
    network: Network,
    seed: int = 0,
    executor: Executor | None = None,
    parameters: Settings | None = None,
) -> pd.DataFrame:
    """A row a method, the best first: the means of eight scores over its clusters, and its rank.

    `cumulative_rank` adds up its ranks on those means, after Lim, Kim and Lee (2016). A result that
    splits nothing cuts no edge, and would win, so it is ranked last. `parameters` holds any that
    are not to be learnt, by method: `{"dcsbm": {"gamma": 1}}`.
    """
    return finished(compare_methods_steps(network, seed, executor, parameters))


def compare_methods_steps(
    network: Network,
    seed: int = 0,
    executor: Executor | None = None,
    parameters: Settings | None = None,
) -> Iterator[Progress[pd.DataFrame]]:
    """The table of the methods so far. To cancel, stop iterating."""
    given, seed = {} if parameters is None else parameters, SEED.check("seed", seed)
    if not isinstance(given, Mapping) or not all(isinstance(v, Mapping) for v in given.values()):
        raise InputError("parameters must be by method, as in {'dcsbm': {'gamma': 1}}.")
    settings: dict[str, Mapping[str, Any]] = {name: {} for name in METHODS}
    settings |= {find_method(name).name: values for name, values in given.items()}
    for name, values in settings.items():
        check_fit(network, name, values)
    jobs = [(network, name, seed, values) for name, values in settings.items()]
    # One at a time, so that each is timed with the machine to itself.
    return gathered(_judge, jobs, partial(_ranked, list(settings)), executor, threads=1)


def _judge(
    network: Network, method: str, seed: int, parameters: Mapping[str, Any]
) -> dict[str, Any]:
    fit = fit_task(network, method, seed, parameters)
    scores = score_table(network, fit.clusters, fit.n_clusters).query("volume > 0")
    return {
        "clusters": fit.n_clusters,
        "seconds": fit.seconds,
        **known_agreement(network, fit.clusters),
        "modularity": scores["modularity"].sum(),
        **scores[RANKED].mean(),
        "is_split": fit.is_split,
    }


def _ranked(methods: list[str], rows: Sequence[dict[str, Any]]) -> pd.DataFrame:
    table = pd.DataFrame(list(rows), pd.Index(methods[: len(rows)], name="method"), COLUMNS)
    is_split = pd.Series([row["is_split"] for row in rows], table.index, bool)
    ranks = table[RANKED].where(is_split, axis=0).rank(na_option="bottom")
    table["cumulative_rank"] = ranks.sum(axis=1)
    return table.sort_values("cumulative_rank", kind="stable")
