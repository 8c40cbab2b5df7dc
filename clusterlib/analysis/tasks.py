"""Long analyses as pure tasks behind one executor, and their progress as a generator."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from typing import Any, Generic, TypeVar

import numba

from clusterlib.errors import InputError

Value = TypeVar("Value")
Outcome = TypeVar("Outcome")
Jobs = Sequence[tuple[Any, ...]]

HEARTBEAT = 0.2  # seconds
_worker = threading.local()


@dataclass(frozen=True)
class Progress(Generic[Value]):
    """`done` of `total` tasks have ended. `value` is the answer so far, made when first read."""

    done: int
    total: int
    build: Callable[[], Value] = field(repr=False)

    @cached_property
    def value(self) -> Value:
        return self.build()


def finished(steps: Iterator[Progress[Value]]) -> Value:
    return deque(steps, maxlen=1).pop().value


def outcomes(
    task: Callable[..., Outcome], jobs: Jobs, executor: Executor | None, threads: int | None = None
) -> Generator[list[Outcome], None, None]:
    """Run `task(*job)` for each job, and yield the new outcomes in the order of the jobs.

    While none is ready it yields an empty list at every heartbeat, so that the caller can stop.
    Closing it cancels the jobs that have not begun.
    """
    pending: deque[Future[Outcome]] = deque()
    threads = threads or numba.config.NUMBA_NUM_THREADS
    # Python waits at exit for all that our own threads were given, so they get little at a time.
    ahead = 4 * threads if executor is None else len(jobs)
    with _chosen(executor, threads) as pool:
        submitted = (pool.submit(task, *job) for job in jobs)
        try:
            while True:
                pending.extend(islice(submitted, ahead - len(pending)))
                if not pending:
                    return
                is_ready = wait([pending[0]], HEARTBEAT).done
                yield [pending.popleft().result()] if is_ready else []
        finally:
            for future in pending:
                future.cancel()


def gathered(
    task: Callable[..., Outcome],
    jobs: Jobs,
    summarise: Callable[[Sequence[Outcome]], Value],
    executor: Executor | None,
    threads: int | None = None,
) -> Iterator[Progress[Value]]:
    """The progress of an analysis whose answer is a summary of the outcomes so far."""
    found: tuple[Outcome, ...] = ()
    yield (progress := Progress(0, len(jobs), partial(summarise, found)))
    for new in outcomes(task, jobs, executor, threads):
        if new:
            found = (*found, *new)
            progress = Progress(len(found), len(jobs), partial(summarise, found))
        yield progress


def stop_if_abandoned() -> None:
    """For a long task to call now and then. It ends the task if it is ours and no one waits."""
    if hasattr(_worker, "abandoned") and _worker.abandoned.is_set():
        raise CancelledError


@contextmanager
def _chosen(executor: Executor | None, threads: int) -> Iterator[Executor]:
    if executor is not None:
        if not callable(getattr(executor, "submit", None)):
            raise InputError(f"executor must be a concurrent.futures.Executor, not {executor!r}.")
        yield executor
        return
    # Not the kernels' pool: tasks wait on that one, and would deadlock inside it.
    abandoned = threading.Event()
    pool = ThreadPoolExecutor(threads, "analysis", lambda: setattr(_worker, "abandoned", abandoned))
    try:
        yield pool
    finally:
        abandoned.set()
        pool.shutdown(wait=False)
