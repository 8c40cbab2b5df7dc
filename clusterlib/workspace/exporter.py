"""Makes a file in the background, and holds it until the page has fetched it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from clusterlib.render.looks import Sheet
from clusterlib.study import costs
from clusterlib.study.exports import ending_of
from clusterlib.study.study import Study
from clusterlib.study.work import Work
from clusterlib.workspace.lane import Lane, Signal


class Download(NamedTuple):
    number: int
    name: str
    content: bytes


class Exporter:
    """Call it with the signal held."""

    def __init__(
        self,
        signal: Signal,
        on_error: Callable[[Exception], None],
        study: Callable[[], Study | None],
    ) -> None:
        self._allowance, self._study = signal.allowance, study
        self.lane, self.activity, self._count = Lane(signal, on_error), "", 0
        self.ready: Download | None = None

    def start(self, name: str, work: Work[bytes], sheet: Sheet | None = None) -> None:
        """The `sheet` of a figure tells how much memory it needs."""
        study = self._study()

        def items() -> Iterator[str | bytes]:
            need = costs.of_export(study, ending_of(name), sheet or Sheet()) if study else 0
            with self._allowance.spending("export", f"Making {name}", need):
                yield (yield from work)

        def publish(item: str | bytes) -> None:
            if isinstance(item, str):
                self.activity = f"{name}: {item}"
            else:
                self._count += 1
                self.ready = Download(self._count, name, item)

        self.ready, self.activity = None, f"{name}: starting."
        self.lane.start(items, publish)

    def take(self) -> Download | None:
        ready, self.ready = self.ready, None
        return ready
