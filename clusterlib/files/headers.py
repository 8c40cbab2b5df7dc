"""Telling the title and the header of a table from its data."""

import re

import numpy as np
import pandas as pd

from clusterlib.files.numbers import is_number
from clusterlib.files.rows import Rows
from clusterlib.listing import on_lines
from clusterlib.network import counted

TITLE_ROWS = 10
PEEKED_ROWS = 1000

_NODE = "(?:node|vertex|id|name)"
SOURCE = re.compile(rf"{_NODE}?(?:source|src|from|origin|sender|start|tail){_NODE}*")
TARGET = re.compile(rf"{_NODE}?(?:target|tgt|dst|dest|destination|to|receiver|end|head){_NODE}*")
WEIGHT = re.compile(r"(?:edge)?(?:weights?|wt?|value|count|strength|freq|frequency|score)")
PLAINLY_WEIGHT = re.compile("weight")
TOTAL = re.compile("(?:grand)?totals?|sum")
NODE_ID = re.compile(rf"{_NODE}+|key")
GROUP = re.compile(
    r"(?:paper|publication|pub|article|work|doc|document|doi|pm|eid|title|patent|book|group|team"
    r"|event|meeting|session|movie|film|project|committee|board|club|course|bill|(?:hyper)?edge"
    r"|basket|order|transaction|thread)(?:id|name|title|key|no|number)?"
)
_MEMBER = (
    "(?:(?:co)?author|inventor|member|person|participant|attendee|actor|character|user|student"
    "|player|director|sponsor|node|item|product)"
)
MEMBER = re.compile(rf"{_MEMBER}(?:id|(?:full|display)?name)?")
# Web of Science heads its authors AU and AF.
MEMBERS = re.compile(rf"{_MEMBER}(?:s|s?(?:ids|(?:full)?names|list))|people|cast|au|af")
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
    if rows.has_header is not None:
        return rows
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
        where = on_lines(rows.lines[:start])
        notes.append(f"Left out {counted(start, 'title line')} at the top of {rows.file}{where}.")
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


def heads_groups_or_nodes(rows: Rows) -> bool:
    """Whether the first row is like paper, author, or like title, authors, or like id, team."""
    first = rows.row(0)
    group, member, members, key = (find(first, each) for each in (GROUP, MEMBER, MEMBERS, NODE_ID))
    if group is not None and (member, members, key) != (None, None, None):
        return True
    # One such word could be a name, as AU is Australia, but then it would recur.
    word = 0 if key == 0 else members
    if word is None or len(rows) < 2:
        return False
    if len(first[word]) == 2 and key != 0 and len(first) < 4:
        return False
    return first[word] not in set(rows[1:PEEKED_ROWS].filled[0]) or len(first) > 9


def is_node_table(rows: Rows, header: list[str]) -> bool:
    """Whether the header names one id and no ends, or else each row gives a node its category."""
    if not header:
        return _lists_categories(rows)
    second = plain("".join(header[1:2]))
    is_second_end = HEADING.fullmatch(second) and second != "name"
    has_ends = names_both_ends(header) or matching_pair(header) or is_second_end
    return bool(NODE_ID.fullmatch(plain(header[0]))) and not has_ends


def _lists_categories(rows: Rows) -> bool:
    if re.search("edge|link", rows.file.lower()) or not rows[:PEEKED_ROWS].column(0).is_unique:
        return False
    nodes, values = rows.column(0), rows.column(1)
    if not nodes.is_unique or (values == "").all():
        return False
    kinds = values.nunique()
    is_apart = not values.isin(nodes).any()
    if is_apart and re.search("node|vertex|vertices|attribute|label", rows.file.lower()):
        return True
    # Otherwise it would be a few stars, which nobody needs to cluster.
    return 2 <= kinds <= len(rows) / (3 if is_apart else 10) and kinds**2 <= 4 * len(rows)
