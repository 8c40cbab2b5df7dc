"""A network as the bytes of a file, and writing a file whole."""

import os
from pathlib import Path

from clusterlib.errors import InputError
from clusterlib.files.gexf import gexf_bytes
from clusterlib.files.graphml import graphml_bytes
from clusterlib.files.hif import hif_bytes
from clusterlib.network import Network

WRITERS = {
    ".gexf": gexf_bytes,
    ".graphml": graphml_bytes,
    ".hif": hif_bytes,
    ".hif.json": hif_bytes,
}


def network_bytes(network: Network, suffix: str) -> bytes:
    """Ids, weights, direction and node attributes. Only HIF keeps hyperedges as they are."""
    if suffix.lower() not in WRITERS:
        raise InputError(f"A network is saved as one of {', '.join(WRITERS)}, not {suffix!r}.")
    return WRITERS[suffix.lower()](network)


def write_whole(path: Path, content: bytes | str) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one intact."""
    data = content.encode() if isinstance(content, str) else content
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        if path.exists() and not path.is_file():  # such as a pipe, which must not be swapped
            path.write_bytes(data)
            return
        partial.write_bytes(data)
        partial.replace(path.resolve())
    except OSError as error:
        if os.path.lexists(partial):
            partial.unlink()
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
