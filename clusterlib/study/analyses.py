"""The long analyses behind the views that judge a clustering, and what they have found so far."""

import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from clusterlib.analysis.bounds import Bounds, bound_steps
from clusterlib.analysis.compactness import compactness_steps
from clusterlib.analysis.null_model import NullCheck, null_check_steps
from clusterlib.analysis.profiles import LOCAL_SPECTRAL, profile_steps
from clusterlib.analysis.ranking import compare_methods_steps
from clusterlib.analysis.rewiring import rewired
from clusterlib.analysis.stability import stability_steps
from clusterlib.analysis.sweeps import sweep_steps
from clusterlib.analysis.tasks import Progress
from clusterlib.features import usual_columns
from clusterlib.methods.method import Step
from clusterlib.network import Network
from clusterlib.study.recovering import recovery_steps, survey_of
from clusterlib.study.settings import Settings
from clusterlib.study.sweeping import Plan, held, plan

SWEEP_SEEDS, STABILITY_SEEDS, SHUFFLES = 3, 8, 12
REFRESH = 0.25  # seconds between two answers so far


@dataclass(frozen=True, eq=False)
class Findings:
    profile: pd.DataFrame | None = None
    rewired: pd.DataFrame | None = None
    bounds: Bounds | None = None
    compactness: pd.DataFrame | None = None
    plan: Plan | None = None
    sweep: pd.DataFrame | None = None
    stability: pd.DataFrame | None = None
    null: NullCheck | None = None
    ranking: pd.DataFrame | None = None
    recovery: pd.DataFrame | None = None


News = tuple[str, Mapping[str, Any]]
"""What is being done, and new values for fields of the findings."""


class Analysis(NamedTuple):
    """`subject` gives all that the findings depend on, besides the network."""

    action: str
    subject: Callable[[Settings], Any]
    steps: Callable[[Step, Settings, Executor | None], Iterator[News]]

    def run(
        self, result: Step, settings: Settings, executor: Executor | None = None
    ) -> Iterator[News]:
        return self.steps(result, settings, executor)


def _reporting(field: str, doing: str, steps: Iterator[Progress[Any]]) -> Iterator[News]:
    due = 0.0
    for progress in steps:
        is_due = progress.done == progress.total or (progress.done and time.monotonic() > due)
        yield (
            f"{doing}: {progress.done:,} of {progress.total:,}.",
            {field: progress.value} if is_due else {},
        )
        due = time.monotonic() + REFRESH if is_due else due


def _profile(result: Step, settings: Settings, executor: Executor | None) -> Iterator[News]:
    network = result.network
    found: dict[str, Any] = {}
    search = partial(profile_steps, seed=settings.seed, score=settings.score, executor=executor)
    for doing, news in _reporting("profile", "Seeking the best sets", search(network)):
        found.update(news)
        yield doing, news
    yield from _reporting(
        "compactness",
        "Measuring them",
        compactness_steps(network, found["profile"], executor=executor),
    )
    yield "Rewiring the graph.", {}
    shuffled = rewired(network.graph, settings.seed)
    yield from _reporting(
        "rewired", "Seeking sets in it", search(shuffled, methods=[LOCAL_SPECTRAL])
    )
    if settings.score == "conductance":
        yield from _reporting(
            "bounds", "Working out the lower bounds", bound_steps(network, executor)
        )


def _sweep(result: Step, settings: Settings, executor: Executor | None) -> Iterator[News]:
    planned = plan(result, settings)
    yield "Starting the sweep.", {"plan": planned}
    steps = sweep_steps(
        _judged(result.network, settings),
        settings.method,
        seeds=range(settings.seed, settings.seed + SWEEP_SEEDS),
        executor=executor,
        **planned.parameters,
    )
    yield from _reporting("sweep", "Sweeping", steps)


def _checks(result: Step, settings: Settings, executor: Executor | None) -> Iterator[News]:
    method, seed, given = settings.origin(network := result.network)
    seeds = np.arange(STABILITY_SEEDS) + seed
    yield from _reporting(
        "stability",
        "Trying other seeds",
        stability_steps(network, method, seeds.tolist(), executor, **given),
    )
    yield from _reporting(
        "null",
        "Fitting shuffles",
        null_check_steps(network, method, SHUFFLES, seed, executor, **given),
    )


def _ranking(result: Step, settings: Settings, executor: Executor | None) -> Iterator[News]:
    unseen = {"pics": {"columns": usual_columns(result.network, settings.known_groups)}}
    steps = compare_methods_steps(
        _judged(result.network, settings), settings.seed, executor, unseen
    )
    return _reporting("ranking", "Running every method", steps)


def _recovery(result: Step, settings: Settings, executor: Executor | None) -> Iterator[News]:
    return _reporting("recovery", "Drawing and fitting", recovery_steps(settings, executor))


def _judged(network: Network, settings: Settings) -> Network:
    is_same = settings.known_groups == network.known_groups
    return network if is_same else replace(network, known_groups=settings.known_groups)


ANALYSES = {
    "profile": Analysis("Run the profile", lambda each: (each.score, each.seed), _profile),
    "sweep": Analysis(
        "Run the sweep",
        lambda each: (each.method, held(each), each.seed, each.known_groups),
        _sweep,
    ),
    "checks": Analysis("Run the checks", lambda each: each.fitting, _checks),
    "compare": Analysis("Run every method", lambda each: (each.seed, each.known_groups), _ranking),
    "recovery": Analysis("Run the survey", survey_of, _recovery),
}
