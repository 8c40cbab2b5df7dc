"""The workspaces of all open tabs."""

import gc
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakSet

from clusterlib.files.reading import GUESS, Reading
from clusterlib.workspace.allowance import Allowance, Machine
from clusterlib.workspace.place import Place
from clusterlib.workspace.sources import Source
from clusterlib.workspace.uploads import Upload
from clusterlib.workspace.viewer import Viewer
from clusterlib.workspace.workspace import Workspace

MOST_TABS = 500
LONGEST_ROUND = 30  # seconds between two looks for idle tabs


class FullError(Exception):
    """There is no room for another visitor's tab."""


@dataclass
class Tab:
    """`upload` holds the files that are arriving, and `heard` is the last intent's number.

    `draft` has the choices in the dialog, which take effect when their source is read again.
    """

    workspace: Workspace
    viewer: Viewer
    upload: tuple[str, Upload] | None = None
    heard: int = 0
    draft: tuple[Source | None, Reading] = None, GUESS
    place: Place | None = None
    born: int = field(default_factory=time.time_ns)

    @property
    def reading(self) -> Reading:
        tried = self.workspace.opening
        return tried.reading if tried and tried is not self.draft[0] else self.draft[1]

    @property
    def idle_for(self) -> float:
        return time.monotonic() - self.workspace.signal.watched_at


@dataclass(eq=False)
class Registry:
    """A tab's name counts only together with its visitor, so nobody can reach another's.

    Attributes:
        visitor: Tells who is asking.
        tabs_each: How many a visitor may have. One more takes the place of their longest idle.
    """

    opening: Source
    machine: Machine = field(default_factory=Machine)
    visitor: Callable[[], str] = str
    tabs_each: int = 200
    idle_seconds: float = 12 * 3600

    def __post_init__(self) -> None:
        self._tabs: dict[tuple[str, str], Tab] = {}
        self._lock, self._is_closed = threading.Lock(), threading.Event()
        self._keeper: threading.Thread | None = None
        self._lingering: WeakSet[Workspace] = WeakSet()  # closed, but held by work that is ending

    def __getitem__(self, name: str) -> Tab:
        return self.find(self.visitor(), name)

    def __len__(self) -> int:
        return len(self._tabs)

    @property
    def latest(self) -> Tab | None:
        """The tab that was last looked at."""
        with self._lock:
            return min(self._tabs.values(), key=lambda tab: tab.idle_for, default=None)

    def find(self, visitor: str, name: str) -> Tab:
        """The tab of that name, which starts on the opening network if it is new."""
        with self._lock:
            if tab := self._tabs.get((visitor, name)):
                return tab
            own = [key for key in self._tabs if key[0] == visitor]
            is_full = len(own) >= self.tabs_each or len(self._tabs) >= MOST_TABS
            if is_full and not own:
                raise FullError
            oldest = [max(own, key=lambda key: self._tabs[key].idle_for)] if is_full else []
            dropped = [self._tabs.pop(key) for key in oldest]
            workspace = Workspace(Allowance(self.machine))
            with workspace.signal:
                workspace.open(self.opening)
            tab = self._tabs[visitor, name] = Tab(workspace, Viewer(workspace))
            if not self._keeper:
                self._keeper = threading.Thread(target=self._keep, daemon=True)
                self._keeper.start()
        self._release(dropped)
        return tab

    def close(self) -> None:
        self._is_closed.set()
        self._drop_idle(0)

    def _keep(self) -> None:
        shown: object = None
        while not self._is_closed.wait(min(LONGEST_ROUND, self.idle_seconds / 4)):
            self._drop_idle(self.idle_seconds)
            with self._lock:
                before, shown = shown, {t.born: t.workspace.n_opened for t in self._tabs.values()}
            if shown != before or self._lingering:
                gc.collect()  # a stage refers to itself, and its arrays set off no collection

    def _drop_idle(self, seconds: float) -> None:
        with self._lock:
            idle = [key for key, tab in self._tabs.items() if tab.idle_for >= seconds]
            dropped = [self._tabs.pop(key) for key in idle]
        self._release(dropped)

    def _release(self, tabs: list[Tab]) -> None:
        for tab in tabs:
            with tab.workspace.signal:
                tab.workspace.close()
                tab.upload, tab.draft = None, (None, GUESS)
            self._lingering.add(tab.workspace)
