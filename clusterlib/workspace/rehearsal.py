"""Everything that the app does, once, on tiny networks: that compiles or loads all that it needs.

Run as a module, this fills numba's cache on disk at a low priority.
"""

import os
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from clusterlib import methods
from clusterlib.analysis.profiles import profile
from clusterlib.engine.mesh import mesh_field
from clusterlib.files.load import load
from clusterlib.filters import filtered
from clusterlib.forces.layout import layout
from clusterlib.generators.playground import GENERATORS, Draw
from clusterlib.methods.mixture import EXACT_UP_TO
from clusterlib.network import Network
from clusterlib.render.formula import typeset
from clusterlib.study.analyses import ANALYSES
from clusterlib.study.exports import exporting
from clusterlib.study.settings import VIEWS
from clusterlib.study.work import outcome

NODES = 50
# For the methods whose defaults do not lead to all of their kernels, or do so slowly.
PARAMETERS: dict[str, list[dict[str, Any]]] = {
    "hmll": [{}, {"gamma": 1, "beta": 1}, {"affinity": "group-number"}],
    "dcsbm": [{}, {"gamma": 1}, {"beta": 1}, {"gamma": 1, "beta": 1}],
    "blackhole": [{"dimensions": dimensions} for dimensions in (2, 3, 4)],
    "mmsb": [{"groups": 2}],
}


def rehearsals() -> dict[str, Callable[[], object]]:
    """The parts by their titles, those that are needed most first."""
    return {
        "The layout": _lay_out,
        **{method.title: partial(_fit, name) for name, method in methods.METHODS.items()},
        "Single moves": _move,
        "Formulas": _typeset,
        "Generators, samples and filters": _open,
        "Views": _show,
        "Exports": _export,
    }


def _tiny(generator: str, nodes: int = NODES) -> Network:
    return Draw(generator, {"nodes": nodes}).network()


def _lay_out() -> None:
    layout(_tiny("hypergraph"), iterations=1)
    layout(load([[node, node // 2] for node in range(1, 8)]), iterations=1)  # a tree
    mesh_field(np.eye(2, dtype=np.float32), np.ones(2, np.float32))


def _fit(method: str) -> None:
    for network in (_tiny("attributed", EXACT_UP_TO + 1), _tiny("hypergraph")):
        for parameters in PARAMETERS.get(method, [{}]):
            methods.fit(network, method, **parameters)


def _move() -> None:
    for method in methods.METHODS.values():
        for step in islice(methods.moves(_tiny("hypergraph"), method.name), 3):
            if step.aim:
                methods.move_gains(step, step.network.nodes.index[0])


def _typeset() -> None:
    for method in methods.METHODS.values():
        for formula in method.card.formulas:
            typeset(formula.tex)


def _open() -> None:
    for name in GENERATORS:
        Draw(name).network()
    filtered(load("karate"), core=2, largest_component=True)


def _show() -> None:
    result = methods.fit(_tiny("hypergraph"))
    quick = methods.fit(result.network, "dcsbm", gamma=1)  # for the views that fit many times
    for view in VIEWS:
        outcome(exporting(quick if view in ANALYSES else result, ".png", view=view, dpi=30))
    outcome(exporting(result, ".png", always_shade=True, dpi=30))
    profile(result.network, score="maximum_odf")


def _export() -> None:
    result = methods.fit(_tiny("attributed"), "pics")
    for ending in (".svg", ".pdf", ".xlsx", ".clusterlib"):
        outcome(exporting(result, ending))


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    for rehearse in rehearsals().values():
        rehearse()
