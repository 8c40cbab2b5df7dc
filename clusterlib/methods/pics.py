"""PICS: group the nodes and their features so that both matrices compress best.

It has no parameter. From one group of each, it splits groups and shuffles members between them for
as long as the description length falls.

Akoglu, Tong, Meeder and Faloutsos, "PICS: parameter-free identification of cohesive subgroups in
large attributed graphs" (2012).
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Ints, Longs
from clusterlib.engine.partition import by_size
from clusterlib.methods.method import Method, Objective, Offer, Step
from clusterlib.methods.pics_code import Grouping, Matrices, Side
from clusterlib.network import Network, counted
from clusterlib.parameters import Parameters

PATIENCE = 5  # failures in a row that end the search
MAX_SHUFFLES = 20
NEGLIGIBLE = 2e-4  # a share of the cost that is not worth another shuffle or round


@dataclass(frozen=True)
class PICSParameters(Parameters):
    """There are none."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PICSStep(Step):
    feature_assignment: Ints

    @property
    def feature_labels(self) -> pd.Series:
        """Each feature's group, indexed by feature name. 0 is the largest."""
        features = self.network.features
        names = features.names if features else pd.Index([], dtype="str", name="feature")
        return pd.Series(by_size(self.feature_assignment).astype(np.int64), names, name="group")


class Search:
    """One run. `best` only ever gets cheaper, and every step shows it."""

    def __init__(self, network: Network, seed: int) -> None:
        self.network, self.rng = network, np.random.default_rng(seed)
        self.best = Grouping.single(Matrices(network))
        self.sides: list[Side] = ["features", "nodes"] if network.features else ["nodes"]

    def steps(self) -> Iterator[Step]:
        """Split twice as many groups at once after a success, so that many take few rounds."""
        yield self._step("All nodes start in one group.")
        batch, failures = 1, 0
        while failures < PATIENCE:
            before = self.best.bits
            yield from self._split(failures, batch)
            yield from self._merge()
            if self.best.bits < before * (1 - NEGLIGIBLE):
                batch, failures = min(2 * batch, max(map(self.best.count, self.sides))), 0
            else:
                failures += 1
                batch = max(1, self.best.count("nodes") // 2**failures)
        yield self._step(
            f"Stopped when {PATIENCE} rounds of splits in a row saved next to nothing."
        )

    def _split(self, failures: int, batch: int) -> Iterator[Step]:
        """Try both kinds of split on each side and on both at once, and keep the cheapest."""
        start = self.best
        for spectral in (False, True):
            labels = {
                side: start.split(
                    side, self._chosen(start, side, failures, batch), spectral, self.rng
                )
                for side in self.sides
            }
            for sides in [[side] for side in self.sides] + [self.sides] * (len(self.sides) - 1):
                trial = start
                for side in sides:
                    trial = trial.relabelled(side, labels[side])
                how = "by a singular vector" if spectral else "by peeling off costly members"
                yield from self._try(trial, f"Split groups of {' and '.join(sides)} {how}")

    def _chosen(self, grouping: Grouping, side: Side, failures: int, batch: int) -> Longs:
        """The costliest groups, or after a failure any others."""
        groups = grouping.costliest(side)
        return (self.rng.permutation(groups) if failures else groups)[:batch]

    def _merge(self) -> Iterator[Step]:
        for side in self.sides:
            trial = self.best.merged(side)
            if trial.count(side) < self.best.count(side):
                yield from self._try(trial, f"Merged groups of {side}")

    def _try(self, trial: Grouping, action: str) -> Iterator[Step]:
        trial = yield from self._shuffle(trial, action)
        if trial.bits < self.best.bits:
            self.best = trial
            yield self._step(f"{action}, and shuffled: {counted(trial.count('nodes'), 'group')}.")

    def _shuffle(self, grouping: Grouping, action: str) -> Generator[Step, None, Grouping]:
        for _ in range(MAX_SHUFFLES):
            before = grouping.bits
            for side in reversed(self.sides):
                grouping = min(grouping, grouping.shuffled(side), key=lambda each: each.bits)
            yield self._step(f"{action}, and shuffling.", draft=True)
            if grouping.bits > before * (1 - NEGLIGIBLE):
                break
        return grouping

    def _step(self, sentence: str, draft: bool = False) -> Step:
        return PICSStep(
            self.network,
            self.best.nodes,
            Objective(self.best.bits, "Description length", higher_is_better=False, unit="bits"),
            sentence,
            PICSParameters(),
            () if self.network.features else ("There are no features, so only links were used.",),
            draft,
            feature_assignment=self.best.features,
        )


def steps(network: Network, parameters: PICSParameters, seed: int) -> Iterator[Step]:
    return Search(network, seed).steps()


def _split(result: Step) -> Offer:
    return Offer(
        "One group compresses best: naming each node's group takes more bits than any split saves.",
        "Split by modularity",
        "dcsbm",
        {"model": "assortative", "gamma": 1.0},
    )


PICS = Method(
    "pics",
    "PICS",
    "Groups nodes and their features together, so that both compress best.",
    PICSParameters,
    steps,
    _split,
)
