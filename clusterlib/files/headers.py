"""Telling the title and the header of a table from its data."""

import re

import numpy as np
import pandas as pd

from clusterlib.files.numbers import is_number
from clusterlib.files.rows import Rows
from clusterlib.network import counted

TITLE_ROWS = 10
PEEKED_ROWS = 1000

_NODE = "(?:node|vertex|id|name)"
SOURCE = re.compile(rf"{_NODE}?(?:source|src|from|origin|sender|start|tail){_NODE}*")
TARGET = re.compile(rf"{_NODE}?(?:target|tgt|dst|dest|destination|to|receiver|end|head){_NODE}*")
WEIGHT = re.compile(r"(?:edge)?(?:weights?|wt?|value|count|strength|freq|frequency|score)")
TOTAL = re.compile("(?:grand)?totals?|sum")
NODE_ID = re.compile(rf"{_NODE}+|key")
HEADING = re.compile(
    rf"(?:{_NODE}|person|user|author|actor|character|member|friend|follower|followee|gene|protein"
    r"|col|column|home|away|left|right|first|second|ego|alter|parent|child|citing|cited|recipient)+s?"
    r"(?:\d|[abij])?|[uv]"
)


def plain(heading: str) -> str:
    """'Source_ID' and 'source id' are the same heading, and so are 'Weight (kg)' and 'weight'."""
    return re.sub(r"\(.*\)|[\W_]", "", heading.casefold())


def find(header: list[str], pattern: re.Pattern[str]) -> int | None:
    return next((i for i, name in enumerate(header) if pattern.fullmatch(plain(name))), None)


def names_both_ends(header: list[str]) -> bool:
    return find(header, SOURCE) is not None and find(header, TARGET) is not None


def matching_pair(header: list[str]) -> tuple[int, int] | None:
    """The first two headings that differ only as in team1 and team2, or author_a and author_b."""
    names = [plain(name) for name in header]
    for first, name in enumerate(names):
        partner = name[:-1] + {"0": "1", "1": "2", "a": "b", "i": "j"}.get(name[-1:], "")
        if len(name) > 2 and len(partner) == len(name) and partner in names:
            return first, names.index(partner)
    return None


def table_body(rows: Rows, notes: list[str]) -> Rows:
    """Leave out a title above the table, and a row of totals below it."""
    word = rows.row(len(rows) - 1)[0]
    if len(rows) > 2 and TOTAL.fullmatch(plain(word)) and (rows.cells == word).sum() == 1:
        notes.append(f"Left out the row of totals on line {rows.lines[-1]} of {rows.file}.")
        rows = rows[:-1]
    top = [rows.row(index) for index in range(min(TITLE_ROWS, len(rows) - 1))]
    start = next((index for index, row in enumerate(top) if names_both_ends(row)), None)
    if start is None:
        is_words = [not is_number(pd.Series(row, dtype="str")).all() for row in top]
        start = 0
        while start < len(top) and is_words[start] and _is_title(rows[start:PEEKED_ROWS]):
            start += 1
    if start:
        notes.append(f"Left out {counted(start, 'title line')} at the top of {rows.file}.")
    return rows[start:]


def _is_title(rows: Rows) -> bool:
    below = rows[1:]
    if sum(map(bool, rows.row(0))) == 1:
        return float(np.median(below.widths)) > 1 and not below.filled[0].isin(rows.row(0)).any()
    if rows.widths[0] == below.widths[-1] and rows.lines[1] == rows.lines[0] + 1:
        return False
    is_apart = rows.lines[1] > rows.lines[0] + 1 and rows.widths[0] != below.widths.max()
    is_prose = rows.separator == " " and rows.widths[0] > below.widths.max()
    data = below[len(below) // 2 :].filled[0]
    is_foreign = not below.filled[0].isin(rows.row(0)).any()
    return is_foreign and (is_apart or (is_prose and is_number(data).all()))


def has_header(rows: Rows) -> bool:
    """Whether the first row of an edge table names its columns."""
    first, body = rows.row(0), rows[1:PEEKED_ROWS]
    if names_both_ends(first):
        return True
    if not len(body):
        return False
    is_words = ~is_number(pd.Series(first[:2], dtype="str"))
    for index, name in enumerate(first[:PEEKED_ROWS]):
        cells = body.column(index)
        cells = cells[cells != ""]
        is_heading = is_words.all() and re.match(r"[^\W\d]", name)
        if is_heading and len(cells) and is_number(cells).mean() > 0.9:
            return True
    ends = [plain(first[end]) for end in matching_pair(first) or range(len(first[:2]))]
    if find(first[2:], WEIGHT) is not None and re.fullmatch(r"\w{3,}", plain(first[-1])):
        return not body.filled[0].isin(first).any()
    if not all(HEADING.fullmatch(name) for name in ends):
        return False
    # node1,node2 is a header, unless the rows below are node3,node4.
    stem = re.sub(r"(?<=.)[\dabij]$", "", ends[0])
    cells = body.filled[0]
    alike = cells.map(plain).str.fullmatch(re.escape(stem) + r"(\d+|.)")
    return not (alike.any() or cells.isin(first).any())
