"""Edge lists, CSV tables of edges, and lists with one hyperedge a line."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Floats, Ints
from clusterlib.errors import InputError
from clusterlib.files import headers, numbers
from clusterlib.files.rows import SEPARATORS, Rows, read_rows
from clusterlib.listing import Listing

Shape = Literal["guess", "pairs", "hyperedges"]

NOT_A_WEIGHT = re.compile(r".*(?:time|stamp|date|year|month|day|season|id|type|label|key|index)s?")
# A first column with no heading holds the row numbers that pandas and R write.
NOT_AN_END = re.compile("|(?:edge|row)?id|index|row|date|time|timestamp|year")
MEMBER_HEADING = re.compile(r"(?:node|member|vertex|author|person)\d+")


def read_edges(path: Path, shape: Shape = "guess") -> Listing:
    notes: list[str] = []
    rows = headers.table_body(read_rows(path, notes), notes)
    header: list[str] = []
    if headers.has_header(rows):
        header, rows = rows.row(0), rows[1:]
        notes.append(f"Took the first row of {path.name} as its header: {', '.join(header)}.")
        if not len(rows):
            raise InputError(f"{path.name} has a header but no edges.")
    elif _starts_with_counts(rows):
        rows = rows[1:]
        notes.append(f"Took the first row of {path.name} as its counts of nodes and edges.")
    elif len(rows) > 2 and not (
        rows.cells.isin(rows.row(0)).sum() > rows.widths[0] or rows.row(0)[0].isdecimal()
    ):
        notes.append(
            f"Took the first row as data, though no other has any of {', '.join(rows.row(0)[:4])}."
        )
    if shape == "guess":
        shape = "hyperedges" if _lists_hyperedges(rows, header) else "pairs"
    unit = "an edge" if shape == "pairs" else "a hyperedge"
    notes.insert(0, f"Read each row as {unit}, split at {SEPARATORS[rows.separator]}.")
    return (_pairs if shape == "pairs" else _hyperedges)(rows, header, notes)


def _starts_with_counts(rows: Rows) -> bool:
    first, body = rows.row(0), rows[1:]
    if len(body) < 10 or len(first) != 2 or first[1] != str(len(body)):
        return False
    return first[0] == str(pd.concat([body.column(0), body.column(1)]).nunique())


def _lists_hyperedges(rows: Rows, header: list[str]) -> bool:
    """Whether what follows the first two cells of a row is more members."""
    if header:
        return sum(bool(MEMBER_HEADING.fullmatch(headers.plain(name))) for name in header) > 2
    if re.search("hyperedge|hypergraph", rows.file, re.IGNORECASE):
        return True
    if rows.widths.max() <= 2:
        return False
    ends = pd.concat([rows.column(0), rows.column(1)]).drop_duplicates()
    third = rows.column(2)[rows.widths > 2]
    if numbers.are_numbers(third) and not (
        numbers.are_numbers(ends) and third.str.isdecimal().mean() > 0.99
    ):
        return False  # numbers after names, or fractions, are weights
    widths = np.bincount(rows.widths)[2:]
    if np.count_nonzero(widths) > 2 or widths.max() < 0.9 * widths.sum():
        return True
    # Members recur in other columns, are about as varied, and never repeat within a row.
    long = rows[rows.widths > 2]
    repeats = (long.column(2) == long.column(0)) | (long.column(2) == long.column(1))
    is_varied = 2 * third.nunique() > min(len(third), len(ends))
    if not numbers.are_numbers(third):
        return not repeats.any() and bool(third.isin(ends).any())
    return len(third) >= 20 and is_varied and not repeats.any() and third.isin(ends).mean() > 0.5


def _hyperedges(rows: Rows, header: list[str], notes: list[str]) -> Listing:
    weights = None
    if (column := headers.find(header, headers.WEIGHT)) is not None:
        weights = numbers.parse_weights(rows, rows.column(column))
        cells = rows.cells.copy()
        cells.iloc[rows.starts + column] = ""
        rows = replace(rows, cells=cells)
        notes.append(f"Took the weights from the column {header[column]!r}.")
    cells, sizes = rows.filled
    members, ids = pd.factorize(cells)
    return Listing(ids, members.astype(np.int32), sizes, weights, notes=tuple(notes))


def _pairs(rows: Rows, header: list[str], notes: list[str]) -> Listing:
    ends = _end_columns(rows, header)
    width = len(header) or max(2, int(np.median(rows.widths)))
    rows.refuse(rows.lengths <= max(ends), "an edge needs two nodes, but found only {}.")
    rows.refuse(rows.widths > width, f"expected {width} values, but found more in {{}}.")
    if len(header) > 2:
        notes.append(f"Took {header[ends[0]]!r} and {header[ends[1]]!r} as the ends of an edge.")
    if header:  # files joined end to end repeat their header
        rows = rows[np.asarray(rows.column(ends[0]) != header[ends[0]])]
    cells = pd.concat([rows.column(end) for end in ends])
    codes, ids = pd.factorize(cells.where(cells != ""))
    pairs = codes.astype(np.int32).reshape(2, -1).T
    is_edge = (pairs >= 0).all(axis=1)  # a row with one end blank only declares a node
    if not is_edge.any():
        raise InputError(f"No row of {rows.file} names two nodes.")
    rows, pairs = rows[is_edge], pairs[is_edge]
    weights = _weights(rows, header or [""] * width, ends, pairs, notes)
    kind = headers.find(header, re.compile("type"))
    directed = kind is not None and (rows.column(kind).str.lower() == "directed").all()
    return Listing(ids, pairs.ravel(), None, weights, bool(directed), notes=tuple(notes))


def _end_columns(rows: Rows, header: list[str]) -> tuple[int, int]:
    source, target = (headers.find(header, end) for end in (headers.SOURCE, headers.TARGET))
    if source is not None and target is not None:
        return source, target
    if pair := headers.matching_pair(header):
        return pair
    if headers.find(header[:2], re.compile("weight")) is not None:
        raise InputError(
            f"{rows.file} has the columns {', '.join(header)}. Head the two that hold the ends of"
            " an edge source and target."
        )
    if len(header) > 2 and NOT_AN_END.fullmatch(headers.plain(header[0])):
        return 1, 2
    return 0, 1


def _weights(
    rows: Rows, header: list[str], ends: tuple[int, int], pairs: Ints, notes: list[str]
) -> Floats | None:
    """The column that is named as a weight, or else the one after the ends if it holds amounts."""
    others = ["" if index in ends else name for index, name in enumerate(header)]
    named = headers.find(others, re.compile("weight"))
    named = headers.find(others, headers.WEIGHT) if named is None else named
    column = max(ends) + 1 if named is None else named
    if column >= len(header) or ((cells := rows.column(column)) == "").all():
        return None
    title = f"the column {header[column]!r}" if header[column] else f"column {column + 1}"
    if named is None and (
        not numbers.are_numbers(cells)
        or NOT_A_WEIGHT.fullmatch(headers.plain(header[column]))
        or _are_times(numbers.parse(cells), pairs)
    ):
        notes.append(f"Did not take {title} as weights. Head it 'weight' if it holds them.")
        return None
    notes.append(f"Took the weights from {title}.")
    return numbers.parse_weights(rows, cells)


def _are_times(values: Floats, pairs: Ints) -> bool:
    """Seconds since 1970, years, or large whole numbers on contacts that mostly repeat."""
    if not np.all(values == np.rint(values)) or values.min() < 1000:
        return False
    is_epoch = values.min() > 1e8 and values.max() < 10 * values.min()
    is_year = values.min() >= 1800 and values.max() <= 2100
    return is_epoch or is_year or 2 * pd.DataFrame(pairs).duplicated().sum() > len(pairs)
