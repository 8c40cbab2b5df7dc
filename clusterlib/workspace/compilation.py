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
from clusterlib.analysis.profiles import profile
from clusterlib.analysis.rewiring import rewired
from clusterlib.engine.mesh import mesh_field
from clusterlib.files.objects import from_member_lists
from clusterlib.files.samples import OPENING_SAMPLE
from clusterlib.forces.layout import LayoutParameters, layout_steps
from clusterlib.generators.blockmodels import blockmodel
from clusterlib.listing import assemble
from clusterlib.methods.mixture import EXACT_UP_TO
from clusterlib.network import Network
from clusterlib.render import painter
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
    """Prepare the opening scene in a thread. Calling this again does nothing."""
    event.register("numba:compile", _watcher)
    threading.Thread(target=_rehearse_opening, daemon=True).start()


def _rehearse_opening() -> None:
    """In the order of need, since even a cached kernel cannot load while another compiles."""
    network = _tiny_network()
    drawing = painter.warm_up(network, next(layout_steps(network, LayoutParameters())).positions)
    next(drawing)
    methods.fit(network)
    Source.sample(OPENING_SAMPLE).read(None)
    next(drawing)
    agreement(np.zeros(1, np.int32), pd.Series([0]))
    next(drawing)


def _tiny_network() -> Network:
    return assemble(from_member_lists([[0, 1], [0, 1, 2], [2, 3], [3, 4, 5], [4, 5]]))


@cache
def _compile_the_rest() -> None:
    """The cache is cold, so fill it from another process, which takes no time from this one."""
    quiet = subprocess.DEVNULL
    helper = subprocess.Popen(
        [sys.executable, "-m", __name__], stdin=quiet, stdout=quiet, stderr=quiet
    )
    atexit.register(helper.terminate)


def compile_everything() -> None:
    for method in methods.METHODS:
        methods.fit(_tiny_network(), method)
    for gamma in (None, 1):
        methods.fit(_tiny_network(), "dcsbm", gamma=gamma, beta=1)
    methods.fit(_tiny_network(), "hmll", affinity="group-number")
    methods.fit(blockmodel(EXACT_UP_TO + 1, 1000, 2), "mmsb", groups=2)
    profile(rewired(_tiny_network()))
    mesh_field(np.eye(2, dtype=np.float32), np.ones(2, np.float32))


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    compile_everything()
