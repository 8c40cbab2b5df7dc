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
from clusterlib.workspace.tape import Entry
from clusterlib.workspace.timeline import Timeline

PHASE_SECONDS = 0.7  # how long each answer of a method that moves the nodes is shown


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
        self.timeline = Timeline(self.player, signal, failing("The run could not be replayed"))
        self.judging = Judging(signal)
        self._felt, self._is_steered, self._has_finished = Influences(), False, False

    @property
    def final(self) -> Step | None:
        return self.clustering.result if self.clustering.is_final else None

    @property
    def shown(self) -> Entry:
        """The layout and the clusters of the present, or of the step that the timeline is at."""
        now = Entry(0, self.player.moment, self.clustering.result, self.clustering.identities)
        if not (past := self.timeline.rewound):
            is_awaited = self.timeline.cursor is not None and not self.timeline.tape.entries
            return now._replace(result=None, identities=None) if is_awaited else now
        if self.timeline.is_on_method:
            return past._replace(moment=now.moment)
        if self.is_method_moving:
            return past._replace(identities=now.identities if past.result is now.result else None)
        return now._replace(moment=past.moment)

    @property
    def is_moving(self) -> bool:
        return self.player.is_moving or self.timeline.replaying.is_busy

    @property
    def is_method_moving(self) -> bool:
        return self.settings.chosen.moves_nodes and not self.network.weight_problem

    @property
    def _follows_method(self) -> bool:
        """A method that moves the nodes has one timeline, which is the layout's."""
        return self.settings.timeline == "method" and not self.is_method_moving

    def start(self, hidden_until: int = 0) -> None:
        self.clustering.clear(self.settings)
        self._felt = influences(self.network, None, self.settings, Influences())
        self.player.reached, self._has_finished = hidden_until, False
        start: Start = "catch up" if hidden_until else "fresh"
        self._lay_out(start)
        self.cluster(start)
        self.take_timeline()

    def restore(self, study: Study) -> None:
        self.player.show_settled(study.layout)
        self.clustering.runs.kept = dict(study.runs)
        self._felt = influences(self.network, study.result, self.settings, Influences())
        if not self.clustering.recall(self.settings, study.identities):
            self.cluster("catch up")
        self.take_timeline()

    def resume(self, settings: Settings) -> None:
        """After a `stop`."""
        self.change(settings, recalls=True)
        if not (self.player.moment and self.player.moment.settled):
            self._lay_out("go on")
        if not (self.clustering.is_busy or self.clustering.recall(settings)):
            self.cluster("catch up")
        self.take_timeline()

    def stop(self) -> None:
        self.clustering.cancel()
        self.judging.cancel()
        self.player.lane.cancel()
        self.timeline.switch(False, None)
        del self.player.tape.entries[:-1]  # only the stage on show may hold a history

    def change(self, settings: Settings, recalls: bool = False) -> None:
        """Redo only what the settings affect. If it `recalls`, a kept run stands in for a fit."""
        before, self.settings = self.settings, settings
        if not settings.fits_like(before):
            self.timeline.return_to_present()
            self._refit(before, recalls)
        if self._follows_method != self.timeline.is_on_method:
            self.take_timeline()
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

    def take_timeline(self) -> None:
        """Put the timeline where the settings say."""
        self.timeline.switch(
            self._follows_method, self.settings.step if self._follows_method else None
        )
        self._record()

    def _record(self) -> None:
        if self.timeline.is_on_method:
            self.timeline.record(self.final, self.clustering.identities)

    def restart(self) -> None:
        if self.timeline.is_on_method:
            return self.timeline.seek(0)
        self.timeline.return_to_present()
        return self.cluster() if self.is_method_moving else self._lay_out("fresh")

    def toggle_pause(self) -> None:
        """Pause or play. Playing a run that has ended starts it again."""
        timeline = self.timeline
        if timeline.is_playing:
            return timeline.seek(timeline.place)
        if timeline.has_ended:
            self.restart()
        if timeline.is_on_method or timeline.rewound:
            return timeline.play()
        self.player.is_paused = False
        return None

    def cluster(self, start: Start = "fresh") -> None:
        clustering, settings = self.clustering, self.settings
        if self.network.weight_problem:
            return
        if not self.is_method_moving:
            clustering.fit(settings)
            return

        def publish(step: Step) -> None:
            assert step.motion
            self.player.show(step.motion, None if step.draft else step)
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
        if not self.timeline.is_on_method:
            self.timeline.return_to_present()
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
            self.player.show_settled(self.final.motion, self.final)  # of a run that was recalled
        self._record()
        self.judging.follow(self.final, self.settings)
        before, self._felt = (
            self._felt,
            influences(self.network, self.final, self.settings, self._felt),
        )
        if self._felt is not before:
            # From the start, so that the picture does not depend on when the first fit ended.
            is_first = not self._has_finished or (self._felt.pull and not before.pull)
            is_by_hand = self._is_steered or self.settings.pins
            self._lay_out("catch up" if is_first and not is_by_hand else "go on")
        self._has_finished |= bool(self.final)
