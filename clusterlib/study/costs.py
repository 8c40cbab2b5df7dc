"""About how many bytes some work will take, from sizes that are known before it starts.

The factors are measured peaks, rounded up.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from clusterlib.files import archive, formats, limits, packing, progress, roles
from clusterlib.files.packing import File
from clusterlib.files.writing import WRITERS
from clusterlib.methods.method import Step
from clusterlib.methods.mmsb import MMSBStep
from clusterlib.network import MAX_PROJECTED_PAIRS, Network
from clusterlib.render.figure import PIXELS_AN_INCH
from clusterlib.render.looks import Sheet
from clusterlib.study.figures import MOST_FRAMES, MOST_PIXELS
from clusterlib.study.study import Study

A_CELL, A_PIXEL = 95, 60
USUAL_GROUPS = 32  # for a method that has yet to learn their number
MOST_PARTNERS = 10  # that HMLL pairs a member of a hyperedge with
MOST_TAPED = 128e6  # by the timelines of the network on show
SAMPLED_BYTES = 1 << 16


def of_network(network: Network) -> float:
    """With its neighbour lists, and what a layout and a picture derive from it."""
    ones = network.features.matrix.nnz if network.features else 0
    projected = _pairs(network) if "_projection" in vars(network) else 0
    table = 24 * network.nodes.size
    members = len(network.edges.members)
    return 60 * members + 300 * network.n_nodes + 40 * projected + 20 * ones + table


def of_timelines(network: Network) -> float:
    return min(MOST_TAPED, 5000 * network.n_nodes)


def of_runs(runs: Iterable[Step]) -> float:
    return sum(
        16 * (run.mixture.memberships.size if isinstance(run, MMSBStep) else len(run.assignment))
        for run in runs
    )


def of_fit(network: Network, method: str, given: Mapping[str, Any]) -> float:
    pairs = _pairs(network, MOST_PARTNERS) if method == "hmll" else _pairs(network)
    columns = given.get("dimensions") or 2
    if method in ("mmsb", "spectral"):
        columns = given.get("groups") or USUAL_GROUPS
    ones = network.features.matrix.nnz if network.features and method == "pics" else 0
    return 100 * pairs + 50 * columns * network.n_nodes + 40 * ones


def of_task(view: str, network: Network, method: str, given: Mapping[str, Any]) -> float:
    """One task of the analysis behind a view."""
    if view == "profile":
        return 250 * _pairs(network)
    if view == "compare":
        return of_fit(network, "mmsb", {})
    return of_fit(network, method, given) + of_network(network) * (view == "checks")


def of_export(study: Study, ending: str, sheet: Sheet) -> float:
    network, window = study.network, study.window
    if ending in WRITERS:
        return 200 * len(network.edges.members) + 500 * network.n_nodes
    width = sheet.width or window.width / PIXELS_AN_INCH
    inches = width * (sheet.height or width * window.height / window.width)
    if ending == ".gif":
        pixels = min(inches * PIXELS_AN_INCH**2, MOST_PIXELS)
        return (A_PIXEL + 2 * MOST_FRAMES) * pixels + 1000 * network.n_nodes
    if ending in (".png", ".svg", ".pdf"):
        return A_PIXEL * min(inches * sheet.dpi**2, MOST_PIXELS)
    if ending == archive.SUFFIX:
        return of_network(study.whole) / 2 + of_runs(study.runs.values())
    a_cell = {".xlsx": 400, ".csv": A_CELL}.get(ending, 0)
    return a_cell * network.n_nodes * (len(network.nodes.columns) + 6)


def of_reading(paths: Sequence[Path]) -> float:
    with progress.stage(0, 0):
        return sum(map(_of_file, roles.opened(paths)))


def _of_file(file: File) -> float:
    kind = None if file.suffix == archive.SUFFIX else formats.format_of(file)
    if kind in (None, formats.EXCEL):
        unpacked = packing.members(file, "an Excel workbook" if kind else archive.KIND)
        return (6 if kind else 4) * sum(each.size for each in unpacked.values())
    if file.head.startswith(b"PAR1"):
        return _of_parquet(file)
    size = file.size if file.is_on_disk else sum(map(len, file.chunks()))  # gzip does not tell
    sample = file.head[:SAMPLED_BYTES]
    if sample.lstrip().startswith((b"<", b"{")):
        return (5 if sample.lstrip().startswith(b"<") else 14) * size
    cells = len(re.findall(rb"[^\s,;|]+", sample))
    return size * (3 + A_CELL * cells / max(len(sample), 1))


def _of_parquet(file: File) -> float:
    from pyarrow import parquet  # slow to import

    with file.seekable() as stream, limits.refusing_damage(file.name, "a Parquet file"):
        about = parquet.ParquetFile(stream).metadata
    return 120 * about.num_rows * about.num_columns + 3 * file.size


def _pairs(network: Network, most_partners: float = float("inf")) -> float:
    """Within the edges, of which a pair of nodes may share several."""
    sizes = network.size_counts.items()
    pairs = sum(count * size * min(size - 1, most_partners) / 2 for size, count in sizes)
    distinct = min(network.n_nodes**2 / 2, MAX_PROJECTED_PAIRS)
    return max(min(pairs, distinct), len(network.edges.members) / 2)
