"""Measuring time and memory."""

import multiprocessing
import os
import re
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.report import duration


class MissingError(Exception):
    """A peer or a data set that a section cannot do without."""


def required(variable: str, meaning: str) -> str:
    if not (value := os.environ.get(variable)):
        raise MissingError(f"Set {variable} to {meaning}.")
    return value


def real_data(name: str) -> Path:
    return Path(required("CLUSTERLIB_DATA", "the folder of real data sets"), name)


def timed(task: Callable[..., Any], *arguments: Any, **keywords: Any) -> tuple[float, Any]:
    """The median seconds of three runs, of more if quick or of one if slow; and the result."""
    seconds: list[float] = []
    while (len(seconds) < 3 or sum(seconds) < 0.2) and sum(seconds) < 0.7:
        start = time.perf_counter()
        result = task(*arguments, **keywords)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), result


class Peak:
    """The most memory that a process has held since this was made. Only Linux tells."""

    def __init__(self, process: int | str = "self") -> None:
        self._folder = Path("/proc", str(process))
        if self._folder.exists():
            (self._folder / "clear_refs").write_text("5")

    @property
    def kilobytes(self) -> int | None:
        status = self._folder / "status"
        return (
            int(re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0]) if status.exists() else None
        )


def gigabytes(kilobytes: int | None) -> str:
    return f"{kilobytes * 1024 / 1e9:.1f} GB" if kilobytes else ""


def cost(seconds: float, kilobytes: int | None) -> str:
    return ", ".join(filter(None, (duration(seconds), gigabytes(kilobytes))))


def in_new_process(task: Callable[..., Any], *arguments: Any) -> Any:
    """So that its memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(task, *arguments).result()
