"""Undo and redo."""

import time
from typing import NamedTuple

from clusterlib.network import Network
from clusterlib.study.settings import Settings
from clusterlib.workspace.sources import Source

MOST_STATES, DRAWS_HELD = 200, 3
SMALL = 500_000  # nodes and edge members in all
ONE_GESTURE = 1.0  # seconds within which more values from one slider count as the same change


class State(NamedTuple):
    """Without `whole`, it is of a generated network that must be drawn again."""

    source: Source
    whole: Network | None
    settings: Settings


def _is_too_much(networks: set[Network]) -> bool:
    size = sum(each.n_nodes + len(each.edges.members) for each in networks)
    return len(networks) > 2 and size > SMALL


class History:
    """`gesture` names the drag that is under way, if any."""

    def __init__(self) -> None:
        self.past: list[State] = []
        self.future: list[State] = []
        self.gesture: str | None = None
        self._last: tuple[str | None, float] = None, 0.0

    @property
    def data(self) -> set[Network]:
        return {state.whole for state in self.past + self.future if state.whole}

    def keep_only(self, whole: Network | None) -> None:
        """Forget the way to other data."""
        for states in (self.past, self.future):
            states[:] = [state for state in states if state.whole in (whole, None)]

    def hold(self, source: Source, whole: Network | None) -> None:
        """Give the states of that source their network, or take it from them."""
        for states in (self.past, self.future):
            states[:] = [s._replace(whole=whole) if s.source is source else s for s in states]

    def record(self, left: State) -> None:
        """Note the state that a change leaves. Of large data sets, only two are held on to."""
        (gesture, when), self._last = self._last, (self.gesture, time.monotonic())
        self.future.clear()
        if not (self.gesture and gesture == self.gesture and time.monotonic() - when < ONE_GESTURE):
            self.past = [*self.past[-MOST_STATES:], left]
        drawn = {s.whole: s.source for s in reversed(self.past) if s.whole and s.source.draw}
        for source in list(drawn.values())[DRAWS_HELD:]:
            self.hold(source, None)
        while _is_too_much(self.data):
            del self.past[0]

    def next(self, is_undo: bool) -> State | None:
        return next(reversed(self.past if is_undo else self.future), None)

    def stepped(self, is_undo: bool, left: State) -> None:
        """The `next` state has been taken."""
        source, target = (self.past, self.future) if is_undo else (self.future, self.past)
        del source[-1:]
        target.append(left)
        self._last = None, 0.0
