"""Compiling without keeping anyone waiting, and saying when it happens."""

import atexit
import subprocess
import sys
import threading
from functools import cache

from numba.core import event

from clusterlib import methods
from clusterlib.files.objects import from_member_lists
from clusterlib.files.samples import OPENING_SAMPLE
from clusterlib.forces.layout import LayoutParameters, layout_steps
from clusterlib.listing import assemble
from clusterlib.render import painter
from clusterlib.workspace import rehearsal
from clusterlib.workspace.sources import Source

PARTS = {
    "the layout": ("attraction", "mesh", "motion", "repulsion", "tree", "walks"),
    "the picture": ("placing", "shading", "strokes"),
    "Louvain": ("all_or_nothing", "edges", "group_number", "partition"),
    "the blockmodel": ("block_search", "blocks", "chains", "counting"),
    "MMSB": ("mixing",),
    "the profile": ("flow", "pagerank", "prefixes", "subgraphs", "swaps"),
    "PICS": ("coding",),
    "DBSCAN": ("density",),
}


class _Watcher(event.Listener):  # type: ignore[misc]
    """numba compiles one thing at a time, so one stack serves all threads."""

    def __init__(self) -> None:
        self.modules: list[str] = []
        self.helper: subprocess.Popen[bytes] | None = None

    def on_start(self, happening: event.Event) -> None:
        self.modules.append(happening.data["dispatcher"].py_func.__module__ or "")
        if self.modules[-1].startswith("clusterlib."):
            self.helper = self.helper or _start_helper()

    def on_end(self, happening: event.Event) -> None:
        self.modules.pop()


_watcher = _Watcher()


def activity() -> str | None:
    """What is being compiled for the picture or the engine, if anything."""
    outermost = "".join(_watcher.modules[:1])
    if outermost.startswith("clusterlib."):
        module = outermost.rpartition(".")[2]
        part = next((name for name, modules in PARTS.items() if module in modules), "the engine")
        return f"Compiling {part} for this machine. This happens only once."
    return None if painter.edges_ready.is_set() else "Starting Datashader."


@cache
def warm_up() -> threading.Thread:
    """Prepare the opening scene in a thread. Calling this again does nothing."""
    event.register("numba:compile", _watcher)
    (opening := threading.Thread(target=_rehearse_opening, daemon=True)).start()
    return opening


@cache
def warm_up_everything() -> None:
    """Like `warm_up`, and then import and load all the rest."""
    threading.Thread(target=_rehearse_the_rest, args=(warm_up(),), daemon=True).start()


def _rehearse_opening() -> None:
    """In the order of need, since even a cached kernel cannot load while another compiles."""
    network = assemble(from_member_lists([[0, 1], [0, 1, 2], [2, 3], [3, 4, 5], [4, 5]]))
    drawing = painter.warm_up(network, next(layout_steps(network, LayoutParameters())).positions)
    next(drawing)
    methods.fit(network)
    Source.sample(OPENING_SAMPLE).read(None)
    next(drawing)
    next(drawing)


def _rehearse_the_rest(opening: threading.Thread) -> None:
    opening.join()
    for rehearse in rehearsal.rehearsals().values():
        if _watcher.helper:
            _watcher.helper.wait()
        try:
            rehearse()
        except RuntimeError:
            if threading.main_thread().is_alive():  # at exit, pools refuse new work
                raise


def _start_helper() -> subprocess.Popen[bytes]:
    """The cache is cold, so fill it from another process, which takes no time from this one."""
    quiet = subprocess.DEVNULL
    helper = subprocess.Popen(
        [sys.executable, "-m", rehearsal.__name__], stdin=quiet, stdout=quiet, stderr=quiet
    )
    atexit.register(helper.terminate)
    return helper
