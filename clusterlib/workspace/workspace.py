"""One browser tab's network, settings, layout and clustering."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from clusterlib.errors import InputError
from clusterlib.filters import filtered
from clusterlib.forces.field import Influences
from clusterlib.forces.layout import LayoutParameters, layout_steps
from clusterlib.listing import reweigh
from clusterlib.methods.method import Step
from clusterlib.methods.mmsb import MMSBStep
from clusterlib.network import Network
from clusterlib.render import painter
from clusterlib.workspace.clustering import Clustering
from clusterlib.study.influences import influences
from clusterlib.workspace.lane import Lane, Signal
from clusterlib.workspace.player import Player, Start
from clusterlib.study.settings import Settings
from clusterlib.workspace.sources import Source

PHASE_SECONDS, REPLAY_SECONDS = 0.7, 0.4  # how long a step is shown


class Problem(NamedTuple):
    title: str
    message: str


class Workspace:
    """Hold `signal` to read it or to call it. Nothing here computes in the caller's thread."""

    def __init__(self) -> None:
        self.signal = Signal()
        self.settings = Settings()
        self.source: Source | None = None
        self.opening: Source | None = None
        self.problem: Problem | None = None
        self.clustering: Clustering | None = None
        self.whole: Network | None = None  # before any filter
        self.n_sources = self.n_opened = 0
        self.player = Player(self.signal, self._failing("The run failed"), self._can_move)
        self._loader = Lane(self.signal, self._failing("That could not be opened"))
        self._felt, self._is_steered = Influences(), False

    @property
    def network(self) -> Network | None:
        return self.clustering.network if self.clustering else None

    @property
    def result(self) -> Step | None:
        return self.clustering.result if self.clustering else None

    @property
    def is_opening(self) -> bool:
        return self._loader.is_busy

    @property
    def is_clustering(self) -> bool:
        return bool(self.clustering and self.clustering.is_busy)

    @property
    def matrix_mode(self) -> str:
        """Only a mixed-membership fit has a prediction to show."""
        can_show = self.settings.matrix != "predicted" or isinstance(self.result, MMSBStep)
        return self.settings.matrix if can_show else "links"

    def open(self, source: Source) -> None:
        """Read in the background. What is open stays open unless that succeeds."""
        self.opening, self.problem, beside = source, None, self.source
        self._loader.start(lambda: [source.read(beside)], lambda read: self._adopt(*read))

    def _adopt(self, source: Source, network: Network) -> None:
        self.source, self.whole, self.n_sources = source, network, self.n_sources + 1
        self.settings = Settings(
            self.settings.method,
            known_groups=network.known_groups,
            appearance=self.settings.appearance,
            view=self.settings.view,
        )
        self._show(network)

    def _filter(self, filters: Mapping[str, int]) -> None:
        """The filters take effect only if they leave something to show."""
        whole = self.whole
        assert whole

        def publish(part: Network) -> None:
            self.settings = replace(
                self.settings, filters=filters, other_size=None, spotlight=None, pins={}, focus=()
            )
            self._show(part)

        self.opening, self.problem = self.source, None
        self._loader.start(lambda: [filtered(whole, **filters)], publish)

    def _show(self, network: Network) -> None:
        if self.clustering:
            self.clustering.cancel()
        self.clustering = Clustering(
            network, self.signal, self._failing("The method could not run"), self._follow
        )
        self.n_opened += 1
        self.player.moment, self.player.is_paused, self._felt = None, False, Influences()
        self._start_over()

    def change(self, settings: Settings) -> None:
        """Take new settings, and redo only what they affect."""
        before, self.settings = self.settings, replace(settings, filters=self.settings.filters)
        if not self.clustering:
            return
        if settings.filters != before.filters:
            self._filter(settings.filters)
        if settings.seed != before.seed:
            self._start_over()
        elif settings.method != before.method:
            self.problem = None
            self.clustering.clear(settings)
            self.player.is_paused &= not self._is_method_moving
            self._cluster()
            if before.chosen.moves_nodes and not self._is_method_moving:
                self._lay_out("go on")
        elif not settings.fits_like(before):
            if self._is_method_moving and self.result:
                self.player.lane.cancel()
            self.clustering.revise(settings, lambda: self._cluster("catch up"))
        if settings.layout != before.layout:
            self._lay_out("go on")
        self._follow()

    def restart(self) -> None:
        if self._is_method_moving:
            self._cluster()
        elif self.clustering:
            self._lay_out("fresh")

    def toggle_pause(self) -> None:
        """Pause or play. Playing a layout that has settled runs it again."""
        self.player.is_paused = self.player.is_moving
        if not self.player.lane.is_busy:
            self.restart()

    def resume(self) -> None:
        """Run a clustering that was stopped."""
        self.problem = None
        self._cluster()

    def replay(self) -> None:
        """Run the method again, slowly enough to follow."""
        if self.clustering and not self._is_method_moving:
            self.clustering.clear(self.settings)
            self.clustering.fit(self.settings, pace=REPLAY_SECONDS / self.player.speed)

    def cancel(self) -> None:
        if self.is_opening:
            self._loader.cancel()
        elif self.clustering:
            self.clustering.cancel()

    def close(self) -> None:
        self._loader.cancel()
        self.cancel()
        self.player.lane.cancel()

    @property
    def _is_method_moving(self) -> bool:
        network = self.network
        return bool(network and not network.weight_problem and self.settings.chosen.moves_nodes)

    def _can_move(self) -> bool:
        """The layout waits for the picture, and gives way to the answer to a slider."""
        is_previewing = self.clustering and self.clustering.is_previewing
        return painter.nodes_ready.is_set() and not is_previewing

    def _start_over(self) -> None:
        assert self.clustering
        self.clustering.clear(self.settings)
        if not self._is_method_moving:
            self._lay_out("fresh")
        self._cluster()

    def _cluster(self, start: Start = "fresh") -> None:
        clustering, settings = self.clustering, self.settings
        if not clustering or clustering.network.weight_problem:
            return
        if not self._is_method_moving:
            clustering.fit(settings)
            return

        def publish(step: Step) -> None:
            assert step.motion
            self.player.show(step.motion)
            if not step.draft:
                clustering.show(step, final=False)
                self.player.linger(PHASE_SECONDS * (start == "fresh"))

        def finish() -> None:
            assert clustering.result
            clustering.show(clustering.result, final=True)

        clustering.clear(settings)
        self.player.play(lambda: clustering.run(settings), publish, start, finish)

    def _lay_out(self, start: Start) -> None:
        network, settings, felt = self.network, self.settings, self._felt
        if not network or self._is_method_moving:
            return
        after = self.player.moment if start == "go on" else None
        self._is_steered = after is not None

        def steps() -> Iterator[Any]:
            drawn = reweigh(network, "ignore") if network.weight_problem else network
            forces = LayoutParameters(**settings.layout)
            return layout_steps(drawn, forces, settings.seed, felt, after=after)

        self.player.play(steps, self.player.show, start if self.player.moment else "fresh")

    def _follow(self) -> None:
        """Let the layout feel β, the clusters and the pins."""
        assert self.clustering
        before, self._felt = self._felt, influences(self.clustering, self.settings, self._felt)
        if self._felt is not before:
            # From the start, so that the picture does not depend on when β was first learnt.
            is_first = self._felt.pull and not (before.pull or self._is_steered)
            self._lay_out("catch up" if is_first else "go on")

    def _failing(self, title: str) -> Callable[[Exception], None]:
        def report(error: Exception) -> None:
            unforeseen = (
                f"This is a fault in clusterlib ({type(error).__name__}). Its log has more."
            )
            self.problem = Problem(
                title, str(error) if isinstance(error, InputError) else unforeseen
            )
            if self.clustering:
                self.clustering.revision += 1

        return report
