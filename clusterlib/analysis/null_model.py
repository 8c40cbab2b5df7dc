"""Whether a method finds more in a network than in random ones with the same degrees."""

import math
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean, stdev
from typing import Any

import numpy as np
from scipy import special

from clusterlib.analysis.fits import Fit, check_fit, fit_task
from clusterlib.analysis.rewiring import rewired
from clusterlib.analysis.tasks import Progress, finished, gathered, outcomes
from clusterlib.methods.dcsbm import DCSBMParameters
from clusterlib.methods.method import Objective
from clusterlib.network import Network
from clusterlib.parameters import SEED, Number

SHUFFLES = Number("Shuffles", "How many random networks to compare with.", 3, 1000, whole=True)
CONFIDENCE = 0.999
ROUNDING = 1e-9


@dataclass(frozen=True)
class NullCheck:
    """A method's `objective` on a network, and on each `shuffled` one.

    `is_split` is false if it left the network in one piece, or every node alone.
    """

    objective: Objective
    shuffled: tuple[float, ...]
    is_split: bool

    @property
    def _leads(self) -> list[float]:
        """How much better the network scores than each shuffle."""
        sign, mine = 1 if self.objective.higher_is_better else -1, self.objective.value
        return [
            0.0 if math.isclose(mine, other, rel_tol=ROUNDING) else sign * (mine - other)
            for other in self.shuffled
        ]

    @property
    def z_score(self) -> float:
        """The lead over the shuffles' mean, in their standard deviations. Positive is better."""
        lead, spread = fmean(self._leads), stdev(self._leads)
        return lead / spread if spread else lead and math.copysign(math.inf, lead)

    @property
    def p_value(self) -> float:
        """The share of all the networks, this one included, that score at least as well."""
        return (1 + sum(lead <= 0 for lead in self._leads)) / (1 + len(self.shuffled))

    @property
    def passed(self) -> bool:
        """Few shuffles give a poor idea of their spread, so Student's t asks more of them."""
        count = len(self.shuffled)
        least = float(special.stdtrit(count - 1, CONFIDENCE)) * math.sqrt(1 + 1 / count)
        return self.is_split and min(self._leads) > 0 and self.z_score >= least

    @property
    def verdict(self) -> str:
        mine = self.objective
        usual = Objective(fmean(self.shuffled), unit=mine.unit)
        figures = (
            f"{mine.describe()}, against {usual.figure} on average for"
            f" {len(self.shuffled)} shuffles with the same degrees."
        )
        if not self.is_split:
            return f"The method finds no clusters here to check: {figures}"
        if self.passed:
            return f"These clusters are clearly stronger than chance gives: {figures}"
        return f"These clusters could be chance: {figures}"

    def __str__(self) -> str:
        return self.verdict


def null_check(
    network: Network,
    method: str = "hmll",
    shuffles: int = 20,
    seed: int = 0,
    executor: Executor | None = None,
    **parameters: Any,
) -> NullCheck:
    """Run a method on a network and on `rewired` copies of it, without regard to direction.

    It has `passed` if the network beats every shuffle, and lies beyond the range in which 99.9%
    of further shuffles would be expected.
    """
    check = finished(null_check_steps(network, method, shuffles, seed, executor, **parameters))
    assert check
    return check


def null_check_steps(
    network: Network,
    method: str = "hmll",
    shuffles: int = 20,
    seed: int = 0,
    executor: Executor | None = None,
    **parameters: Any,
) -> Iterator[Progress[NullCheck | None]]:
    """The check on the shuffles so far, or None before three. To cancel, stop iterating."""
    check_fit(network, method, parameters)
    shuffles, seed = SHUFFLES.check("shuffles", shuffles), SEED.check("seed", seed)
    # Shuffling arcs would also part those that run both ways, and that alone moves an objective.
    plain = replace(network, arcs=None) if network.is_directed else network

    def steps() -> Iterator[Progress[NullCheck | None]]:
        found: list[Fit] = []
        for new in outcomes(fit_task, [(plain, method, seed, parameters)], executor):
            found += new
            yield Progress(0, shuffles, lambda: None)
        draws = np.random.default_rng(seed).integers(2**62, size=shuffles).tolist()
        jobs = [(plain, method, draw, _comparable(parameters, found[0])) for draw in draws]
        yield from gathered(_shuffled_objective, jobs, partial(_check, found[0]), executor)

    return steps()


def _comparable(given: Mapping[str, Any], fit: Fit) -> Mapping[str, Any]:
    """Shuffles learn their own parameters, but modularities compare only at the same γ."""
    is_modularity = isinstance(fit.parameters, DCSBMParameters) and fit.parameters.gamma
    return {**given, "gamma": fit.parameters.gamma} if is_modularity else given


def _shuffled_objective(
    network: Network, method: str, seed: int, parameters: Mapping[str, Any]
) -> float:
    return fit_task(rewired(network, seed), method, seed, parameters).objective.value


def _check(fit: Fit, shuffled: Sequence[float]) -> NullCheck | None:
    is_enough = len(shuffled) >= SHUFFLES.low
    return NullCheck(fit.objective, tuple(shuffled), fit.is_split) if is_enough else None
