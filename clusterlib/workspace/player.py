"""Plays a layout slowly enough to watch."""

import math
import time
from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from clusterlib.forces.moment import LayoutStep
from clusterlib.methods.method import Step
from clusterlib.workspace.lane import Lane, Signal
from clusterlib.workspace.tape import Tape

Item = TypeVar("Item")
Start = Literal["fresh", "catch up", "go on"]
"""A fresh run shows its start even if paused. One that catches up is hidden until it has."""

ITERATIONS_A_SECOND = 30
LONGEST_INTERVAL = 0.15
SPEEDS = (0.25, 1, 4)


class Player:
    """`moment` is the step on show, and `reached` its iteration. Call it with the signal held."""

    def __init__(
        self, signal: Signal, on_error: Callable[[Exception], None], can_show: Callable[[], bool]
    ) -> None:
        self.moment: LayoutStep | None = None
        self.tape = Tape()
        self.is_paused, self.is_drawn, self.speed = False, False, 1.0
        self.lane = Lane(signal, on_error)
        self._can_show, self._steps_allowed, self._shown_at = can_show, 0, 0.0
        self._hidden_until, self.reached = 0, 0

    @property
    def is_moving(self) -> bool:
        return self.lane.is_busy and (not self.is_paused or self._steps_allowed > 0)

    def play(
        self,
        items: Callable[[], Iterable[Item]],
        publish: Callable[[Item], None],
        start: Start,
        finish: Callable[[], None] = lambda: None,
    ) -> None:
        """`publish` passes each step to `show`."""
        self._steps_allowed = int(start != "go on")
        self._hidden_until = self.reached if start == "catch up" else 0
        self.lane.start(items, publish, finish=finish, wait=self._wait)

    def linger(self, seconds: float) -> None:
        self._shown_at += seconds / self.speed

    def show(self, moment: LayoutStep, result: Step | None = None) -> None:
        """`result` is what a method that moves the nodes has found by then."""
        if moment.iteration == 0:
            self.tape = Tape()
        self.tape.append(moment, result)
        if moment.iteration < self._hidden_until and not moment.settled:
            return
        self._hidden_until, self.reached = 0, moment.iteration
        self.is_drawn = False
        self.moment, self._steps_allowed = moment, max(self._steps_allowed - 1, 0)
        # Keep to the beat after a slightly late step, but never rush to catch up.
        self._shown_at = max(self._shown_at + self._interval, time.monotonic() - self._interval / 2)
        self._shown_at = min(self._shown_at, time.monotonic())

    def show_settled(self, moment: LayoutStep, result: Step | None = None) -> None:
        self.tape = Tape()
        self.show(moment, result)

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
