"""The Hypergraph Interchange Format. Keys that the standard does not know are passed over."""

import json
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from clusterlib.files import frames, numbers, progress
from clusterlib.files.json_values import id_in, objects, part, shown
from clusterlib.files.records import Records
from clusterlib.listing import Listing
from clusterlib.network import Network

TYPES = ("undirected", "directed", "asc")
# Our metadata for a graph, in which a node that an edge lists twice is a loop.
GRAPH = {"structure": "graph"}


def read_hif(document: dict[str, Any], records: Records) -> Listing:
    file, kind = records.file, document.get("network-type", "undirected")
    if kind not in TYPES:
        raise records.error(f"network-type must be one of {', '.join(TYPES)}, not {shown(kind)}.")
    metadata = part(document, "metadata", dict, file)
    with progress.stage(0, 0.1):
        for entry in objects(document, "nodes", file):
            if (node := id_in(entry, "node", file)) not in records.attributes:
                records.node(node, {})
            records.attributes[node] |= part(entry, "attrs", dict, file)
    with progress.stage(0.1, 0.6):
        members, have_both_sides = _incidences(document, records)
    directed = kind == "directed"
    numbered = {}
    with progress.stage(0.6, 0.8):
        for name, held in progress.tracked(members.items(), len(members)):
            numbered[name] = records.edge(held, directed)
    with progress.stage(0.8, 0.95):
        for entry in objects(document, "edges", file):
            if (name := id_in(entry, "edge", file)) not in numbered:
                numbered[name] = records.edge([])
            records.describe(numbered[name], part(entry, "attrs", dict, file))
            records.describe(numbered[name], {"weight": entry.get("weight")})
    is_marked = metadata.get("structure") == GRAPH["structure"]
    listing = records.listing(is_graph=have_both_sides if directed else is_marked)
    return replace(listing, may_be_empty=True)  # as the standard allows


def _incidences(document: dict[str, Any], records: Records) -> tuple[dict[str, list[str]], bool]:
    """Each edge's members, an arc's tail first, and whether every edge has a tail and a head."""
    file = records.file
    members: dict[str, list[str]] = {}
    sides: dict[str, set[str]] = {"head": set(), "tail": set()}
    weights = set()
    for entry in objects(document, "incidences", file):
        edge, node = id_in(entry, "edge", file), id_in(entry, "node", file)
        direction, weight = entry.get("direction"), entry.get("weight", 1)
        if direction not in (None, "head", "tail"):
            raise records.error(f"a direction must be head or tail, not {shown(direction)}.")
        if not isinstance(weight, int | float | None):
            raise records.error(f"a weight must be a number, not {shown(weight)}.")
        weights.add(weight)
        if direction:
            sides[direction].add(edge)
        held = members.setdefault(edge, [])
        held.insert(0 if direction == "tail" and len(held) == 1 else len(held), node)
    if weights - {1, None}:
        records.notes.append("Left out the weights of single members: only edges have weights.")
    return members, sides["head"] == sides["tail"] == members.keys()


def hif_bytes(network: Network) -> bytes:
    offsets, members, weights = network.arcs or network.edges
    ids = pd.Series([json.dumps(node) for node in network.nodes.index], dtype="str")
    edges, amounts = (
        pd.Series(numbers.numbered(len(weights), 0)),
        frames.as_text(pd.Series(weights)),
    )
    # XGI reads a weight only from the attributes.
    listed = '{"edge":' + edges + ',"weight":' + amounts + ',"attrs":{"weight":' + amounts + "}}"
    owners = pd.Series(edges.array.take(np.repeat(np.arange(len(weights)), np.diff(offsets))))
    incidences = '{"edge":' + owners + ',"node":' + pd.Series(ids.array.take(members))
    if network.is_directed:
        sides = pd.array([',"direction":"tail"', ',"direction":"head"'], "str")
        incidences += pd.Series(sides.take(np.arange(len(members)) % 2))
    metadata = {"name": network.name} | ({} if network.is_hypergraph else GRAPH)
    lists = {
        "nodes": '{"node":' + ids + ',"attrs":' + _attributes(network.nodes) + "}",
        "edges": listed,
        "incidences": incidences + "}",
    }
    parts = [
        f'"network-type":"{"directed" if network.is_directed else "undirected"}"',
        f'"metadata":{json.dumps(metadata)}',
        *(f'"{key}":[\n' + ",\n".join(entries.tolist()) + "\n]" for key, entries in lists.items()),
    ]
    return ("{" + ",\n".join(parts) + "}\n").encode()


def _attributes(table: pd.DataFrame) -> pd.Series:
    """JSON has no way to write a gap or an infinity, so those are left out."""
    rows: list[dict[str, Any]] = [{} for _ in range(len(table))]
    for name, values in table.items():
        is_given = values.notna() & ~values.isin([np.inf, -np.inf])
        for row, value in zip(np.flatnonzero(is_given), values[is_given].tolist(), strict=True):
            rows[row][str(name)] = value
    return pd.Series([json.dumps(row, default=str) for row in rows], dtype="str")
