"""Going back and forth through the layout's run, or the method's."""

import time
from collections.abc import Callable, Iterator
from itertools import repeat

from clusterlib import methods
from clusterlib.engine.kernel import Ints
from clusterlib.engine.matching import inherit
from clusterlib.methods.method import Origin, Step
from clusterlib.study import costs
from clusterlib.workspace.lane import Lane, Signal
from clusterlib.workspace.player import ITERATIONS_A_SECOND, Player
from clusterlib.workspace.tape import Entry, Tape

LONGEST_STEP, WHOLE_RUN = 0.5, 30  # seconds, at normal speed


class Timeline:
    """Call it with the signal held. The layout's tape is the player's, which is still growing.

    Attributes:
        cursor: The number of the step on show, or None for the present.
        recording: The lane that runs the method again for its steps, and `n_recorded` of them.
    """

    def __init__(
        self, player: Player, signal: Signal, on_error: Callable[[Exception], None]
    ) -> None:
        self.is_on_method = False
        self.cursor: int | None = None
        self.recording, self.replaying = Lane(signal, on_error), Lane(signal, on_error)
        self.n_recorded = 0
        self._player, self._allowance, self._recorded = player, signal.allowance, Tape()
        self._origin: Origin | None = None

    @property
    def tape(self) -> Tape:
        return self._recorded if self.is_on_method else self._player.tape

    @property
    def place(self) -> int:
        return (
            len(self.tape.entries) - 1 if self.cursor is None else self.tape.place_of(self.cursor)
        )

    @property
    def rewound(self) -> Entry | None:
        """What is on show in place of the present."""
        is_past = self.cursor is not None and self.place < len(self.tape.entries) - 1
        return self.tape.entries[self.place] if is_past else None

    @property
    def is_playing(self) -> bool:
        return self.replaying.is_busy or (not self.is_on_method and self._player.is_moving)

    @property
    def has_ended(self) -> bool:
        is_running = self.recording.is_busy if self.is_on_method else self._player.lane.is_busy
        return not (self.rewound or is_running)

    def switch(self, is_on_method: bool, cursor: int | None) -> None:
        self.replaying.cancel()
        self.is_on_method, self.cursor, self._player.is_paused = is_on_method, cursor, False
        if not is_on_method:
            self.record(None, None)

    def record(self, final: Step | None, identities: Ints | None) -> None:
        """Get the steps that led to a result, unless they are at hand."""
        if (origin := final.origin if final else None) == self._origin:
            return
        self._origin, self._recorded, self.n_recorded = origin, Tape(), 0
        self.recording.cancel()
        if not (final and origin):
            return

        def publish(news: int | Tape) -> None:
            if isinstance(news, Tape):
                self._recorded = news
            else:
                self.n_recorded = news

        def run_again() -> Iterator[int | Tape]:
            need = costs.of_fit(final.network, origin.method, origin.given)
            with self._allowance.spending("fit", "Going through the run again", need):
                yield from _recorded(final, origin, identities)

        self.recording.start(run_again, publish)

    def return_to_present(self) -> None:
        self.replaying.cancel()
        self.cursor = None

    def seek(self, place: int) -> None:
        """Pause at that place on the tape."""
        self.replaying.cancel()
        self._player.is_paused |= not self.is_on_method and self._player.lane.is_busy
        self._go_to(place)

    def step(self, by: int) -> None:
        if by > 0 and not (self.is_on_method or self.rewound):
            self._player.step()
        else:
            self.seek(self.place + by)

    def play(self) -> None:
        """From the cursor to the present, where a layout that has not settled goes on."""
        shown_at = time.monotonic()

        def advance(_: None) -> None:
            nonlocal shown_at
            shown_at = time.monotonic()
            if self.recording.is_busy:
                return
            self._go_to(self.place + 1)
            if self.cursor is None:
                self.replaying.cancel()
                self._player.is_paused = False

        self.replaying.start(
            lambda: repeat(None), advance, wait=lambda: shown_at + self._interval - time.monotonic()
        )

    @property
    def _interval(self) -> float:
        """Seconds for one entry. On a thinned tape that stands for several iterations."""
        entries = self.tape.entries
        count = max(len(entries), 1)
        if self.is_on_method or not entries:
            usual = max(WHOLE_RUN / count, 1 / ITERATIONS_A_SECOND)
        else:
            usual = (entries[-1].number + 1) / count / ITERATIONS_A_SECOND
        return min(usual, LONGEST_STEP) / self._player.speed

    def _go_to(self, place: int) -> None:
        if entries := self.tape.entries:
            self.cursor = entries[max(place, 0)].number if place < len(entries) - 1 else None


def _recorded(final: Step, origin: Origin, identities: Ints | None) -> Iterator[int | Tape]:
    """How many steps there are so far, and at last their tape.

    Colours are handed back from the result, so that a cluster has its last colour from its birth.
    """
    tape, (method, seed, given) = Tape(), origin
    for count, step in enumerate(methods.moves(final.network, method, seed, **given)):
        tape.append(None, step)
        yield count
    later = last = final.clusters if identities is None else identities[final.clusters]
    for place, entry in reversed([*enumerate(tape.entries)]):
        assert entry.result
        own = inherit(entry.result.clusters, later if entry.result.draft else last)
        tape.entries[place], later = entry._replace(identities=own), own[entry.result.clusters]
        yield count
    yield tape
