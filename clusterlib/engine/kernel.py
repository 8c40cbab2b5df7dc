"""How kernels are compiled and shared among the cores.

No kernel uses `parallel=True`: two threads inside such kernels abort the process under numba's
workqueue layer. Kernels are serial and release the GIL, and a thread pool runs them side by side.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, TypeVar

import numba
import numpy as np
from numpy.typing import NDArray

from clusterlib.engine import cores

Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]

# Casts inside kernels. An unsigned index skips numba's check for a negative one.
int64: Callable[[Any], int] = np.int64  # type: ignore[assignment]
uint32: Callable[[Any], int] = np.uint32  # type: ignore[assignment]
uint64: Callable[[Any], int] = np.uint64  # type: ignore[assignment]

Function = TypeVar("Function", bound=Callable[..., Any])
Value = TypeVar("Value")

_pool = ThreadPoolExecutor(min(cores.CORES, 8), "kernel")
_home_process = os.getpid()


def kernel(function: Function) -> Function:
    """Compile on first use and keep the machine code on disk."""
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)


def vector_kernel(function: Function) -> Function:
    """A kernel whose sums may be reordered, so that its loops use vector instructions."""
    return numba.njit(cache=True, nogil=True, error_model="numpy", fastmath=True)(function)


def inlined(function: Function) -> Function:
    """A helper for a hot loop, which may allocate nothing.

    It is compiled without reference counts, whose atomic updates would cost more than its work.
    """
    return numba.njit(forceinline=True, _nrt=False, error_model="numpy")(function)


def in_shards(task: Callable[[int, int], Value], count: int, shards: int) -> list[Value]:
    """Run `task(start, stop)` over `shards` equal ranges of `range(count)`.

    The caller picks `shards` from the data alone, so no result depends on the thread count.
    """
    ranges = list(pairwise(count * shard // shards for shard in range(shards + 1)))
    cores.check()
    # In a crowd each has a core at most, and a forked child has no pool threads.
    if shards == 1 or cores.rota.is_crowded or os.getpid() != _home_process:
        return [task(*bounds) for bounds in ranges]
    return list(_pool.map(lambda bounds: task(*bounds), ranges))
