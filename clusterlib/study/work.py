"""Long work is a generator: it yields what it is doing, and returns its outcome."""

from collections.abc import Callable, Generator
from typing import TypeVar

Outcome = TypeVar("Outcome")
Work = Generator[str, None, Outcome]


def outcome(work: Work[Outcome], report: Callable[[str], None] = lambda doing: None) -> Outcome:
    while True:
        try:
            report(next(work))
        except StopIteration as end:
            return end.value
