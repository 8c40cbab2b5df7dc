"""Runs the long analyses of one network, and drops their findings when those no longer hold."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from clusterlib.engine.cores import CORES
from clusterlib.methods.method import Step
from clusterlib.study import costs
from clusterlib.study.analyses import ANALYSES, Findings, News
from clusterlib.study.settings import Settings
from clusterlib.workspace.lane import Lane, Signal, explained

UNASKED_UP_TO = 200_000  # edge members, up to which opening a view runs its analysis


@dataclass
class Job:
    """`fields` are those of the findings that it has filled, and `said` is its last word."""

    subject: Any
    lane: Lane
    fields: set[str] = field(default_factory=set)
    said: str = "Starting."
    is_done: bool = False


class Judging:
    """Call it with the signal held."""

    def __init__(self, signal: Signal) -> None:
        self.findings, self.revision = Findings(), 0
        self.jobs: dict[str, Job] = {}
        self._signal = signal

    @property
    def running(self) -> list[Job]:
        return [job for job in self.jobs.values() if job.lane.is_busy]

    def follow(self, result: Step | None, settings: Settings) -> None:
        """`result` is the final one, if there is one."""
        for view, job in list(self.jobs.items()):
            if job.subject != ANALYSES[view].subject(settings):
                self._drop(view)
        is_due = settings.view in ANALYSES.keys() - {"compare", *self.jobs}
        if is_due and result and len(result.network.edges.members) <= UNASKED_UP_TO:
            self.run(result, settings)

    def run(self, result: Step, settings: Settings) -> None:
        """Run the analysis of the view on show."""
        analysis, allowance = ANALYSES[settings.view], self._signal.allowance

        def work() -> Iterator[News]:
            """As many tasks run at once as there is memory for."""
            view, executor = settings.view, allowance.machine.executor
            each = costs.of_task(view, result.network, settings.method, settings.given)
            fitting = min(allowance.room(view)) / 2 / (each or 1)  # the rest is for the sliders
            width = allowance.analysing.width = 1 if executor else int(min(max(fitting, 1), CORES))
            with allowance.spending(view, "This analysis", width * each):
                yield from analysis.run(result, settings, executor)

        def end(said: str, is_done: bool) -> None:
            job.said, job.is_done, self.revision = said, is_done, self.revision + 1

        def publish(news: News) -> None:
            job.said, found = news
            job.fields |= found.keys()
            if found:
                self.findings, self.revision = replace(self.findings, **found), self.revision + 1

        self._drop(settings.view)
        lane = Lane(
            self._signal,
            lambda error: end(allowance.discreet(explained(error)), True),
            allowance.analysing,
        )
        job = self.jobs[settings.view] = Job(analysis.subject(settings), lane)
        lane.start(work, publish, finish=lambda: end("", True))

    def cancel(self) -> None:
        for job in self.running:
            job.lane.cancel()
            job.said, self.revision = "It was stopped before its end.", self.revision + 1

    def _drop(self, view: str) -> None:
        self.revision += 1
        if job := self.jobs.pop(view, None):
            job.lane.cancel()
            self.findings = replace(self.findings, **dict.fromkeys(job.fields))
