"""Timing, shared by the benchmarks."""

import statistics
import time
from collections.abc import Callable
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
