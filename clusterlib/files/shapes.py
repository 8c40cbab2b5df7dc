"""Guessing what the rows of a table stand for, and reading them as that."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from clusterlib.errors import InputError
from clusterlib.files import edge_tables, group_tables, headers, list_tables, matrix_tables
from clusterlib.files.reading import MATRICES, NO_WEIGHT, SHAPES, Reading, Shape
from clusterlib.files.rows import Rows
from clusterlib.files.table import Table
from clusterlib.listing import Listing


class LoneTableError(InputError):
    """A table about nodes came without the edges that it belongs to."""


class Reader(NamedTuple):
    """`settle` fills in those of the `choices` that are open, and `read` applies them."""

    choices: tuple[str, ...]
    settle: Callable[[Table], Table]
    read: Callable[[Table], Listing]


_MATRIX = Reader((), lambda table: table, matrix_tables.read_matrix)
READERS: dict[Shape, Reader] = {
    "pairs": Reader(
        ("source", "target", "weight", "directed"), edge_tables.settle_pairs, edge_tables.read_pairs
    ),
    "memberships": Reader(
        ("source", "target", "weight"),
        group_tables.settle_memberships,
        group_tables.read_memberships,
    ),
    "hyperedges": Reader(("weight",), group_tables.settle_hyperedges, group_tables.read_hyperedges),
    "lists": Reader(("source", "weight"), list_tables.settle_lists, list_tables.read_lists),
    "adjacency": _MATRIX._replace(choices=("directed",)),
    "bipartite": _MATRIX,
    "incidence": _MATRIX,
    "incidence-by-row": _MATRIX,
}


def headed(rows: Rows, reading: Reading, notes: list[str]) -> Table:
    """Tell the header from the rows. A matrix is known by both at once, so that is settled too."""
    rows = headers.table_body(rows, notes)
    has_header = rows.has_header if reading.header is None else reading.header
    is_open = reading.shape is None and not (reading.source or reading.target)
    is_matrix = reading.shape in MATRICES
    if (is_open or is_matrix) and (found := matrix_tables.guess_matrix(rows, has_header)):
        reading, has_header = replace(reading, shape=reading.shape or found[0]), found[1]
    if has_header is None:
        has_header = matrix_tables.has_labels(rows) if is_matrix else _has_header(rows, reading)
    reading = replace(reading, header=has_header)
    if not has_header:
        return Table(_without_counts(rows, notes), [], reading, notes)
    if rows.has_header is None:
        shown = ", ".join(rows.row(0)[:8]) + ", …" * bool(rows.widths[0] > 8)
        notes.append(f"Took the first row of {rows.file} as its header: {shown}.")
    return Table(rows[1:], rows.row(0), reading, notes)


def settled(table: Table, is_alone: bool) -> Table:
    """With every choice filled in. `is_alone` says that nothing else has vouched for its role."""
    if not len(table.rows):
        raise InputError(f"{table.rows.file} has a header but no edges.")
    shape = table.reading.shape or _guess_shape(table, is_alone)
    return READERS[shape].settle(replace(table, reading=replace(table.reading, shape=shape)))


def read_table(table: Table) -> Listing:
    shape, separator = table.reading.shape, table.reading.separator
    assert shape  # it is settled
    listing = READERS[shape].read(table)
    split = f", with {separator}s between columns" if table.rows.separator else ""
    return replace(listing, notes=(f"Read {SHAPES[shape]}{split}.", *table.notes, *listing.notes))


def _guess_shape(table: Table, is_alone: bool) -> Shape:
    source, target = table.column(table.reading.source), table.column(table.reading.target)
    if source is not None and target is not None:
        is_named = (source, target) == group_tables.named_columns(table)
        return "memberships" if is_named else "pairs"
    if list_tables.named_column(table) is not None:
        return "lists"
    if group_tables.lists_memberships(table):
        return "memberships"
    is_free = is_alone and source is None and target is None
    is_grouped = group_tables.lists_hyperedges(table)
    if is_free and not is_grouped and headers.is_node_table(table.rows, table.header):
        raise LoneTableError(
            f"{table.rows.file} looks like a table about nodes: open it together with its edges."
            " If its rows are edges, choose the shape 'pairs'."
        )
    if is_grouped:
        return "hyperedges"
    return "pairs" if list_tables.unnamed_column(table) is None else "lists"


def _has_header(rows: Rows, reading: Reading) -> bool:
    first = rows.row(0)
    chosen = {reading.source, reading.target, reading.weight} - {NO_WEIGHT}
    is_chosen = any(name in chosen and not name.isdecimal() for name in first)
    return is_chosen or headers.has_header(rows) or headers.heads_groups_or_nodes(rows)


def _without_counts(rows: Rows, notes: list[str]) -> Rows:
    """Leave out a first row that gives the numbers of nodes and edges."""
    first, body = rows.row(0), rows[1:]
    if len(body) >= 10 and first[1:] == [str(len(body))]:
        n_nodes = pd.concat([body.column(0), body.column(1)]).nunique()
        if first[0] == str(n_nodes):
            notes.append(f"Took the first row of {rows.file} as its counts of nodes and edges.")
            return body
    if len(rows) > 2 and not first[0].isdecimal() and rows.cells.isin(first).sum() <= len(first):
        notes.append(
            f"Took the first row as data, though no other has any of {', '.join(first[:4])}."
        )
    return rows
