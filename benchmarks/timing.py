"""Timing, shared by the benchmarks."""

import multiprocessing
import resource
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any


def timed(task: Callable[..., Any], *arguments: Any, **keywords: Any) -> tuple[float, Any]:
    """The median seconds of three runs, of more if quick or fewer if slow; and the result."""
    seconds: list[float] = []
    while (len(seconds) < 3 or sum(seconds) < 0.2) and sum(seconds) < 10:
        start = time.perf_counter()
        result = task(*arguments, **keywords)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), result


def beside(ours: float, theirs: float, peer: str) -> str:
    return f"{ours:.3f} s; {peer} takes {theirs / ours:.1f}× as long"


def peak_gigabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # Linux counts kilobytes


def in_new_process(task: Callable[..., Any], *arguments: Any) -> Any:
    """So that its peak memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(task, *arguments).result()
