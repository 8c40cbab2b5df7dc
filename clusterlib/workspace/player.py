"""Plays a layout slowly enough to watch."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import TypeVar

from clusterlib.forces.layout import LayoutStep
from clusterlib.workspace.lane import Lane, Signal

Item = TypeVar("Item")

ITERATIONS_A_SECOND = 30
LONGEST_INTERVAL = 0.15
SPEEDS = (0.25, 1, 4)
ENERGIES_KEPT = 600


class Player:
    """`moment` is the step on show. Call it with the signal held."""

    def __init__(
        self, signal: Signal, on_error: Callable[[Exception], None], can_show: Callable[[], bool]
    ) -> None:
        self.moment: LayoutStep | None = None
        self.energies: deque[float] = deque(maxlen=ENERGIES_KEPT)
        self.is_paused, self.is_drawn, self.speed = False, False, 1.0
        self.lane = Lane(signal, on_error)
        self._can_show, self._steps_allowed, self._shown_at = can_show, 0, 0.0

    @property
    def is_moving(self) -> bool:
        return self.lane.is_busy and (not self.is_paused or self._steps_allowed > 0)

    def play(
        self, items: Callable[[], Iterable[Item]], publish: Callable[[Item], None], fresh: bool
    ) -> None:
        """`publish` passes each step to `show`. A fresh run shows its start even if paused."""
        self._steps_allowed = int(fresh)
        self.lane.start(items, publish, wait=self._wait)

    def show(self, moment: LayoutStep) -> None:
        if moment.iteration == 0:
            self.energies.clear()
        self.is_drawn = False
        if moment is not self.moment:
            self.energies.append(moment.energy)
        self.moment, self._steps_allowed = moment, max(self._steps_allowed - 1, 0)
        # Keep to the beat after a slightly late step, but never rush to catch up.
        self._shown_at = max(self._shown_at + self._interval, time.monotonic() - self._interval / 2)
        self._shown_at = min(self._shown_at, time.monotonic())

    def step(self) -> None:
        self.is_paused = True
        self._steps_allowed += self.lane.is_busy

    @property
    def _interval(self) -> float:
        return 1 / (ITERATIONS_A_SECOND * self.speed)

    def _wait(self) -> float:
        if self._steps_allowed:
            return 0
        if self.is_paused:
            return math.inf
        if not self._can_show():
            return 0.01
        # At normal speed every step is drawn, unless the page is very slow.
        interval = self._interval if self.is_drawn or self.speed > 1 else LONGEST_INTERVAL
        return self._shown_at + max(interval, self._interval) - time.monotonic()
