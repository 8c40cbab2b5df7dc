"""Networks that are already in memory. Other libraries' objects are known by what they can do."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from clusterlib.errors import InputError
from clusterlib.files import frames, matrices, shapes
from clusterlib.files.reading import GUESS, Reading
from clusterlib.files.records import Records
from clusterlib.listing import Listing
from clusterlib.network import Network


def from_object(source: Any, reading: Reading) -> Listing:
    if isinstance(source, Listing):
        return source
    if isinstance(source, Network):
        return from_network(source)
    if isinstance(source, pd.DataFrame):
        return _from_frame(source, reading)
    if sparse.issparse(source):
        if source.ndim != 2 or np.iscomplexobj(source):
            raise InputError("A matrix must have two dimensions, and real entries.")
        return matrices.from_unlabelled(source, reading, "The matrix", first=0)
    if isinstance(source, list | tuple):
        return from_member_lists(source)
    if hasattr(source, "is_multigraph"):
        return from_networkx(source, reading)
    if hasattr(source, "get_edgelist"):
        return _from_igraph(source, reading)
    if hasattr(getattr(source, "edges", None), "members") and hasattr(source, "nodes"):
        return _from_xgi(source, reading)
    raise InputError(
        f"Cannot load a {type(source).__name__}. Give a path, a sample's name, a DataFrame, a"
        " sparse matrix, a list of member lists, or a NetworkX, igraph or XGI object."
    )


def _from_frame(frame: pd.DataFrame, reading: Reading) -> Listing:
    table = shapes.headed(frames.rows_of(frame, "The DataFrame"), reading, [])
    return shapes.read_table(shapes.settled(table, is_alone=False))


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


def from_networkx(graph: Any, reading: Reading = GUESS) -> Listing:
    records, directed = Records("The graph", reading), graph.is_directed()
    ids = {node: str(node) for node in graph}  # 1.0 in an edge is the node 1
    for node, attributes in graph.nodes(data=True):
        records.node(ids[node], dict(attributes))
    for source, target, attributes in graph.edges(data=True):
        records.describe(records.edge((ids[source], ids[target]), directed), attributes)
    return records.listing()


def _from_igraph(graph: Any, reading: Reading) -> Listing:
    """A vertex's id is its name if the names tell them apart, and otherwise its index."""
    records, directed = Records("The graph", reading), graph.is_directed()
    about = [vertex.attributes() for vertex in graph.vs]
    names = [frames.cell_text(attributes.get("name")) for attributes in about]
    is_named = all(names) and len(set(names)) == len(names)
    ids = names if is_named else list(map(str, range(len(about))))
    for node, attributes in zip(ids, about, strict=True):
        records.node(node, attributes | {"name": None} if is_named else attributes)
    for source, target in graph.get_edgelist():
        records.edge((ids[source], ids[target]), directed)
    for name in graph.es.attributes():
        given = {edge: value for edge, value in enumerate(graph.es[name]) if value is not None}
        records.describe_all(name, given)
    return records.listing()


def _from_xgi(hypergraph: Any, reading: Reading) -> Listing:
    records, directed = Records("The hypergraph", reading), hasattr(hypergraph.edges, "dimembers")
    for node in hypergraph.nodes:
        records.node(str(node), dict(hypergraph.nodes[node]))
    for name, members in hypergraph.edges.members(dtype=dict).items():
        records.describe(records.edge(map(str, members), directed), hypergraph.edges[name])
    return records.listing(is_graph=False)
