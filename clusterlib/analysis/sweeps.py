"""One method over a grid of settings, and the ranges where its answer holds still."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import combinations, product
from statistics import fmean
from typing import Any

import pandas as pd

from clusterlib.analysis.comparison import rand_index
from clusterlib.analysis.fits import Fit, check_fit, fit_task, known_agreement
from clusterlib.analysis.tasks import Progress, finished, gathered
from clusterlib.errors import InputError
from clusterlib.network import Network
from clusterlib.parameters import Number, seeds_of

STABLE_ARI = 0.9
COLUMNS = ("seed", "objective", "clusters", "seed_ari", "known_ari", "known_nmi", "stable")


def sweep(
    network: Network,
    method: str = "hmll",
    *,
    seeds: int | Iterable[int] = range(5),
    executor: Executor | None = None,
    stable_ari: float = STABLE_ARI,
    **parameters: Any,
) -> pd.DataFrame:
    """A row a fit, for every seed and every combination of the parameters given as lists.

    `seed_ari` is a fit's mean ARI with the other seeds of its setting. A setting is `stable` if its
    seeds agree, so do those of a setting next to it in one list, and the two agree with each other:
    all with a mean ARI of `stable_ari` or more. A fit that splits nothing, or all, is not stable.

    >>> from clusterlib import load
    >>> sweep(load("karate"), "dcsbm", gamma=[0.5, 1], seeds=[0])["clusters"].tolist()
    [2, 4]
    """
    return finished(
        sweep_steps(
            network, method, seeds=seeds, executor=executor, stable_ari=stable_ari, **parameters
        )
    )


def sweep_steps(
    network: Network,
    method: str = "hmll",
    *,
    seeds: int | Iterable[int] = range(5),
    executor: Executor | None = None,
    stable_ari: float = STABLE_ARI,
    **parameters: Any,
) -> Iterator[Progress[pd.DataFrame]]:
    """The sweep as it fills in, a setting at a time. To cancel, stop iterating."""
    axes = {name: _values(name, given) for name, given in parameters.items()}
    least = Number("", "", 0, 1).check("stable_ari", stable_ari)
    grid = _Grid(network, axes, seeds_of(seeds, 1), least)
    for setting in grid.settings:
        check_fit(network, method, setting)
    jobs = [(network, method, seed, setting) for setting in grid.settings for seed in grid.seeds]
    return gathered(fit_task, jobs, grid.table, executor)


def _values(name: str, given: Any) -> list[Any]:
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        return [given]
    if not (values := list(given)):
        raise InputError(f"{name} lists no value to try.")
    return values


class _Grid:
    """Makes the table from the fits so far, and remembers what it has already compared."""

    def __init__(
        self, network: Network, axes: Mapping[str, list[Any]], seeds: list[int], least: float
    ) -> None:
        self.network, self.axes, self.seeds, self.least = network, axes, seeds, least
        self.settings = [dict(zip(axes, each, strict=True)) for each in product(*axes.values())]
        self._rows: dict[int, list[dict[str, Any]]] = {}
        self._held: dict[tuple[int, int], bool] = {}

    def table(self, fits: Sequence[Fit]) -> pd.DataFrame:
        count = len(self.seeds)
        runs = [fits[stop - count : stop] for stop in range(count, len(fits) + 1, count)]
        for setting, run in enumerate(runs):
            if setting not in self._rows:
                self._rows[setting] = self._describe(setting, run)
        held = [pair for pair in self._neighbours(len(runs)) if self._holds(pair, runs)]
        stable = {setting for pair in held for setting in pair}
        rows = [row | {"stable": n in stable} for n in range(len(runs)) for row in self._rows[n]]
        return pd.DataFrame(rows, columns=[*self.axes, *COLUMNS])

    def _describe(self, setting: int, run: Sequence[Fit]) -> list[dict[str, Any]]:
        others: list[list[float]] = [[] for _ in run]
        for one, other in combinations(range(len(run)), 2):
            ari = rand_index(run[one].clusters, run[other].clusters)
            others[one].append(ari)
            others[other].append(ari)
        return [
            self.settings[setting]
            | {"seed": seed, "objective": fit.objective.value, "clusters": fit.n_clusters}
            | {"seed_ari": fmean(aris or [math.nan]), "is_split": fit.is_split}
            | known_agreement(self.network, fit.clusters)
            for seed, fit, aris in zip(self.seeds, run, others, strict=True)
        ]

    def _neighbours(self, count: int) -> Iterator[tuple[int, int]]:
        """The pairs among the first `count` settings that are one step apart in one list."""
        stride = 1
        for values in reversed([*self.axes.values()]):
            for setting in range(count - stride):
                if setting // stride % len(values) < len(values) - 1:
                    yield setting, setting + stride
            stride *= len(values)

    def _holds(self, pair: tuple[int, int], runs: Sequence[Sequence[Fit]]) -> bool:
        if pair not in self._held:
            fits = zip(runs[pair[0]], runs[pair[1]], strict=True)
            self._held[pair] = all(map(self._is_settled, pair)) and self.least <= fmean(
                rand_index(one.clusters, other.clusters) for one, other in fits
            )
        return self._held[pair]

    def _is_settled(self, setting: int) -> bool:
        rows = self._rows[setting]
        is_split = all(row["is_split"] for row in rows)
        return is_split and (len(rows) == 1 or fmean(r["seed_ari"] for r in rows) >= self.least)
