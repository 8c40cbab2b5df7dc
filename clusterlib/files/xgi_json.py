"""The JSON of XGI and its collection of data sets."""

from typing import Any

from clusterlib.files import progress
from clusterlib.files.json_values import id_of, part
from clusterlib.files.records import Records
from clusterlib.listing import Listing


def read_xgi_json(document: dict[str, Any], records: Records) -> Listing:
    file = records.file
    nodes, edges, about_edges = (
        part(document, key, dict, file) for key in ("node-data", "edge-dict", "edge-data")
    )
    for node in nodes:
        records.node(node, part(nodes, node, dict, file))
    for name in progress.tracked(edges, len(edges)):
        edge = records.edge(id_of(member, file) for member in part(edges, name, list, file))
        records.describe(edge, part(about_edges, name, dict, file))
    return records.listing(is_graph=False)
