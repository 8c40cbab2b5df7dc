"""The formats, and which one a file is in."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from clusterlib.errors import InputError
from clusterlib.files import delimited, excel, parquet
from clusterlib.files.gexf import read_gexf
from clusterlib.files.gml import read_gml
from clusterlib.files.graphml import read_graphml
from clusterlib.files.hmetis import read_hmetis
from clusterlib.files.json_formats import read_json
from clusterlib.files.matrix_market import read_matrix_market
from clusterlib.files.packing import File
from clusterlib.files.pajek import read_pajek
from clusterlib.files.reading import Reading
from clusterlib.files.rows import Rows
from clusterlib.listing import Listing

SNIFFED_BYTES = 4096


@dataclass(frozen=True)
class Format:
    """`opening` is a pattern for how such a file begins, and `choices` are those that apply."""

    name: str
    suffixes: tuple[str, ...]
    opening: str | None
    choices: tuple[str, ...]


@dataclass(frozen=True)
class TableFormat(Format):
    """`rows` takes notes and whether to peek, and fills in the choices that it settles."""

    rows: Callable[[File, Reading, list[str], bool], tuple[Rows, Reading]]


@dataclass(frozen=True)
class NetworkFormat(Format):
    read: Callable[[File, Reading], Listing]


_GRAPH, _HYPERGRAPH = ("encoding", "weight", "directed"), ("encoding", "weight")
_JSON_KEY = r'(?s)\{\s*(?=").*"(?:%s)"\s*:'
_XML_ROOT = r"(?s)(?:<[?!].*)?<%s[\s>]"

TEXT = TableFormat(
    "Text table",
    (".csv", ".tsv", ".txt", ".tab", ".edges", ".edgelist", ".el", ".hyperedges", ".dat"),
    None,
    ("separator", "header", "encoding"),
    delimited.read_rows,
)
EXCEL = TableFormat("Excel", (".xlsx", ".xlsm"), None, ("header", "sheet"), excel.read_rows)
JSON = NetworkFormat("JSON", (".json",), None, _GRAPH, read_json)
FORMATS: tuple[TableFormat | NetworkFormat, ...] = (
    TEXT,
    EXCEL,
    TableFormat("Parquet", (".parquet", ".pq"), "PAR1\x15", (), parquet.read_rows),
    NetworkFormat("GraphML", (".graphml", ".xml"), _XML_ROOT % "graphml", _GRAPH, read_graphml),
    NetworkFormat("GEXF", (".gexf",), _XML_ROOT % "gexf", _GRAPH, read_gexf),
    NetworkFormat(
        "GML", (".gml",), r"(?:(?:Creator|Version|#).*\s+)*+graph\s*\[", _GRAPH, read_gml
    ),
    NetworkFormat(
        "Pajek", (".net", ".paj"), r"(?i)(?:%.*\s+)*+\*(?:vertices|network)\s", _GRAPH, read_pajek
    ),
    NetworkFormat(
        "Matrix Market", (".mtx",), "(?i)%%?MatrixMarket", ("shape", *_GRAPH), read_matrix_market
    ),
    NetworkFormat("hMETIS", (".hgr", ".hmetis"), None, _HYPERGRAPH, read_hmetis),
    NetworkFormat("HIF", (".hif",), _JSON_KEY % "incidences|network-type|edge", _GRAPH, read_json),
    NetworkFormat("XGI JSON", (), _JSON_KEY % "hypergraph-data|edge-dict", _HYPERGRAPH, read_json),
    NetworkFormat("Node-link JSON", (), _JSON_KEY % "nodes|links|edges", _GRAPH, read_json),
    JSON,
)
BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes}
UNREAD_SUFFIXES = {
    *(".xls", ".ods", ".dot", ".gv", ".tar", ".tgz", ".bz2", ".xz", ".7z", ".rar", ".gephi"),
    *(".pkl", ".pickle", ".gpickle", ".npy", ".npz", ".mat", ".rds", ".rdata", ".bib", ".ris"),
}


def format_of(file: File) -> TableFormat | NetworkFormat:
    """By how it begins, or else by its suffix. Anything else is taken for a text table."""
    if file.suffix in UNREAD_SUFFIXES:
        raise InputError(
            f"{file.name}: {file.suffix} files are not supported."
            " Save it as CSV, .xlsx, GraphML or HIF, alone or in a zip."
        )
    # Every opening is ASCII, so this serves for any encoding.
    head = file.head[:SNIFFED_BYTES].replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    begun = (each for each in FORMATS if each.opening and re.match(each.opening, head))
    return next(begun, BY_SUFFIX.get(file.suffix, TEXT))
