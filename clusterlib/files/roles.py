"""Which of several files holds the edges, which the nodes, and which the features."""

import re
from collections.abc import Sequence
from pathlib import Path

from clusterlib.errors import InputError
from clusterlib.files import benson, headers
from clusterlib.files.rows import read_rows

SUFFIXES = {".csv", ".tsv", ".txt", ".edges", ".edgelist", ".el", ".hyperedges", ".gml", ".dat"}
UNREAD_SUFFIXES = {
    *(".xlsx", ".xls", ".ods", ".parquet", ".json", ".graphml", ".gexf", ".xml", ".net", ".mtx"),
    *(".hgr", ".hif", ".dot", ".gz", ".zip", ".bz2", ".xz", ".pkl", ".pickle", ".gpickle"),
}
PEEKED_BYTES = 1 << 16
NAMED = {
    "edges": re.compile(r"edge|link|\.gml$"),
    "features": re.compile("feature"),
    "nodes": re.compile("node|vertex|vertices|attribute|label"),
}


class LoneTableError(InputError):
    """A table about nodes came without the edges that it belongs to."""


def data_files(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if path.is_file()
        and path.suffix.lower() in SUFFIXES
        and not path.name.lower().startswith((".", "readme", "licen"))
    )


def check_format(path: Path) -> None:
    if path.suffix.lower() in UNREAD_SUFFIXES:
        raise InputError(
            f"{path.name}: {path.suffix} files are not supported."
            " Save it as CSV, an edge list, a hyperedge list or GML."
        )


def is_node_table(path: Path) -> bool:
    """Whether the header names one id column, and no ends of an edge."""
    if path.suffix.lower() == ".gml":
        return False
    try:
        header = headers.table_body(read_rows(path, [], PEEKED_BYTES), []).row(0)
    except InputError:  # perhaps only from where the peek ends; the full reading will tell
        return False
    if headers.matching_pair(header):
        return False
    is_keyed = bool(headers.NODE_ID.fullmatch(headers.plain(header[0])))
    second = headers.plain("".join(header[1:2]))
    is_second_end = headers.HEADING.fullmatch(second) and second != "name"
    return is_keyed and not headers.names_both_ends(header) and not is_second_end


def assign_roles(paths: Sequence[Path]) -> dict[str, Path]:
    """Files by role: "edges", and perhaps "nodes" and "features"."""
    for path in paths:
        check_format(path)
    main = [path for path in paths if not path.name.lower().startswith(benson.COMPANIONS)]
    if len(main) == 1:
        return {"edges": main[0]}
    roles = {path: _role(path) for path in main}
    undecided = [path for path in main if roles[path] is None]
    if len(undecided) == 1:
        roles[undecided[0]] = "nodes" if "edges" in roles.values() else "edges"
    found = {role: path for path, role in roles.items() if role}
    if "edges" not in found or len(found) < len(main):
        names = ", ".join(path.name for path in paths[:6]) or "no data files"
        raise InputError(
            f"Expected one file of edges, and at most one of nodes and one of features, but found"
            f" {names}. Put 'edges', 'nodes' or 'features' in their names, or open one alone."
        )
    return found


def roles_of_tables(paths: Sequence[Path]) -> dict[str, Path]:
    """Roles for files that are known to hold no edges."""
    return {"features" if _role(path) == "features" else "nodes": path for path in paths}


def _role(path: Path) -> str | None:
    named = next((role for role, word in NAMED.items() if word.search(path.name.lower())), None)
    return named or ("nodes" if is_node_table(path) else None)
