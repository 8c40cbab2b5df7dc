"""Metis+MQI: halve a set with Metis, and improve each half by flows."""

import numpy as np

from clusterlib.engine.flow import rounds_survived
from clusterlib.engine.kernel import Flags, Floats, Ints, Longs
from clusterlib.engine.subgraphs import Graph, induced

METIS_UNIT = 32  # Metis takes whole weights, and this is what the mean one becomes


def halves(graph: Graph, nodes: Ints, rng: np.random.Generator) -> list[Ints]:
    """Two parts of about equal volume with little between them, or none if there is no way.

    Metis holds the GIL. One bisection at a time keeps each hold short.
    """
    import pymetis  # slow to import

    part, _ = induced(graph, nodes)
    if not len(part.weights):
        return []
    _, sides = pymetis.part_graph(
        2,
        pymetis.CSRAdjacency(part.offsets, part.neighbours.astype(np.int64)),
        vweights=_whole(part.degrees),
        eweights=_whole(part.weights),
        options=pymetis.Options(seed=int(rng.integers(2**31))),
    )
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
