"""One network on show: keeps its clustering, layout and analyses in step with the settings."""

from collections.abc import Callable

from clusterlib.forces.field import Influences
from clusterlib.methods.method import Step
from clusterlib.network import Network
from clusterlib.render import painter
from clusterlib.study.influences import influences
from clusterlib.study.settings import Settings
from clusterlib.study.study import Study, laid_out
from clusterlib.workspace.clustering import Clustering
from clusterlib.workspace.judging import Judging
from clusterlib.workspace.lane import Signal
from clusterlib.workspace.player import Player, Start

PHASE_SECONDS, REPLAY_SECONDS = 0.7, 0.4  # how long a step is shown


class Stage:
    """Call it with the signal held. It does nothing until it is started, restored or resumed."""

    def __init__(
        self,
        network: Network,
        settings: Settings,
        signal: Signal,
        failing: Callable[[str], Callable[[Exception], None]],
    ) -> None:
        self.network, self.settings = network, settings
        self.clustering = Clustering(
            network, signal, failing("The method could not run"), self._follow
        )
        self.player = Player(signal, failing("The run failed"), self._can_move)
        self.judging = Judging(signal)
        self._felt, self._is_steered = Influences(), False

    @property
    def final(self) -> Step | None:
        return self.clustering.result if self.clustering.is_final else None

    @property
    def is_method_moving(self) -> bool:
        return self.settings.chosen.moves_nodes and not self.network.weight_problem

    def start(self, hidden_until: int = 0) -> None:
        self.clustering.clear(self.settings)
        self._felt = influences(self.network, None, self.settings, Influences())
        self.player.reached = hidden_until
        start: Start = "catch up" if hidden_until else "fresh"
        self._lay_out(start)
        self.cluster(start)

    def restore(self, study: Study) -> None:
        self.player.moment, self.clustering.runs.kept = study.layout, dict(study.runs)
        self._felt = influences(self.network, study.result, self.settings, Influences())
        if not self.clustering.recall(self.settings, study.identities):
            self.cluster("catch up")

    def resume(self, settings: Settings) -> None:
        """After a `stop`."""
        self.change(settings, recalls=True)
        if not (self.player.moment and self.player.moment.settled):
            self._lay_out("go on")
        if not (self.clustering.is_busy or self.clustering.recall(settings)):
            self.cluster("catch up")

    def stop(self) -> None:
        self.clustering.cancel()
        self.judging.cancel()
        self.player.lane.cancel()

    def change(self, settings: Settings, recalls: bool = False) -> None:
        """Redo only what the settings affect. If it `recalls`, a kept run stands in for a fit."""
        before, self.settings = self.settings, settings
        if not settings.fits_like(before):
            self._refit(before, recalls)
        if settings.layout != before.layout:
            self._lay_out("go on")
        self._follow()

    def _refit(self, before: Settings, recalls: bool) -> None:
        settings, clustering = self.settings, self.clustering
        if before.chosen.moves_nodes and (recalls or clustering.result):
            self.player.lane.cancel()
        if recalls and clustering.recall(settings):
            if settings.chosen.moves_nodes:
                self.player.lane.cancel()
            elif settings.seed != before.seed:
                self._lay_out("catch up")
        elif settings.seed != before.seed:
            return self.start()
        elif settings.method != before.method:
            clustering.clear(settings)
            self.player.is_paused &= not self.is_method_moving
            self.cluster()
        else:
            clustering.revise(settings, lambda: self.cluster("catch up"))
        if before.chosen.moves_nodes:
            self._lay_out("go on")
        return None

    def restart(self) -> None:
        self.cluster() if self.is_method_moving else self._lay_out("fresh")

    def toggle_pause(self) -> None:
        """Pause or play. Playing a layout that has settled runs it again."""
        self.player.is_paused = self.player.is_moving
        if not self.player.lane.is_busy:
            self.restart()

    def replay(self) -> None:
        """Run the method again, slowly enough to follow."""
        if not self.is_method_moving:
            self.clustering.clear(self.settings)
            self.clustering.fit(self.settings, pace=REPLAY_SECONDS / self.player.speed)

    def cluster(self, start: Start = "fresh") -> None:
        clustering, settings = self.clustering, self.settings
        if self.network.weight_problem:
            return
        if not self.is_method_moving:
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

    def _can_move(self) -> bool:
        """The layout waits for the picture, and gives way to the answer to a slider."""
        return painter.nodes_ready.is_set() and not self.clustering.is_previewing

    def _lay_out(self, start: Start) -> None:
        if self.is_method_moving:
            return
        arguments = self.network, self.settings, self._felt
        after = self.player.moment if start == "go on" else None
        self._is_steered = after is not None
        self.player.play(
            lambda: laid_out(*arguments, after),
            self.player.show,
            "fresh" if start == "go on" and not after else start,
        )

    def _follow(self) -> None:
        """Let the analyses know, and the layout feel β, the clusters and the pins."""
        if self.final and self.final.motion and self.final.motion is not self.player.moment:
            self.player.show_settled(self.final.motion)  # of a run that was recalled
        self.judging.follow(self.final, self.settings)
        before, self._felt = (
            self._felt,
            influences(self.network, self.final, self.settings, self._felt),
        )
        if self._felt is not before:
            # From the start, so that the picture does not depend on when β was first learnt.
            is_first = self._felt.pull and not (before.pull or self._is_steered)
            self._lay_out("catch up" if is_first else "go on")
