"""Metis+MQI: halve a set with Metis, and improve each half by flows."""

import multiprocessing

import numpy as np

from clusterlib.engine.flow import rounds_survived
from clusterlib.engine.kernel import Flags, Floats, Ints, Longs
from clusterlib.engine.subgraphs import Graph, induced
from clusterlib.metis import bisected

METIS_UNIT = 32  # Metis takes whole weights, and this is what the mean one becomes
LONG_HOLD = 400_000  # entries from which Metis, which holds the GIL, runs in another process


def halves(graph: Graph, nodes: Ints, rng: np.random.Generator) -> list[Ints]:
    """Two parts of about equal volume with little between them, or none if there is no way."""
    part, _ = induced(graph, nodes)
    if not len(part.weights):
        return []
    lists = (
        part.offsets,
        part.neighbours.astype(np.int64),
        _whole(part.degrees),
        _whole(part.weights),
    )
    seed = int(rng.integers(2**31))
    if len(part.weights) < LONG_HOLD or multiprocessing.current_process().daemon:
        sides = bisected(*lists, seed)
    else:
        from joblib.externals import loky  # unlike multiprocessing, it needs no guard in a script

        sides = loky.get_reusable_executor(2).submit(bisected, *lists, seed).result()
    is_second = np.asarray(sides, bool)
    if is_second.all() or not is_second.any():  # one node outweighs all the others
        is_second = np.arange(len(nodes)) == part.degrees.argmax()
    return [nodes[~is_second], nodes[is_second]]


def _whole(weights: Floats) -> Longs:
    return np.ceil(weights / weights.mean() * METIS_UNIT).astype(np.int64)


def improved(graph: Graph, nodes: Ints) -> tuple[Ints, Flags]:
    """The nodes in an order that makes each of MQI's subsets a prefix, and where those end."""
    rounds = rounds_survived(*induced(graph, nodes))
    order = np.argsort(-rounds, kind="stable")
    return nodes[order], np.diff(rounds[order], append=-1) != 0
