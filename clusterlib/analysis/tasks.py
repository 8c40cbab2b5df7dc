"""Long analyses as pure tasks behind one executor, and their progress as a generator."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from typing import Any, Generic, TypeVar

from clusterlib.analysis import distant
from clusterlib.engine import cores
from clusterlib.errors import InputError

Value = TypeVar("Value")
Outcome = TypeVar("Outcome")
Jobs = Sequence[tuple[Any, ...]]

HEARTBEAT = 0.1  # seconds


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
    share = cores.current_share()
    threads = threads or (share.width if share else cores.CORES)
    # Python waits at exit for all that our own threads were given, so they get little at a time.
    ahead = 4 * threads if executor is None else len(jobs)
    with _submitting(executor, threads) as submit:
        submitted = (submit(task, *job) for job in jobs)
        try:
            while True:
                pending.extend(islice(submitted, ahead - len(pending)))
                if not pending:
                    return
                if not pending[0].done():
                    cores.rest()
                    wait([pending[0]], HEARTBEAT)
                cores.give_way()
                if executor and distant.is_dask(executor) and pending[0].cancelled():
                    raise InputError(distant.LOST)
                yield [pending.popleft().result()] if pending[0].done() else []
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
    cores.give_way()


@contextmanager
def _submitting(executor: Executor | None, threads: int) -> Iterator[Callable[..., Future[Any]]]:
    if executor is not None:
        if not callable(getattr(executor, "submit", None)):
            raise InputError(f"executor must be a concurrent.futures.Executor, not {executor!r}.")
        yield partial(distant.submit, executor) if distant.is_dask(executor) else executor.submit
        return
    share, abandoned = cores.current_share(), threading.Event()

    def in_turn(task: Callable[..., Outcome], *job: Any) -> Outcome:
        with cores.working(share, lambda: not abandoned.is_set()):
            return task(*job)

    # Not the kernels' pool: tasks wait on that one, and would deadlock inside it.
    pool = ThreadPoolExecutor(threads, "analysis")
    try:
        yield lambda *call: pool.submit(in_turn, *call)
    finally:
        abandoned.set()
        pool.shutdown(wait=False)
