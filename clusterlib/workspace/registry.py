"""The workspaces of all open tabs."""

import threading
import time
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory

from clusterlib.files.reading import GUESS, Reading
from clusterlib.workspace.place import Place
from clusterlib.workspace.sources import Source
from clusterlib.workspace.viewer import Viewer
from clusterlib.workspace.workspace import Workspace

MOST_TABS = 200
IDLE_SECONDS = 12 * 3600


@dataclass
class Tab:
    """`upload` holds the files that are arriving, and `heard` is the last intent's number.

    `draft` has the choices in the dialog, which take effect when their source is read again.
    """

    workspace: Workspace
    viewer: Viewer
    upload: tuple[str, TemporaryDirectory[str]] | None = None
    heard: int = 0
    draft: tuple[Source | None, Reading] = None, GUESS
    place: Place | None = None
    born: int = field(default_factory=time.time_ns)

    @property
    def reading(self) -> Reading:
        tried = self.workspace.opening
        return tried.reading if tried and tried is not self.draft[0] else self.draft[1]


class Registry:
    def __init__(self, opening: Source) -> None:
        self.opening = opening
        self._tabs: dict[str, Tab] = {}
        self._lock = threading.Lock()

    def __getitem__(self, name: str) -> Tab:
        """The tab of that name, which starts on the opening network if it is new."""
        with self._lock:
            if name not in self._tabs:
                self._make_room()
                workspace = Workspace()
                with workspace.signal:
                    workspace.open(self.opening)
                self._tabs[name] = Tab(workspace, Viewer(workspace))
            return self._tabs[name]

    def _make_room(self) -> None:
        names = sorted(self._tabs, key=lambda name: self._tabs[name].workspace.signal.watched_at)
        for name in names:
            signal = self._tabs[name].workspace.signal
            if len(self._tabs) >= MOST_TABS or time.monotonic() - signal.watched_at > IDLE_SECONDS:
                with signal:
                    self._tabs.pop(name).workspace.close()
