"""The call to Metis, apart from the engine so that a helper process starts quickly."""

from typing import Any


def bisected(offsets: Any, neighbours: Any, node_weights: Any, weights: Any, seed: int) -> Any:
    """Each node's side. The arguments are arrays of 64-bit integers."""
    import pymetis  # slow to import

    lists, options = pymetis.CSRAdjacency(offsets, neighbours), pymetis.Options(seed=seed)
    return pymetis.part_graph(2, lists, vweights=node_weights, eweights=weights, options=options)[1]
