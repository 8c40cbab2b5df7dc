"""Keeps a clustering in step with the settings."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from clusterlib.analysis.remarks import Remarks
from clusterlib.engine.kernel import Ints
from clusterlib.engine.matching import inherit
from clusterlib.methods.hmll import HMLLParameters
from clusterlib.methods.method import Step
from clusterlib.methods.pics import PICSStep
from clusterlib.network import Network
from clusterlib.study.settings import Settings
from clusterlib.study.study import completed
from clusterlib.workspace.lane import Lane, Signal
from clusterlib.workspace.runs import Runs

FITS_AT_ONCE = 60_000  # edge members up to which a whole fit is as quick as a preview
SAMPLE_SECONDS = 0.04  # how long each state of a chain is shown
QUIET = 0.15  # seconds without a new value, after which a slider counts as released


class Clustering:
    """The clustering of one network. Call it with the signal held.

    Attributes:
        result: The step on show.
        is_final: Whether that is what `fit` gives for the settings.
        learnt: The γ and β by edge size that were last learnt, which set the sliders' ranges.
        identities: For each cluster, a number that it hands on to its successor: its colour.
        activity: What the running fit last did.
        remarks: What there is to say about a final result of PICS.
    """

    def __init__(
        self,
        network: Network,
        signal: Signal,
        on_error: Callable[[Exception], None],
        on_final: Callable[[], None],
    ) -> None:
        self.network, self._on_final, self._allowance = network, on_final, signal.allowance
        self.result: Step | None = None
        self.is_final, self.activity, self.revision = False, "", 0
        self.learnt: HMLLParameters | None = None
        self.identities: Ints | None = None
        self._node_identities: Ints | None = None
        self.remarks: Remarks | None = None
        self.runs = Runs()
        self._settings, self._has_finished = Settings(), False
        self._previews, self._fits, self._remarking = (Lane(signal, on_error) for _ in range(3))

    @property
    def is_busy(self) -> bool:
        return self._previews.is_busy or self._fits.is_busy or self._remarking.is_busy

    @property
    def is_previewing(self) -> bool:
        return self._previews.is_busy

    def run(self, settings: Settings) -> Iterator[Step]:
        return self._allowance.steps(self.network, settings.origin(self.network))

    def clear(self, settings: Settings) -> None:
        self.cancel()
        self._settings, self.result, self.is_final, self.activity = settings, None, False, ""
        self.remarks = None

    def cancel(self) -> None:
        self._previews.cancel()
        self._fits.cancel()
        self._remarking.cancel()
        self.revision += 1

    def fit(self, settings: Settings, delay: float = 0) -> None:
        """Run the method. Its answers so far are shown, unless an earlier result is."""
        self._previews.cancel()
        self._settings, self.is_final = settings, False
        is_watched_live, last, due = self.result is None, None, 0.0

        def publish(step: Step) -> None:
            nonlocal last, due
            last, self.activity = step, step.sentence
            if step.is_sample or (is_watched_live and not step.draft):
                self.show(step, final=False)
            due = time.monotonic() + SAMPLE_SECONDS * step.is_sample

        def finish() -> None:
            assert last
            self.show(last, final=True)

        self._fits.start(
            lambda: self.run(settings),
            publish,
            finish=finish,
            delay=delay,
            wait=lambda: due - time.monotonic(),
        )

    def revise(self, settings: Settings, run_again: Callable[[], None]) -> None:
        """Follow a slider. A preview is never dropped, or a steady drag would show none."""
        self._fits.cancel()
        self._settings, self.is_final = settings, False
        if self._previews.is_busy:
            return None
        if (result := self.result) is None:
            return run_again()

        def preview() -> Iterator[Step | None]:
            method = settings.chosen
            step = method.revise(result, method.parameters(**settings.given))
            if step and step.draft and len(self.network.edges.members) <= FITS_AT_ONCE:
                *_, step = self.run(settings)
            yield step and replace(step, origin=settings.origin(self.network))

        def publish(step: Step | None) -> None:
            self._previews.cancel()
            is_current = settings.fits_like(self._settings)
            if step:
                self.show(step, final=is_current and not step.draft)
            if not is_current:
                self.revise(self._settings, run_again)
            elif not step:
                run_again()
            elif step.draft:
                self.fit(settings, QUIET)

        return self._previews.start(preview, publish)

    def recall(self, settings: Settings, identities: Ints | None = None) -> Step | None:
        """Show the kept run for these settings, if there is one."""
        if (number := self.runs.find(settings.origin(self.network))) is None:
            return None
        self.cancel()
        run, self._settings = self.runs.kept[number], settings
        identities = self.runs.colours.get(number) if identities is None else identities
        if identities is not None:
            self.result, self.identities = run, identities
        self.show(run, final=True)
        if run.is_saved:
            self._complete(run)
        return run

    def _complete(self, saved: Step) -> None:
        """Fit again, for the method's extras."""
        last, settings = saved, self._settings

        def publish(step: Step) -> None:
            nonlocal last
            last, self.activity = step, step.sentence

        def finish() -> None:
            self.show(completed(saved, last), final=True)

        self._fits.start(lambda: self.run(settings), publish, finish=finish)

    def show(self, step: Step, final: bool) -> None:
        is_small = len(self.network.edges.members) <= FITS_AT_ONCE
        if final and is_small and not self._has_finished and not step.is_saved:
            self.identities = inherit(step.clusters, None)  # its drafts passed too quickly to see
        elif self.result is None or step.assignment is not self.result.assignment:
            self.identities = inherit(step.clusters, self._node_identities)
        # A run's early answers, such as one group, would scramble the colours of the last result.
        self._has_finished |= final
        if self.identities is not None and (final or step.draft or not self._has_finished):
            self._node_identities = self.identities[step.clusters]
        self.result, self.is_final, self.revision = step, final, self.revision + 1
        if isinstance(step.parameters, HMLLParameters) and not self._settings.given.get("gamma"):
            self.learnt = step.parameters
        self._remarking.cancel()
        self.remarks = None
        if final and isinstance(step, PICSStep):
            self._remarking.start(lambda: [Remarks.of(step)], self._remark)
        if final:
            self.runs.add(step, self.identities)
            self._on_final()

    def _remark(self, remarks: Remarks) -> None:
        self.remarks, self.revision = remarks, self.revision + 1
