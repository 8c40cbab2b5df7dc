"""Tables of hyperedges: one in each row, or one member in each row."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from clusterlib.errors import InputError
from clusterlib.files import headers, numbers
from clusterlib.files.table import Table
from clusterlib.listing import Listing, on_lines
from clusterlib.network import counted

NUMBERED_MEMBER = re.compile(r"(?:node|member|vertex|author|person)\d+")


def lists_hyperedges(table: Table) -> bool:
    """Whether what follows the first two cells of a row is more members."""
    rows = table.rows
    if table.header:
        return len(_numbered_members(table)) > 2
    if re.search("hyperedge|hypergraph", rows.file, re.IGNORECASE):
        return True
    if rows.widths.max() <= 2:
        return False
    ends = pd.concat([rows.column(0), rows.column(1)]).drop_duplicates()
    third = rows.column(2)[rows.widths > 2]
    is_numeric = numbers.are_numbers(third)
    if is_numeric and not (numbers.are_numbers(ends) and third.str.isdecimal().mean() > 0.99):
        return False  # numbers after names, or fractions, are weights
    widths = np.bincount(rows.widths)[2:]
    if np.count_nonzero(widths) > 2 or widths.max() < 0.9 * widths.sum():
        return True
    # Members recur in other columns, are about as varied, and never repeat within a row.
    long = rows[rows.widths > 2]
    if ((long.column(2) == long.column(0)) | (long.column(2) == long.column(1))).any():
        return False
    if not is_numeric:
        return bool(third.isin(ends).any())
    is_varied = 2 * third.nunique() > min(len(third), len(ends))
    return len(third) >= 20 and is_varied and third.isin(ends).mean() > 0.5


def _numbered_members(table: Table) -> list[int]:
    names = map(headers.plain, table.header)
    return [index for index, name in enumerate(names) if NUMBERED_MEMBER.fullmatch(name)]


def settle_hyperedges(table: Table) -> Table:
    return table.choosing(weight=table.named_weight())


def read_hyperedges(table: Table) -> Listing:
    rows, weights = table.rows, table.weights(table.rows)
    others = {table.column(table.reading.weight)}
    if len(numbered := _numbered_members(table)) > 1:
        others |= set(range(table.width)) - set(numbered)
    elif (group := headers.find(table.header[:1], headers.GROUP)) is not None:
        others.add(group)
    is_other = np.zeros(len(rows.cells), bool)
    for column in sorted(column for column in others if column is not None):
        is_other[rows.starts[column < rows.widths] + column] = True
        table.notes.append(f"Took no members from {table.title(column)}.")
    cells, sizes = replace(rows, cells=rows.cells.mask(is_other, "")).filled
    members, ids = pd.factorize(cells)
    return Listing(ids, members.astype(np.int32), sizes, weights, lines=rows.lines)


def lists_memberships(table: Table) -> bool:
    """Whether the header names a group and a member, as paper and author do."""
    group, member = named_columns(table)
    if group is None or member is None or headers.names_both_ends(table.header):
        return False
    others = set(range(min(table.width, 10))) - {group, member}
    if any(_holds_partners(table, column, member) for column in others):
        return False
    # Under node and group, with each node once, it is a table about nodes.
    is_keyed = member == 0 and headers.NODE_ID.fullmatch(headers.plain(table.header[0]))
    return not (is_keyed and table.rows.column(member).is_unique)


def _holds_partners(table: Table, column: int, member: int) -> bool:
    """As coauthor does beside author and paper, which makes the rows pairs."""
    top = table.rows[: headers.PEEKED_ROWS]
    cells, members = top.column(column), top.column(member)
    heading = headers.plain(table.header[column])
    is_named = headers.MEMBER.fullmatch(heading) or headers.HEADING.fullmatch(heading)
    if numbers.are_numbers(cells) and (not is_named or headers.NODE_ID.fullmatch(heading)):
        return False
    return (cells != members).mean() > 0.9 and cells.isin(members).mean() > 0.3


def named_columns(table: Table) -> tuple[int | None, int | None]:
    patterns = (headers.MEMBER, headers.MEMBERS, re.compile("name"))
    found = (headers.find(table.header, pattern) for pattern in patterns)
    member = next((column for column in found if column is not None), None)
    return headers.find(table.header, headers.GROUP), member


def settle_memberships(table: Table) -> Table:
    given = table.column(table.reading.source), table.column(table.reading.target)
    named = named_columns(table)
    taken = given[1] if given[1] is not None or given[0] is not None else named[1]
    group = next(each for each in (given[0], named[0], 0, 1) if each not in (None, taken))
    member = next(each for each in (given[1], named[1], 1, 0) if each not in (None, group))
    if given[0] is not None and given[0] == given[1]:
        raise InputError(f"The groups and the members are both {table.title(given[0])}.")
    weight = headers.find(table.header, headers.PLAINLY_WEIGHT)
    if weight is not None and table.reading.weight is None and group is not None:
        per_group = table.rows.column(weight).groupby(table.rows.column(group)).nunique()
        if per_group.max() > 1:
            table.notes.append(f"Left out {table.title(weight)}, which varies within a group.")
            weight = None
    return table.choosing(source=group, target=member, weight=weight)


def read_memberships(table: Table) -> Listing:
    group, member = table.chosen(table.reading.source), table.chosen(table.reading.target)
    table.notes.append(f"Grouped {table.title(member)} by {table.title(group)}.")
    rows = table.body(group)
    if len(blank := rows.lines[np.asarray(is_blank := rows.column(member) == "")]):
        table.notes.append(
            f"Left out {counted(len(blank), 'row')} with no member{on_lines(blank)}."
        )
        rows = rows[np.asarray(~is_blank)]
    rows.refuse(rows.column(group) == "", f"{table.title(group)} is blank in {{}}.")
    groups, (members, ids) = pd.factorize(rows.column(group))[0], pd.factorize(rows.column(member))
    firsts = np.unique(groups, return_index=True)[1]
    if (weights := table.weights(rows)) is not None:
        rows.refuse(weights != weights[firsts][groups], "{} gives its group a second weight.")
        weights = weights[firsts]
    members = members[np.argsort(groups, kind="stable")].astype(np.int32)
    return Listing(ids, members, np.bincount(groups), weights, lines=rows.lines[firsts])
