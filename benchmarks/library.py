"""Every case through the library, beside the peers that there are."""

import gc
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow

import clusterlib as cl
from benchmarks import inputs, peers
from benchmarks.cases import Case, Extent
from benchmarks.report import by_size
from benchmarks.timing import Peak, cost, timed
from clusterlib.study.study import Study
from clusterlib.workspace.rehearsal import rehearsals

Remarks = Callable[[float, Any], list[str]]


def measured(task: Callable[[], Any], remarks: Remarks = lambda seconds, result: []) -> str:
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    peak = Peak()
    try:
        seconds, result = timed(task)
    except cl.InputError:
        return "refused"
    return "; ".join(filter(None, (cost(seconds, peak.kilobytes), *remarks(seconds, result))))


def fitting(network: cl.Network, case: Case) -> str:
    def remarks(seconds: float, result: cl.Step) -> list[str]:
        found = cl.compare(result, network.nodes["group"])
        return [f"NMI {found.nmi:.2f}", peers.of_fit(case, network.n_nodes, seconds)]

    # A copy has nothing cached.
    return measured(lambda: cl.fit(replace(network), case.name, **case.options), remarks)


def importing(nodes: int, case: Case) -> str:
    def remarks(seconds: float, network: cl.Network) -> list[str]:
        assert network.n_edges > 0.9 * inputs.EDGES_A_NODE * nodes
        return [peers.of_import(case, nodes, seconds)]

    path = inputs.path_of(nodes, case.name)
    return measured(lambda: cl.load(path), remarks)


def column(extent: Extent, nodes: int, folder: Path) -> dict[str, str]:
    def viewing(case: Case) -> str:
        return measured(lambda: cl.export(study, folder / "view.png", view=case.name, dpi=96))

    def exporting(case: Case) -> str:
        return measured(lambda: cl.export(study, folder / f"export{case.name}", **case.options))

    cells = partial(extent.cells, nodes=nodes, is_library=True)
    imports = dict(cells("Import", measure=partial(importing, nodes)))
    fits = dict(cells("Fit", measure=partial(fitting, inputs.planted(nodes))))
    study = Study.of(cl.open_workspace(inputs.path_of(nodes, ".clusterlib")))
    views, exports = dict(cells("View", measure=viewing)), dict(cells("Export", measure=exporting))
    return imports | fits | views | exports


def every_case(extent: Extent) -> str:
    for rehearse in rehearsals().values():
        rehearse()
    with tempfile.TemporaryDirectory() as folder:
        return by_size({nodes: column(extent, nodes, Path(folder)) for nodes in extent.sizes})
