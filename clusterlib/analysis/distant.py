"""Tasks on a Dask cluster, to which a network is sent once."""

import logging
import pickle
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace
from functools import partial
from typing import Any

from clusterlib.engine.subgraphs import Graph
from clusterlib.errors import InputError
from clusterlib.network import Network

CONNECT_SECONDS = 5
LOST = "The Dask cluster dropped the work. Is its scheduler still running?"

_sent: dict[tuple[str, int], Any] = {}  # Dask's futures, by client and by what they hold


def connect(address: str) -> Any:
    """A `distributed.Client`, whose `get_executor()` any analysis takes."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            "A scheduler needs Dask. From clusterlib's folder, run: pip install '.[distributed]'"
        ) from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise InputError(f"No Dask scheduler answers at {address}.") from None
    except (ValueError, TypeError):
        raise InputError(
            f"{address!r} is not a scheduler's address, such as tcp://host:8786."
        ) from None
    if not client.nthreads():
        logging.getLogger("clusterlib").warning("%s has no worker yet. Work will wait.", address)
    return client


def is_dask(executor: Executor) -> bool:
    return type(executor).__module__.startswith("distributed.")


def submit(executor: Any, task: Callable[..., Any], *job: Any) -> Future[Any]:
    """The other arguments go inside a partial, where Dask does not search them for its keys."""
    large = {n: each for n, each in enumerate(job) if isinstance(each, Network | Graph)}
    rest = [None if n in large else each for n, each in enumerate(job)]
    client = executor._client  # Dask's executor has no public way to it
    if client.status != "running":
        raise InputError(LOST)
    held = [_on_cluster(client, each) for each in large.values()]
    # Pure tasks would be merged with another person's, and cancelled with them.
    return executor.submit(partial(_run, task, rest, list(large)), *held, pure=False)


def _run(task: Callable[..., Any], job: Sequence[Any], places: list[int], *large: Any) -> Any:
    arrived = dict(zip(places, large, strict=True))
    return task(*(arrived.get(n, each) for n, each in enumerate(job)))


def _on_cluster(client: Any, data: Network | Graph) -> Any:
    """It stays there for as long as it lives here.

    It goes as a task, which the scheduler can run again. What is scattered is lost with a worker.
    """
    import dask

    anchor = data if isinstance(data, Network) else data.weights  # a tuple has no weak reference
    key = client.id, id(anchor)
    if key not in _sent or _sent[key].status in ("cancelled", "error"):
        bare = replace(data) if isinstance(data, Network) else data  # without what it has cached
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 PB"}):
            _sent[key] = client.submit(pickle.loads, pickle.dumps(bare, 5), pure=False)
        weakref.finalize(anchor, _sent.pop, key, None)
    return _sent[key]
