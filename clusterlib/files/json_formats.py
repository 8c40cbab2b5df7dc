"""Which kind of JSON a file is. Its keys tell, whatever its name."""

from typing import Any

from clusterlib.errors import InputError
from clusterlib.files import json_values, progress
from clusterlib.files.hif import read_hif
from clusterlib.files.node_link import read_node_link
from clusterlib.files.packing import File
from clusterlib.files.reading import Reading
from clusterlib.files.records import Records
from clusterlib.files.xgi_json import read_xgi_json
from clusterlib.listing import Listing


def read_json(file: File, reading: Reading) -> Listing:
    with progress.stage(0, 0.3):
        document = json_values.parse(file, reading.encoding)
    try:
        with progress.stage(0.3, 1):
            return _read(document, Records(file.name, reading))
    except UnicodeEncodeError:
        raise InputError(f"{file.name} has a \\u escape that is half of a character.") from None


def _read(document: Any, records: Records) -> Listing:
    if isinstance(document, list) and all(isinstance(each, list) for each in document):
        for members in progress.tracked(document, len(document)):
            records.edge(json_values.id_of(member, records.file) for member in members)
        return records.listing()
    if isinstance(document, list):
        document = {"links": document}
    keys = document.keys() if isinstance(document, dict) else set()
    if "incidences" in keys:
        return read_hif(document, records)
    if "edge-dict" in keys:
        return read_xgi_json(document, records)
    if keys & {"links", "edges"} and "network-type" not in keys:
        return read_node_link(document, records)
    raise InputError(
        f"{records.file} holds no network: expected the key 'incidences' (HIF), 'links' or 'edges'"
        " (node-link), or 'edge-dict' (XGI)."
    )
