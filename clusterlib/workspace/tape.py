"""The steps of one run, kept to be gone through again, within a bound on memory."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Ints
from clusterlib.forces.moment import LayoutStep
from clusterlib.methods.method import Step

MOST_BYTES = 64_000_000
OVERHEAD = 2000  # bytes of a step besides its arrays


class Entry(NamedTuple):
    """`number` counts the run's steps from 0. `identities` are the colours of its clusters."""

    number: int
    moment: LayoutStep | None
    result: Step | None
    identities: Ints | None = None

    @property
    def value(self) -> float:
        return self.moment.energy if self.moment else float(self._step.objective)

    @property
    def sentence(self) -> str:
        return self.moment.sentence if self.moment and not self.result else self._step.sentence

    @property
    def figure(self) -> str:
        if self.moment:
            return f"Energy {self.moment.energy:z.3f}"
        return f"{self._step.objective.name} {self._step.objective.figure}"

    @property
    def _step(self) -> Step:
        assert self.result
        return self.result


class Tape:
    """A run that outgrows the bound keeps every second step, then every fourth, and its last."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._stride, self._largest = 1, 0

    def append(self, moment: LayoutStep | None, result: Step | None = None) -> None:
        number = self.entries[-1].number + 1 if self.entries else 0
        if (number - 1) % self._stride:
            del self.entries[-1:]
        self.entries.append(Entry(number, moment, result))
        self._largest = max(self._largest, _bytes(moment) + _bytes(result))
        if len(self.entries) > max(MOST_BYTES // self._largest, 2):
            self._stride *= 2
            self.entries[:-1] = self.entries[:-1:2]

    def place_of(self, number: int) -> int:
        """Of the last entry that is no later than that step."""
        return max(bisect_right(self.entries, number, key=lambda entry: entry.number) - 1, 0)


def _bytes(step: LayoutStep | Step | None) -> int:
    """Twice its arrays, since showing a step works out as much again."""
    arrays = [each for each in vars(step).values() if isinstance(each, np.ndarray)] if step else []
    return OVERHEAD + 2 * sum(array.nbytes for array in arrays)
