"""Background work in which the newest request replaces the older."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import TypeVar

from clusterlib.engine import cores
from clusterlib.errors import InputError
from clusterlib.workspace.allowance import Allowance

Item = TypeVar("Item")

WATCHED_FOR = 3.0  # seconds after the page last asked for a frame


def explained(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "The machine ran out of memory. Try a smaller part of the network."
    unforeseen = f"This is a fault in clusterlib ({type(error).__name__}). Its log has more."
    return str(error) if isinstance(error, InputError) else unforeseen


def log(error: Exception) -> None:
    if not isinstance(error, InputError | CancelledError):
        logging.getLogger("clusterlib").error("A computation failed", exc_info=error)


class Signal(threading.Condition):
    """The lock on one workspace, with a version that rises at each change.

    Its lanes draw on its `allowance` of the machine.
    """

    def __init__(self, allowance: Allowance | None = None) -> None:
        super().__init__()
        self.allowance = allowance or Allowance()
        self.version, self._n_watching = 0, 0
        self.watched_at = time.monotonic()

    def changed(self) -> None:
        with self:
            self.version += 1
            self.notify_all()

    def watch(self) -> None:
        with self:
            self.watched_at = time.monotonic()
            self.notify_all()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """For a request that may wait long for its turn."""
        with self:
            self._n_watching += 1
            self.watch()
        try:
            yield
        finally:
            with self:
                self._n_watching, self.watched_at = self._n_watching - 1, time.monotonic()

    @property
    def is_watched(self) -> bool:
        return self._n_watching > 0 or time.monotonic() - self.watched_at < WATCHED_FOR


class Lane:
    """Runs one generator at a time. Call it with the signal held.

    A replaced generator is dropped at its next yield. It has a thread of its own, so that its
    successor need not wait for that.
    """

    def __init__(
        self,
        signal: Signal,
        on_error: Callable[[Exception], None],
        share: cores.Share | None = None,
    ) -> None:
        self._signal, self._on_error = signal, on_error
        self._share = share or signal.allowance.computing
        self._ticket: object | None = None

    @property
    def is_busy(self) -> bool:
        return self._ticket is not None

    def start(
        self,
        items: Callable[[], Iterable[Item]],
        publish: Callable[[Item], None],
        *,
        finish: Callable[[], None] = lambda: None,
        delay: float = 0,
        wait: Callable[[], float] = lambda: 0,
    ) -> None:
        """Publish each item, then finish, both with the signal held.

        `delay` seconds pass before the work starts, and an item is held back for as long as `wait`
        gives seconds above zero, or nobody is watching.
        """
        ticket = self._ticket = object()
        due = time.monotonic() + delay

        def run() -> None:
            with self._signal:
                if not self._hold(ticket, lambda: due - time.monotonic()):
                    return
            with cores.working(self._share, lambda: self._ticket is ticket):
                for item in items():
                    with self._signal:
                        if not self._hold(ticket, wait):
                            return
                        publish(item)
                        self._signal.changed()
                    cores.give_way()
            self._end(ticket, finish)

        threading.Thread(target=self._guard, args=(ticket, run), daemon=True).start()
        self._signal.changed()

    def cancel(self) -> None:
        self._signal.allowance.drawing.is_awaited |= self.is_busy  # the next frame has the outcome
        self._ticket = None
        self._signal.changed()

    def _hold(self, ticket: object, wait: Callable[[], float]) -> bool:
        while self._ticket is ticket:
            seconds = wait() if self._signal.is_watched else math.inf
            if seconds <= 0:
                return True
            # Work that is slowed down to be watched is in no hurry.
            cores.rest(self._signal.allowance.animating if seconds < math.inf else None)
            self._signal.wait(None if seconds == math.inf else seconds)
        return False

    def _end(self, ticket: object, then: Callable[[], None]) -> None:
        with self._signal:
            if self._ticket is ticket:
                self.cancel()
                then()

    def _guard(self, ticket: object, run: Callable[[], None]) -> None:
        try:
            run()
        except Exception as caught:
            error = caught
            log(error)
            self._end(ticket, lambda: self._on_error(error))
