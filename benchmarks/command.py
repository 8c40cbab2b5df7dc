"""Every case through the command line, and how long the command takes to start."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks import inputs
from benchmarks.cases import SMALL, Case, Extent
from benchmarks.report import by_size, duration, table
from benchmarks.timing import cost, timed

COMMAND = (sys.executable, "-m", "clusterlib")


def measured(*arguments: object) -> str:
    start = time.perf_counter()
    line = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        said = process.stderr.read().decode()
        _, failure, usage = os.wait4(process.pid, 0)
    if failure and not said.startswith("clusterlib: "):
        raise RuntimeError(said)
    kilobytes = usage.ru_maxrss if sys.platform == "linux" else None
    return "refused" if failure else cost(time.perf_counter() - start, kilobytes)


def flags(case: Case) -> list[str]:
    return [f"--{name}={value}" for name, value in case.options.items()]


def column(extent: Extent, nodes: int, out: Path) -> dict[str, str]:
    edges, saved = (inputs.path_of(nodes, ending) for ending in (".csv", ".clusterlib"))
    measures: dict[str, Callable[[Case], str]] = {
        "Import": lambda case: measured("info", inputs.path_of(nodes, case.name)),
        "Fit": lambda case: measured("fit", edges, "--method", case.name, *flags(case)),
        "View": lambda case: measured(
            "draw", saved, "--view", case.name, "--dpi=96", "--out", f"{out}.png"
        ),
        "Export": lambda case: measured(
            "export", saved, "--out", f"{out}{case.name}", *flags(case)
        ),
    }
    return dict(cell for kind in measures for cell in extent.cells(kind, nodes, measures[kind]))


def every_case(extent: Extent) -> str:
    measured("compile")
    with tempfile.TemporaryDirectory() as folder:
        return by_size(
            {nodes: column(extent, nodes, Path(folder, "out")) for nodes in extent.sizes}
        )


def starting(_: Extent) -> str:
    from benchmarks.live import first_picture  # the only part that needs a browser

    def run(*arguments: object, cache: str) -> str:
        line, environment = (
            [*COMMAND, *map(str, arguments)],
            os.environ | {"NUMBA_CACHE_DIR": cache},
        )
        return duration(
            timed(subprocess.run, line, env=environment, capture_output=True, check=True)[0]
        )

    def rows():
        with tempfile.TemporaryDirectory() as cache:
            yield "The app's first picture, with nothing compiled", duration(first_picture(cache))
        with tempfile.TemporaryDirectory() as cache:
            yield "`clusterlib compile`", run("compile", cache=cache)
            yield "The app's first picture after that", duration(first_picture(cache))
            yield (
                "`clusterlib fit` on 1,000 nodes",
                run("fit", inputs.path_of(SMALL, ".csv"), cache=cache),
            )
            yield "`clusterlib --help`", run("--help", cache=cache)

    return table(["From the command", "Time"], rows())


def classroom(extent: Extent) -> str:
    """Five minutes of it, or in a trial ten seconds."""
    line = [sys.executable, "-m", "benchmarks.classroom", *["10"] * extent.is_trial]
    return subprocess.run(line, stdout=subprocess.PIPE, text=True, check=False).stdout.strip()
