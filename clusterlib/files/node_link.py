"""Node-link JSON, as D3 and NetworkX write it."""

from typing import Any

from clusterlib.files import json_values, progress
from clusterlib.files.records import Records
from clusterlib.listing import Listing


def read_node_link(document: dict[str, Any], records: Records) -> Listing:
    file, key = records.file, "links" if "links" in document else "edges"
    with progress.stage(0, 0.1):
        nodes = list(json_values.objects(document, "nodes", file))
    ends = [
        link.get(end)
        for link in json_values.part(document, key, list, file)
        if isinstance(link, dict)
        for end in ("source", "target")
    ]
    are_numbers = all(type(end) is int for end in ends)
    naming = next((name for name in ("id", "key") if any(name in node for node in nodes)), None)
    if naming is None and not are_numbers and any("name" in node for node in nodes):
        naming = "name"
    ids = [_id(node, naming, file) if naming else str(place) for place, node in enumerate(nodes)]
    for node, attributes in zip(ids, nodes, strict=True):
        records.node(node, {name: value for name, value in attributes.items() if name != naming})
    # Old versions of both give nodes ids, and yet refer to them by position.
    used = set(ends) if are_numbers else set()
    by_position = not set(map(str, used)) <= set(ids) and used <= set(range(len(ids)))
    if by_position:
        records.notes.append("Took the ends of each link as positions in the list of nodes.")
    directed = document.get("directed") is True
    with progress.stage(0.1, 0.9):
        for link in json_values.objects(document, key, file):
            pair = [_id(link, "source", file), _id(link, "target", file)]
            edge = records.edge([ids[int(end)] for end in pair] if by_position else pair, directed)
            records.describe(edge, link)
    return records.listing()


def _id(entry: dict[str, Any], key: str, file: str) -> str:
    """NetworkX writes a tuple as a list, and a running D3 layout puts the node in the link."""
    value = entry.get(key)
    if isinstance(value, dict):
        return json_values.id_in(value, "id", file)
    if isinstance(value, list | float):
        return str(tuple(value) if isinstance(value, list) else value)
    return json_values.id_in(entry, key, file)
