"""Tables in which one cell lists the members of a hyperedge, as a paper's authors."""

import re

import numpy as np
import pandas as pd

from clusterlib.files import headers, progress
from clusterlib.files.table import Table
from clusterlib.listing import Listing

PLAIN_MARKS = "[;|]"
ANY_MARK = "[;|,]| and "
AND = r"\s+(?:and|&)\s+"
# The comma in "Smith, J. R." or "King M., Jr." stands within a name.
COMMA = rf",?{AND}|,(?!\s*(?:(?:\w\.[-\s]?)+|[JS]r\.?|III?)\s*(?:,|$|{AND}))"
PYTHON_LIST = r"""\[\s*(?:['"\d].*)?\]"""
QUOTED_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|([^\s,\[\]]+)""")
# What Scopus and Web of Science write for a paper with no author.
NOBODY = r"(?i)\[(?:no author .*|anonymous)\]|et al\.?|others"


def named_column(table: Table) -> int | None:
    """A column of lists under a heading such as Authors, unless the ends of an edge come first."""
    for column, heading in enumerate(map(headers.plain, table.header)):
        is_plural = headers.MEMBERS.fullmatch(heading)
        if not is_plural and not headers.MEMBER.fullmatch(heading):
            continue
        before = table.header[:column]
        is_after_ends = column > 1 and all(
            headers.HEADING.fullmatch(name) and not headers.NODE_ID.fullmatch(name)
            for name in map(headers.plain, before[:2])
        )
        if is_after_ends or headers.matching_pair(before) or headers.names_both_ends(table.header):
            return None
        marks = ANY_MARK if is_plural else f"{PLAIN_MARKS}| and "
        share = table.rows.column(column).str.contains(marks).mean()
        if share > 0.5 or (share > 0.05 and not _repeats_groups(table)):
            return column
    return None


def _repeats_groups(table: Table) -> bool:
    """Then each row is one member, and the odd mark belongs to a name."""
    if (group := headers.find(table.header, headers.GROUP)) is None:
        return False
    cells = table.rows.column(group)
    return cells[cells != ""].duplicated().mean() > 0.3


def unnamed_column(table: Table) -> int | None:
    """One of the first two columns, if most of its cells are lists."""
    if headers.names_both_ends(table.header) or headers.matching_pair(table.header):
        return None
    top = table.rows[: headers.PEEKED_ROWS]
    shares = [top.column(column).str.contains(PLAIN_MARKS).mean() for column in (0, 1)]
    is_one_list = max(shares) > 0.5 and min(shares) < 0.1 and top.widths.max() <= table.width
    return int(np.argmax(shares)) if is_one_list else None


def settle_lists(table: Table) -> Table:
    if table.reading.source is None:
        top = table.rows[: headers.PEEKED_ROWS]
        marked = [top.column(column).str.contains(ANY_MARK).sum() for column in range(table.width)]
        found = (named_column(table), unnamed_column(table), int(np.argmax(marked)))
        table = table.choosing(source=next(column for column in found if column is not None))
    return table.choosing(weight=headers.find(table.header, headers.PLAINLY_WEIGHT))


def read_lists(table: Table) -> Listing:
    column = table.chosen(table.reading.source)
    rows = table.body(column)
    lists, how = _split(rows.column(column))
    table.notes.append(f"Took the members from {table.title(column)}, split at {how}.")
    cells = pd.Series([member for each in lists for member in each], dtype="str").str.strip()
    is_member = np.asarray((cells != "") & ~cells.str.fullmatch(NOBODY))
    row = np.repeat(np.arange(len(lists)), [len(each) for each in lists])[is_member]
    members, ids = pd.factorize(cells[is_member])
    sizes = np.bincount(row, minlength=len(rows))
    return Listing(ids, members.astype(np.int32), sizes, table.weights(rows), lines=rows.lines)


def _split(cells: pd.Series) -> tuple[list[list[str]], str]:
    each = progress.tracked(cells.tolist(), len(cells))
    if cells[cells != ""].str.fullmatch(PYTHON_LIST).all():
        return [list(map("".join, QUOTED_ITEM.findall(cell))) for cell in each], "commas"
    pattern, how = _mark(cells)
    return list(map(re.compile(pattern).split, each)), how


def _mark(cells: pd.Series) -> tuple[str, str]:
    for mark, name in ((";", "semicolons"), ("|", "bars")):
        if cells.str.contains(mark, regex=False).any():
            return re.escape(mark), name
    if cells.str.contains(AND).any():
        # In BibTeX, a comma stands between the last name and the first.
        names = cells[cells != ""].iloc[: headers.PEEKED_ROWS].str.split(AND).explode()
        commas = names.str.count(",")
        if max((commas == 0).mean(), (commas == 1).mean()) > 0.9:
            return AND, "'and'"
    return COMMA, "commas"
