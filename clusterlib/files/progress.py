"""How far a reading has come. Whoever watches it can cancel it by raising."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Watcher = Callable[[float], object]

STRIDE = 4096

_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda share: None)


@contextmanager
def watching(callback: Watcher) -> Iterator[None]:
    """Have readers in this thread call back with a share, which rises from 0 to 1."""
    reached = 0.0

    def rising(share: float) -> None:
        nonlocal reached
        reached = min(max(reached, share), 1.0)
        callback(reached)

    token = _watcher.set(rising)
    try:
        yield
    finally:
        _watcher.reset(token)


def advance(share: float) -> None:
    _watcher.get()(share)


def stage(start: float, end: float) -> AbstractContextManager[None]:
    """Within it, 0 to 1 stands for this part of the whole."""
    outer = _watcher.get()
    outer(start)
    return watching(lambda share: outer(start + share * (end - start)))


def tracked(items: Iterable[Item], total: int, stride: int = STRIDE) -> Iterator[Item]:
    for done, item in enumerate(items):
        if not done % stride:
            advance(done / max(total, 1))
        yield item
