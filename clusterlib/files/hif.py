"""The Hypergraph Interchange Format. Keys that the standard does not know are passed over."""

import json
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Flags
from clusterlib.files import frames, numbers, progress
from clusterlib.files.json_values import id_in, ids_in, objects, part, shown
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
    directed = kind == "directed"
    with progress.stage(0.1, 0.2):
        incidences, edges = (list(objects(document, key, file)) for key in ("incidences", "edges"))
    owners, names = ids_in(incidences + edges, "edge", file)
    owners, described = np.split(owners, [len(incidences)])
    progress.advance(0.4)
    members, ids = ids_in(incidences, "node", file)
    is_tail, is_head = _directions(incidences, records)
    _pass_over_weights(incidences, records)
    sizes = np.bincount(owners, minlength=len(names))
    records.edges(ids, members[np.lexsort((~is_tail, owners))], sizes, directed)
    weights = {}
    with progress.stage(0.7, 0.95):
        for edge, entry in progress.tracked(
            zip(described.tolist(), edges, strict=True), len(edges)
        ):
            records.describe(edge, part(entry, "attrs", dict, file))
            if (weight := entry.get("weight")) is not None:
                weights[edge] = weight
    records.describe_all("weight", weights)
    have_both_sides = all(
        np.bincount(owners, side, len(names))[sizes > 0].all() for side in (is_tail, is_head)
    )
    is_marked = metadata.get("structure") == GRAPH["structure"]
    listing = records.listing(is_graph=have_both_sides if directed else is_marked)
    return replace(listing, may_be_empty=True)  # as the standard allows


def _directions(incidences: list[dict[str, Any]], records: Records) -> tuple[Flags, Flags]:
    """Which are tails, and which are heads."""
    given = [entry.get("direction") for entry in incidences]
    if faulty := [each for each in given if each not in (None, "head", "tail")]:
        raise records.error(f"a direction must be head or tail, not {shown(faulty[0])}.")
    directions = np.array(given, object)
    return directions == "tail", directions == "head"


def _pass_over_weights(incidences: list[dict[str, Any]], records: Records) -> None:
    weights = [entry["weight"] for entry in incidences if entry.get("weight") is not None]
    if faulty := [weight for weight in weights if not isinstance(weight, int | float)]:
        raise records.error(f"a weight must be a number, not {shown(faulty[0])}.")
    if set(weights) - {1}:
        records.notes.append("Left out the weights of single members: only edges have weights.")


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
