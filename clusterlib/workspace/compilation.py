"""Compiling without keeping anyone waiting, and saying when it happens.

Run as a module, this compiles every kernel into numba's cache on disk.
"""

import atexit
import os
import subprocess
import sys
import threading
from functools import cache

import numpy as np
import pandas as pd
from numba.core import event

from clusterlib import methods
from clusterlib.analysis.comparison import agreement
from clusterlib.engine.mesh import mesh_field
from clusterlib.files.load import load
from clusterlib.render import painter

PARTS = {
    "the layout": ("attraction", "mesh", "motion", "repulsion", "tree"),
    "the picture": ("shading", "strokes"),
    "Louvain": ("edges", "louvain", "partition"),
    "the blockmodel": ("blocks", "counting"),
    "PICS": ("coding",),
    "DBSCAN": ("density",),
}


class _Watcher(event.Listener):  # type: ignore[misc]
    """numba compiles one thing at a time, so one stack serves all threads."""

    def __init__(self) -> None:
        self.modules: list[str] = []

    def on_start(self, happening: event.Event) -> None:
        self.modules.append(happening.data["dispatcher"].py_func.__module__ or "")
        if self.modules[-1].startswith("clusterlib."):
            _compile_the_rest()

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
def warm_up() -> None:
    """Prepare the picture in a thread. Calling this again does nothing."""

    def prepare() -> None:
        painter.warm_up()
        agreement(np.zeros(1, np.int32), pd.Series([0]))

    event.register("numba:compile", _watcher)
    threading.Thread(target=prepare, daemon=True).start()


@cache
def _compile_the_rest() -> None:
    """The cache is cold, so fill it from another process, which takes no time from this one."""
    quiet = subprocess.DEVNULL
    helper = subprocess.Popen(
        [sys.executable, "-m", __name__], stdin=quiet, stdout=quiet, stderr=quiet
    )
    atexit.register(helper.terminate)


def compile_everything() -> None:
    network = load([[node, node + 1, (node * 7) % 20] for node in range(20)])
    for method in reversed(methods.METHODS):  # the page is busy with the first
        methods.fit(network, method)
    mesh_field(np.eye(2, dtype=np.float32), np.ones(2, np.float32))


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    compile_everything()
