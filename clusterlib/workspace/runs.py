"""The finished clusterings that are kept, to return to and to compare."""

import time

from clusterlib.engine.kernel import Ints
from clusterlib.methods.method import Origin, Step

MOST_RUNS = 20
ONE_DRAG = 1.0  # seconds


class Runs:
    """`kept` is replaced and never changed, so that a study can hold it."""

    def __init__(self) -> None:
        self.kept: dict[int, Step] = {}
        self.colours: dict[int, Ints | None] = {}
        self._added_at = 0.0

    def find(self, origin: Origin | None) -> int | None:
        return next((number for number, run in self.kept.items() if run.origin == origin), None)

    def add(self, run: Step, identities: Ints | None) -> None:
        """Of the results that a slider passes through, only the last stays."""
        number, last = self.find(run.origin), max(self.kept, default=0)
        if number is None:
            previous, now = self.kept[last].origin if last else None, time.monotonic()
            is_alike = previous and run.origin and previous[:2] == run.origin[:2]
            number = last if is_alike and last > 1 and now - self._added_at < ONE_DRAG else last + 1
            self._added_at = now
        self.kept = dict([*(self.kept | {number: run}).items()][-MOST_RUNS:])
        self.colours = {each: self.colours.get(each) for each in self.kept} | {number: identities}
