"""From whatever the person has to a `Network`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from clusterlib.errors import InputError
from clusterlib.files import benson, objects, roles
from clusterlib.files.edge_tables import Shape, read_edges
from clusterlib.files.gml import read_gml
from clusterlib.files.node_tables import guess_known_groups, read_features, read_nodes
from clusterlib.files.samples import SAMPLES
from clusterlib.listing import Listing, WeightRule, assemble, reweigh
from clusterlib.network import Network
from clusterlib.parameters import Choice

FilePath = str | os.PathLike[str]

SHAPE = Choice("Rows are", "Whether a row is one pair or one hyperedge.", get_args(Shape))


def load(
    source: Any,
    nodes: FilePath | None = None,
    features: FilePath | None = None,
    *,
    shape: Shape = "guess",
    directed: bool | None = None,
    weights: WeightRule = "keep",
) -> Network:
    """Read a graph or a hypergraph. Its `report` says what was guessed, merged or left out.

    Args:
        source: A file, a folder, a sample's name, a NetworkX graph, or a list of member lists.
        nodes: A table of node attributes.
        features: A table with the columns node and feature.
        shape: Whether the rows of a table are "pairs" or "hyperedges".
        directed: Overrides what the file says. Without either, a graph is undirected.
        weights: "positive" leaves out the other edges, and "ignore" counts each edge as 1.

    >>> load("karate").n_edges
    78
    """
    if isinstance(source, str) and source in SAMPLES and not Path(source).is_file():
        sample = SAMPLES[source]
        found = load(sample.source(), nodes, features, directed=directed, weights=weights)
        return replace(found, name=sample.title)
    if isinstance(source, Network) and (nodes, features, directed) == (None, None, None):
        return reweigh(source, weights)
    listing = _with_tables(_listing(source, SHAPE.check("shape", shape)), nodes, features)
    if directed is not None:
        listing = replace(listing, directed=directed)
    if not listing.known_groups and (column := guess_known_groups(listing.nodes)):
        note = f"Took the node attribute {column!r} as the known groups."
        listing = replace(listing, known_groups=column, notes=(*listing.notes, note))
    return reweigh(assemble(listing), weights)


def _listing(source: Any, shape: Shape) -> Listing:
    if isinstance(source, Network):
        return objects.from_network(source)
    if isinstance(source, str | os.PathLike):
        return _read_path(Path(os.path.expanduser(source)), shape)  # noqa: PTH111 (never raises)
    if isinstance(source, Listing):
        return source
    if isinstance(source, list | tuple):
        return objects.from_member_lists(source)
    if hasattr(source, "is_multigraph"):
        return objects.from_networkx(source)
    raise InputError(
        f"Cannot load a {type(source).__name__}. Give a path, a sample's name, a NetworkX graph"
        " or a list of member lists."
    )


def _read_path(path: Path, shape: Shape) -> Listing:
    if not os.path.exists(path):  # noqa: PTH110 (never raises)
        samples = "" if path.suffix or path.parent.name else f" Samples: {', '.join(SAMPLES)}."
        raise InputError(f"There is no file or folder {path}.{samples}")
    if path.is_dir():
        listing = read_files(roles.data_files(path), shape)
        return replace(listing, name=path.resolve().name)
    return read_files([path], shape)


def read_files(paths: list[Path], shape: Shape = "guess") -> Listing:
    """Read files that belong together, telling their roles from their names and headers."""
    files = roles.assign_roles(paths)
    edges = files["edges"]
    if len(paths) == 1 and shape == "guess" and roles.is_node_table(edges):
        raise roles.LoneTableError(
            f"{edges.name} looks like a table about nodes: open it together with its edges. If its"
            " rows are edges, head its columns source and target."
        )
    if edges.name.lower().startswith(benson.EDGES):
        listing = benson.read_benson(edges)
    else:
        listing = read_gml(edges) if edges.suffix.lower() == ".gml" else read_edges(edges, shape)
        listing = replace(listing, name=edges.stem)
    return _with_tables(listing, files.get("nodes"), files.get("features"))


def _with_tables(listing: Listing, nodes: FilePath | None, features: FilePath | None) -> Listing:
    notes = list(listing.notes)
    if nodes is not None:
        roles.check_format(Path(nodes))
        table = read_nodes(Path(nodes), listing.ids, notes)
        if listing.nodes is not None:
            table = table.combine_first(listing.nodes)
        listing = replace(listing, nodes=table)
    if features is not None:
        roles.check_format(Path(features))
        listing = replace(listing, features=read_features(Path(features), listing.ids, notes))
    return replace(listing, notes=tuple(notes))
