"""How well a method recovers a generator's planted groups, as its leading sliders move."""

import math
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from clusterlib.analysis.comparison import rand_index
from clusterlib.analysis.fits import fit_task
from clusterlib.analysis.tasks import Progress, finished, gathered
from clusterlib.errors import InputError
from clusterlib.generators.playground import Draw, Generator
from clusterlib.methods import find_method
from clusterlib.methods.dcsbm import DCSBMParameters
from clusterlib.methods.method import rounded
from clusterlib.network import Network
from clusterlib.parameters import SEED, Number

STOPS = {1: 21, 2: 11}  # on each slider, by how many move
STRIDES = (10, 5, 2, 1)  # every tenth stop is tried first, then every fifth, and so on
REMEMBERED = 64  # surveys
LOUVAIN: dict[str, Any] = {"gamma": 1.0}

Point = tuple[float, ...]


class Cell(NamedTuple):
    """What was found on one network. What could not be drawn or fitted stays NaN."""

    ari: float = math.nan
    clusters: float = math.nan
    louvain_ari: float = math.nan
    louvain_clusters: float = math.nan
    problem: str = ""


@dataclass(frozen=True)
class Survey:
    """All that decides the findings. The sliders that move are at their defaults in `generator`."""

    generator: Generator
    method: str
    seed: int
    given: Mapping[str, Any] = field(hash=False)

    @classmethod
    def of(cls, draw: Draw, method: str, seed: int, given: Mapping[str, Any]) -> Self:
        generator, chosen = draw.generator, find_method(method)
        if not generator.axes:
            raise InputError(f"{generator.title} plants no groups to recover.")
        chosen.parameters.of(chosen.title, given)
        unmoved = replace(generator, **dict.fromkeys(generator.axes))
        return cls(unmoved, chosen.name, SEED.check("seed", seed), given)

    @property
    def is_louvain(self) -> bool:
        return find_method(self.method).parameters(**self.given) == DCSBMParameters(**LOUVAIN)

    @cached_property
    def stops(self) -> dict[str, list[float]]:
        axes, controls = self.generator.axes, self.generator.controls()
        return {name: _stops(controls[name], STOPS[len(axes)]) for name in axes}

    @property
    def points(self) -> list[Point]:
        """Coarse first."""

        def fineness(stops: Sequence[tuple[int, float]]) -> list[bool]:
            return [any(place % stride for place, _ in stops) for stride in STRIDES]

        grid = sorted(product(*map(enumerate, self.stops.values())), key=fineness)
        return [tuple(value for _, value in stops) for stops in grid]

    def cell(self, point: Point) -> Cell:
        try:
            moved: dict[str, Any] = dict(zip(self.generator.axes, point, strict=True))
            network = replace(self.generator, **moved).call()()
            own = _scored(network, self.method, self.seed, self.given)
            return Cell(*own, *_scored(network, "dcsbm", self.seed, LOUVAIN))
        except InputError as error:
            return Cell(problem=str(error))

    def table(self) -> pd.DataFrame:
        """All that has been found so far."""
        return _table(self, _remembered(self))

    def steps(self, executor: Executor | None = None) -> Iterator[Progress[pd.DataFrame]]:
        found = _remembered(self)
        due = [point for point in self.points if point not in found]

        def summarise(cells: Sequence[Cell]) -> pd.DataFrame:
            found.update(zip(due, cells, strict=False))
            return _table(self, found)

        return gathered(self.cell, [(point,) for point in due], summarise, executor)


def recovery(
    generator: str,
    method: str = "hmll",
    seed: int = 0,
    executor: Executor | None = None,
    sliders: Mapping[str, Any] | None = None,
    **parameters: Any,
) -> pd.DataFrame:
    """A row for each stop of a playground generator's first slider, or first two for "hypergraph".

    At each, one network is drawn with the other `sliders` as given. `ari` and `clusters` are the
    method's, and `louvain_ari` and `louvain_clusters` are those of modularity at γ = 1.

    >>> found = recovery("ring", "dcsbm", gamma=2).set_index("cliques")
    >>> found["clusters"][30].item()
    30
    """
    survey = Survey.of(Draw(generator, sliders or {}), method, seed, parameters)
    return finished(survey.steps(executor))


@lru_cache(REMEMBERED)
def _remembered(survey: Survey) -> dict[Point, Cell]:
    """Cells outlive the network on show, which each move of a slider replaces."""
    return {}


def _stops(slider: Any, count: int) -> list[float]:
    assert isinstance(slider, Number)
    values = (np.geomspace if slider.log else np.linspace)(slider.low, slider.high, count)
    return sorted({round(each) if slider.whole else rounded(each) for each in values.tolist()})


def _table(survey: Survey, found: dict[Point, Cell]) -> pd.DataFrame:
    rows = [(*point, *cell) for point, cell in sorted(found.copy().items())]
    return pd.DataFrame(rows, columns=[*survey.stops, *Cell._fields])


def _scored(
    network: Network, method: str, seed: int, given: Mapping[str, Any]
) -> tuple[float, int]:
    fit = fit_task(network, method, seed, given)
    planted, _ = pd.factorize(network.nodes[network.known_groups])
    return rand_index(planted, fit.clusters), fit.n_clusters
