"""Tables with an edge in each row."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Floats
from clusterlib.errors import InputError
from clusterlib.files import headers, numbers, progress
from clusterlib.files.table import Table
from clusterlib.listing import Listing, on_lines
from clusterlib.network import counted

NOT_A_WEIGHT = re.compile(r".*(?:time|stamp|date|year|month|day|season|id|type|label|key|index)s?")
# A first column with no heading holds the row numbers that pandas and R write.
NOT_AN_END = re.compile("|(?:edge|row)?id|index|row|date|time|timestamp|year")


def settle_pairs(table: Table) -> Table:
    source, target = ends = _ends(table)
    table = table.choosing(source=source, target=target)
    if table.reading.weight is None:
        table = table.choosing(weight=_weight_column(table, ends))
    if table.reading.directed is None:
        table = replace(table, reading=replace(table.reading, directed=_says_directed(table)))
    return table


def read_pairs(table: Table) -> Listing:
    ends = table.chosen(table.reading.source), table.chosen(table.reading.target)
    rows, notes = table.rows, table.notes
    rows.refuse(rows.lengths <= max(ends), "an edge needs two nodes, but found only {}.")
    rows = table.body(ends[0])
    if len(table.header) > 2:
        notes.append(f"Took {' and '.join(map(table.title, ends))} as the ends of an edge.")
    progress.advance(0.2)
    cells = pd.concat([rows.column(end) for end in ends], ignore_index=True)
    progress.advance(0.4)
    codes, ids = pd.factorize(cells.mask(is_blank) if (is_blank := cells == "").any() else cells)
    progress.advance(0.8)
    pairs = codes.astype(np.int32).reshape(2, -1).T
    is_edge = np.minimum(*pairs.T) >= 0
    if not is_edge.any():
        raise InputError(f"No row of {rows.file} names two nodes.")
    if len(lone := rows.lines[~is_edge]):
        notes.append(
            f"Made no edge of {counted(len(lone), 'row')} with a blank end{on_lines(lone)}."
        )
        rows, pairs = rows[is_edge], pairs[is_edge]
    if len(ids) < 2 * len(pairs) and pairs[:, 0].max() < pairs[:, 1].min():  # ids are in order met
        notes.append(
            "No node is in both columns. If one column names groups, such as papers, choose the"
            " shape 'memberships'."
        )
    weights, directed = table.weights(rows), bool(table.reading.directed)
    return Listing(ids, pairs.ravel(), None, weights, directed, lines=rows.lines)


def _ends(table: Table) -> tuple[int, int]:
    source, target = table.column(table.reading.source), table.column(table.reading.target)
    if source is None:
        source = next(end for end in _guess_ends(table) if end != target)
    if target is None:
        target = next(end for end in reversed(_guess_ends(table)) if end != source)
    if source == target:
        raise InputError(f"The source and the target are both {table.title(source)}.")
    return source, target


def _guess_ends(table: Table) -> tuple[int, int]:
    header = table.header
    source, target = (headers.find(header, end) for end in (headers.SOURCE, headers.TARGET))
    if source is not None and target is not None:
        return source, target
    if pair := headers.matching_pair(header):
        return pair
    if headers.find(header[:2], headers.PLAINLY_WEIGHT) is not None:
        raise InputError(
            f"{table.rows.file} has the columns {', '.join(header)}. Head the two that hold the"
            " ends of an edge source and target."
        )
    if len(header) > 2 and NOT_AN_END.fullmatch(headers.plain(header[0])):
        return 1, 2
    return 0, 1


def _says_directed(table: Table) -> bool:
    """Gephi's column Type."""
    if (column := headers.find(table.header, re.compile("type"))) is None:
        return False
    kinds = set(table.rows.column(column).str.lower().unique())
    if kinds >= {"directed", "undirected"}:
        table.notes.append("Some edges have a direction and some have none, so none was kept.")
    return kinds - {"", "type"} == {"directed"}


def _weight_column(table: Table, ends: tuple[int, int]) -> int | None:
    """The column that is named as a weight, or else the one after the ends if it holds amounts."""
    named = table.named_weight(*ends)
    column = max(ends) + 1 if named is None else named
    if column >= table.width or ((cells := table.rows.column(column)) == "").all():
        return None
    if named is None and (
        not numbers.are_numbers(cells)
        or NOT_A_WEIGHT.fullmatch(headers.plain("".join(table.header[column : column + 1])))
        or _are_times(numbers.parse(cells[cells != ""]), table, ends)
    ):
        title = table.title(column)
        table.notes.append(f"Did not take {title} as weights. Choose it if it holds them.")
        return None
    return column


def _are_times(values: Floats, table: Table, ends: tuple[int, int]) -> bool:
    """Seconds since 1970, years, or large whole numbers on contacts that mostly repeat."""
    if not np.all(values == np.rint(values)) or values.min() < 1000:
        return False
    is_epoch = values.min() > 1e8 and values.max() / 10 < values.min()
    is_year = values.min() >= 1800 and values.max() <= 2100
    if is_epoch or is_year:
        return True
    pairs = pd.DataFrame({end: table.rows.column(end) for end in ends})
    return 2 * pairs.duplicated().sum() > len(pairs)
