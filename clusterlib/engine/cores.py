"""Turns at the cores, so that one person's heavy work cannot starve the others' light work.

A thread computes during a turn, and gives way between two steps. The next turn goes to the share
that has lately used the least. A kernel cannot be interrupted, so a turn that overruns goes on
beside the others, and no longer keeps one waiting. Outside `working`, nothing here waits.
"""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, field

import numba

CORES: int = numba.config.NUMBA_NUM_THREADS
SLICE, OVERRUN = 0.02, 0.05  # seconds into a turn from which it gives way, and has overrun
HALF_LIFE = 3.0  # seconds in which past use comes to count half
ONLY_WATCHED = 30  # times as much as use that is awaited, so that answers come before animation
FOR_THE_LATE = 0.2  # the part of all use up to which those who have waited too long go first
NOTICED, PRESENT_FOR = 0.002, 1.0  # an owner who computed so long is present for so long


@dataclass(eq=False)
class Owner:
    """Work on a small network mostly holds the GIL, which it lets go of thousands of times.

    Beside other such work it would wait to get it back each time, so that goes one at a time.
    """

    is_small: bool = True


@dataclass(eq=False)
class Share:
    """One claim on the cores. The shares of one `owner` wait only when others are present.

    Attributes:
        is_awaited: Whether someone waits for its outcome, rather than watches it go by.
        patience: The seconds of waiting after which it may jump the queue.
        width: How many tasks of an analysis may run at once.
    """

    owner: Owner = field(default_factory=Owner)
    is_awaited: bool = True
    patience: float = math.inf
    width: int = CORES
    _used: float = 0.0
    _used_at: float = 0.0

    def use_at(self, now: float) -> float:
        return self._used * 0.5 ** ((now - self._used_at) / HALF_LIFE)

    def charge(self, seconds: float, now: float) -> None:
        self._used, self._used_at = self.use_at(now) + seconds, now


@dataclass(eq=False)
class Turn:
    share: Share
    is_granted: threading.Event = field(default_factory=threading.Event)
    asked: float = field(default_factory=time.monotonic)
    began: float = 0.0

    def is_late(self, now: float) -> bool:
        return now - self.asked > self.share.patience

    def rank_at(self, now: float) -> float:
        return self.share.use_at(now) * (1 if self.share.is_awaited else ONLY_WATCHED)


class Rota:
    """Who computes, and who is next."""

    def __init__(self, cores: int) -> None:
        self._cores, self._lock = cores, threading.Lock()
        self._waiting: list[Turn] = []
        self._running: list[Turn] = []
        self._present: dict[Owner, float] = {}
        self._everyone, self._late = Share(), Share()

    @property
    def is_crowded(self) -> bool:
        return len(self._present) > 1

    def ask(self, share: Share) -> Turn:
        with self._lock:
            self._waiting.append(turn := Turn(share))
        self.grant()
        return turn

    def end(self, turn: Turn, seconds: float) -> None:
        """Whether or not it has been granted."""
        with self._lock:
            (self._running if turn.is_granted.is_set() else self._waiting).remove(turn)
            turn.share.charge(seconds, now := time.monotonic())
            self._everyone.charge(seconds, now)
            self._late.charge(seconds * turn.is_late(turn.began), now)
            if seconds > NOTICED:
                self._present[turn.share.owner] = now
        self.grant()

    def grant(self) -> None:
        with self._lock:
            now = time.monotonic()
            self._present = {who: at for who, at in self._present.items() if now - at < PRESENT_FOR}
            self._present |= {t.share.owner: now for t in self._running if now - t.began > NOTICED}
            owners = len({*self._present, *(t.share.owner for t in self._running + self._waiting)})
            most = max(2, self._cores // owners) if owners > 1 else 2 * self._cores + 2
            held = Counter(turn.share for turn in self._running)
            fresh = [t.share.owner.is_small for t in self._running if now - t.began < OVERRUN]
            for turn in self._in_order(now):
                is_small = turn.share.owner.is_small
                is_free = len(fresh) < self._cores and not (is_small and any(fresh))
                if held[turn.share] < most and (is_free or owners == 1):
                    held[turn.share], turn.began = held[turn.share] + 1, now
                    fresh.append(is_small)
                    self._waiting.remove(turn)
                    self._running.append(turn)
                    turn.is_granted.set()

    def _in_order(self, now: float) -> list[Turn]:
        """If the late could always jump the queue, a busy server would do nothing but draw."""
        may_jump = self._late.use_at(now) < FOR_THE_LATE * self._everyone.use_at(now)
        return sorted(
            self._waiting, key=lambda t: 0 if may_jump and t.is_late(now) else t.rank_at(now)
        )

    @property
    def between_looks(self) -> float:
        """Nothing happens when a turn overruns, so those who wait share the looking out for it."""
        return OVERRUN * max(1, len(self._waiting) / 8)


class _Work(threading.local):
    share: Share | None = None
    is_wanted: Callable[[], bool] | None = None
    turn: Turn | None = None
    cpu_before = 0.0


rota, _work = Rota(CORES), _Work()


def current_share() -> Share | None:
    return _work.share


@contextmanager
def working(share: Share | None, is_wanted: Callable[[], bool] | None = None) -> Iterator[None]:
    """Wait for a turn, and charge this thread's work to `share`. Hold no lock on entering."""
    _work.share, _work.is_wanted = share, is_wanted
    try:
        give_way()
        yield
    finally:
        rest()
        _work.share = _work.is_wanted = None


def check() -> None:
    """End this thread's work if it is no longer wanted."""
    if _work.is_wanted and not _work.is_wanted():
        raise CancelledError


def rest(then: Share | None = None) -> None:
    """Give up the turn before waiting. `give_way` takes the next, for `then` if that is given."""
    _work.share = _work.share and (then or _work.share)
    if turn := _work.turn:
        _work.turn = None
        rota.end(turn, time.thread_time() - _work.cpu_before)


def give_way() -> None:
    """Like `check`, and let others go first if this turn is over. Hold no lock."""
    check()
    if _work.share is None or (_work.turn and time.monotonic() - _work.turn.began < SLICE):
        return
    rest()
    _work.turn, _work.cpu_before = rota.ask(_work.share), time.thread_time()
    while not _work.turn.is_granted.wait(rota.between_looks):
        check()
        rota.grant()
