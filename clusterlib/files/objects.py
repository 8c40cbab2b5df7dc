"""Networks that are already in memory."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from clusterlib.errors import InputError
from clusterlib.listing import Listing
from clusterlib.network import Network


def from_network(network: Network) -> Listing:
    """So that more tables can be added to it."""
    _, members, weights = network.arcs or network.edges
    features = None
    if network.features:
        rows, columns = network.features.matrix.nonzero()
        features = pd.DataFrame(
            {"node": network.nodes.index[rows], "feature": network.features.names[columns]}
        )
    sizes = network.edge_sizes if network.is_hypergraph else None
    return Listing(
        network.nodes.index,
        members,
        sizes,
        weights,
        network.is_directed,
        network.nodes,
        features,
        network.known_groups,
        network.name,
    )


def from_member_lists(groups: Iterable[Iterable[Any]]) -> Listing:
    if not all(isinstance(group, Iterable) and not isinstance(group, str) for group in groups):
        raise InputError("A list must hold one list of members for each edge.")
    lists = [[str(member) for member in group] for group in groups]
    members, ids = pd.factorize(pd.Series([m for group in lists for m in group], dtype="str"))
    sizes = np.array([len(group) for group in lists], np.int64)
    return Listing(ids, members.astype(np.int32), None if np.all(sizes == 2) else sizes)


def from_networkx(graph: Any) -> Listing:
    ids = pd.Index([str(node) for node in graph], dtype="str")
    if not ids.is_unique:
        raise InputError(f"Two nodes have the id {ids[ids.duplicated()][0]!r}.")
    row = {node: index for index, node in enumerate(graph)}
    edges = list(graph.edges(data=True))
    members = np.array([(row[source], row[target]) for source, target, _ in edges], np.int32)
    key = next((k for k in ("weight", "value") if any(k in data for *_, data in edges)), None)
    weights = np.array([_weight(edge, key) for edge in edges]) if key else None
    scalars = [
        {str(name): value for name, value in data.items() if isinstance(value, str | Real)}
        for _, data in graph.nodes(data=True)
    ]
    nodes = pd.DataFrame(scalars, index=ids)
    nodes = nodes.astype({name: "str" for name, kind in nodes.dtypes.items() if kind == "object"})
    notes = (f"Took the weights from the edge attribute {key!r}.",) if key else ()
    return Listing(ids, members.ravel(), None, weights, graph.is_directed(), nodes, notes=notes)


def _weight(edge: tuple[Any, Any, dict[str, Any]], key: str) -> float:
    source, target, data = edge
    try:
        if np.isfinite(weight := float(data.get(key, 1))):
            return weight
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(
        f"The edge from {source} to {target} has the {key} {data[key]!r}, not a finite number."
    )
