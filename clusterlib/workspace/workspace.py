"""One browser tab: its data, the part of it that is on show, and the way back."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from clusterlib.engine import cores
from clusterlib.files import progress
from clusterlib.files.reading import GUESS
from clusterlib.methods.method import Step
from clusterlib.network import Network
from clusterlib.render.scene import Window
from clusterlib.study import costs
from clusterlib.study.settings import Settings
from clusterlib.study.study import USUAL_WINDOW, Study
from clusterlib.workspace.allowance import Allowance
from clusterlib.workspace.exporter import Exporter
from clusterlib.workspace.history import History, State
from clusterlib.workspace.lane import Lane, Signal, explained, log
from clusterlib.workspace.shelf import Shelf
from clusterlib.workspace.sources import Source
from clusterlib.workspace.stage import Stage

Arrange = Callable[[Network], tuple[Settings, Network]]
"""From the data to the settings to show it with, and the part of it that they leave."""

SMALL = 100_000  # edge members
UNDRAWN = "That view could not be drawn"


class Problem(NamedTuple):
    title: str
    message: str


class Workspace:
    """Hold `signal` to read it or to call it. Nothing here computes in the caller's thread.

    Attributes:
        opening: The source that was last tried, and `share_opened` is how far that has come.
        whole: The data before any filter.
        window: The one that the page last asked for, and `saved_window` one that it should take.
    """

    def __init__(self, allowance: Allowance | None = None) -> None:
        self.signal, self.history = Signal(allowance), History()
        self.signal.allowance.recount, self.signal.allowance.shed = self._recount, self._shed
        self.source: Source | None = None
        self.opening: Source | None = None
        self.whole: Network | None = None
        self.stage: Stage | None = None
        self.problem: Problem | None = None
        self.window, self.saved_window = USUAL_WINDOW, USUAL_WINDOW
        self.n_sources, self.n_opened, self.share_opened = 0, 0, 0.0
        self.exporter = Exporter(
            self.signal, self._failing("That could not be exported"), self.study
        )
        self._loader = Lane(self.signal, self._fail_to_load)
        self._shelf, self._first_settings = Shelf(), Settings()
        self._otherwise: tuple[Source, str] | None = None

    @property
    def settings(self) -> Settings:
        return self.stage.settings if self.stage else self._first_settings

    @property
    def network(self) -> Network | None:
        return self.stage.network if self.stage else None

    @property
    def result(self) -> Step | None:
        return self.stage.clustering.result if self.stage else None

    @property
    def is_opening(self) -> bool:
        return self._loader.is_busy

    @property
    def is_clustering(self) -> bool:
        return bool(self.stage and self.stage.clustering.is_busy)

    @property
    def is_moving(self) -> bool:
        return bool(self.stage and self.stage.is_moving)

    def study(self, window: Window | None = None) -> Study | None:
        """A snapshot, to work on without holding the signal."""
        if not (self.stage and self.whole):
            return None
        stage, shown = self.stage, self.stage.shown
        return Study(
            self.whole,
            stage.network,
            stage.settings,
            shown.result,
            shown.identities,
            stage.clustering.remarks if shown.result is stage.clustering.result else None,
            shown.moment,
            stage.clustering.runs.kept,
            window or self.window,
            stage.judging.findings,
        )

    def open(
        self,
        source: Source,
        arrange: Arrange | None = None,
        is_hurried: bool = False,
        otherwise: tuple[Source, str] | None = None,
    ) -> None:
        """Read in the background. What is open stays open unless that succeeds.

        If it `is_hurried`, the layout is first shown when it is as far on as the one it replaces.
        `otherwise` is what to open if it fails, and the title of the message.
        """
        beside, doing = self.source, f"Opening {source.title}"
        spending = partial(self.signal.allowance.spending, "open", doing)

        def advance(share: float) -> None:
            cores.check()
            self.share_opened = share

        def read() -> list[tuple[Source, Study | Network]]:
            with progress.watching(advance):
                is_read = source.files and not (source.make and source.reading == GUESS)
                with spending(costs.of_reading(source.files) if is_read else 0):
                    origin, found = source.read(beside)
            study = found if isinstance(found, Study) else Study(found, found, Settings(), None)
            if arrange:
                settings, network = arrange(study.whole)
                found = study = Study(study.whole, network, settings, None)
            study.network.check_nodes()
            with spending(_weight([study.whole, study.network], study.runs.values())):
                return [(origin, found)]

        self.opening, self.problem, self.share_opened = source, None, 0
        self._otherwise = otherwise
        self._loader.start(read, lambda found: self._adopt(*found, is_hurried))

    def _adopt(self, source: Source, found: Study | Network, is_hurried: bool) -> None:
        if isinstance(found, Network):  # only now, for a method may be chosen while it is read
            fresh = self.settings.for_other_data()
            fresh = replace(fresh, known_groups=found.known_groups, draw=source.draw)
            found = Study(found, found, fresh, None)
        self._record()
        self._otherwise = None
        reached = self.stage.player.reached if self.stage and is_hurried else 0
        self._shelf.forget(found.network)
        stage = self._show(source, found.whole, found.settings, found.network)
        if found.moment:
            stage.restore(found)
            self.saved_window = found.window
        else:
            stage.start(reached)

    def change(self, settings: Settings, recalls: bool = False) -> None:
        if not (self.source and self.whole):
            self._first_settings = settings
        elif settings != self.settings:
            is_only_a_look = replace(settings, view=self.settings.view) == self.settings
            self._go(
                State(self.source, self.whole, settings),
                recalls,
                (lambda: None) if is_only_a_look else self._record,
            )

    def undo(self, is_undo: bool = True) -> None:
        """Undo the last change, or else redo the last that was undone."""
        if state := self.history.next(is_undo):
            self._go(state, True, lambda: self.history.stepped(is_undo, self._state()))

    def cancel(self) -> None:
        """Stop the work that the page is telling of."""
        if self.is_opening:
            self._loader.cancel()
        elif self.exporter.lane.is_busy:
            self.exporter.lane.cancel()
        elif self.stage:
            (self.stage.clustering if self.is_clustering else self.stage.judging).cancel()

    def close(self) -> None:
        """Stop all work, and let go of the data and of any uploaded files."""
        self._loader.cancel()
        self.exporter.lane.cancel()
        if self.stage:
            self.stage.stop()
        self.source = self.opening = self.whole = self.stage = self.exporter.ready = None
        self.history, self._shelf = History(), Shelf()
        self._recount()

    def fail_to_draw(self, error: Exception) -> None:
        """It is told once, though every frame may fail."""
        if not (self.problem and self.problem.title == UNDRAWN):
            log(error)
            self.problem = Problem(UNDRAWN, explained(error))
            self.signal.changed()

    def _recount(self) -> None:
        with self.signal:
            stages, allowance = self._shelf.stages, self.signal.allowance
            shown = [self.whole, self.stage.network] if self.whole and self.stage else []
            networks = [*(stage.network for stage in stages), *self.history.data, *shown]
            allowance.held = _weight(networks, _runs(stages))
            allowance.spare = allowance.held - _weight(shown, _runs(stages[-1:]))

    def _shed(self) -> None:
        """Forget all networks but the one on show, and the way back to other data."""
        with self.signal:
            self._shelf.keep_only_the_last()
            self.history.keep_only(self.whole)
            self._recount()

    def _state(self) -> State:
        assert self.source and self.whole
        return State(self.source, self.whole, self.settings)

    def _record(self) -> None:
        if self.stage:
            self.history.record(self._state())

    def _go(self, state: State, recalls: bool, leave: Callable[[], object]) -> None:
        """A new part of the data takes effect only if it leaves something to show."""
        source, whole, settings = state

        def arrive(data: Network, network: Network) -> None:
            leave()
            if not whole:
                self.history.hold(source, data)
            if self.stage and network is self.stage.network:
                self.stage.change(settings, recalls)
            elif self._shelf.showing(network):
                self._show(source, data, settings, network).resume(settings)
            else:
                self._show(source, data, settings, network).start()

        def cut() -> list[tuple[Network, Network]]:
            data = whole or source.read(None)[1]
            assert isinstance(data, Network)
            need = costs.of_network(data) / 2
            with self.signal.allowance.spending("open", "Cutting out that part", need):
                return [(data, settings.cut_from(data))]

        self.problem = None
        if whole and (part := self._shelf.part_of(whole, settings)):
            return arrive(whole, part)
        self.opening, self.share_opened = source, 0
        return self._loader.start(cut, lambda found: arrive(*found))

    def _show(self, source: Source, whole: Network, settings: Settings, network: Network) -> Stage:
        self.n_sources += source is not self.source
        self.source, self.whole = source, whole
        self.n_opened, self.saved_window = self.n_opened + 1, USUAL_WINDOW
        stage = self._shelf.showing(network) or Stage(network, settings, self.signal, self._failing)
        if self.stage:
            self.stage.stop()
            stage.player.speed = self.stage.player.speed
        self.stage, self.opening = stage, self.source
        self._shelf.put(stage, self.whole)
        self._shelf.tidy({self.whole, *self.history.data}, settings)
        self.signal.allowance.owner.is_small = len(network.edges.members) <= SMALL
        self._recount()
        return stage

    def _fail_to_load(self, error: Exception) -> None:
        is_part = self.opening is self.source
        title = "That cannot be shown" if is_part else "That could not be opened"
        if self._otherwise:
            source, title = self._otherwise
            self.open(source)
        self._failing(title)(error)

    def _failing(self, title: str) -> Callable[[Exception], None]:
        def report(error: Exception) -> None:
            self.problem = Problem(title, self.signal.allowance.discreet(explained(error)))
            if self.stage:
                self.stage.clustering.revision += 1

        return report


def _runs(stages: list[Stage]) -> list[Step]:
    return [run for stage in stages for run in stage.clustering.runs.kept.values()]


def _weight(networks: list[Network], runs: Iterable[Step]) -> float:
    """In bytes. The last of the networks is on show."""
    taped = sum(map(costs.of_timelines, networks[-1:]))
    return sum(map(costs.of_network, set(networks))) + costs.of_runs(runs) + taped
