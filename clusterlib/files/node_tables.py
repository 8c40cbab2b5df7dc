"""Tables about nodes: their attributes, and their features."""

import re

import numpy as np
import pandas as pd

from clusterlib.errors import InputError
from clusterlib.files import frames, headers, numbers
from clusterlib.files.rows import Rows

FEATURE_HEADING = re.compile("features?(?:id|name)?")
GROUP_HEADING = re.compile(
    r".*(?:group|class|community|cluster|label|category|topic|type|party|team|club|value|gt)"
)


def read_nodes(rows: Rows, ids: pd.Index, notes: list[str]) -> pd.DataFrame:
    """Attributes indexed by node id. `ids` are those of the edges, and help to find that column."""
    rows, header = _table(rows, ids, notes)
    width = len(header) or int(rows.widths.max())
    rows.refuse(rows.widths > width, f"expected {width} values, but found more in {{}}.")
    names = header or ["id", "label", *[""] * width][:width]
    names = [name or f"column {index + 1}" for index, name in enumerate(names)]
    names = [f"{name} {i + 1}" if name in names[:i] else name for i, name in enumerate(names)]
    table = pd.DataFrame({name: rows.column(index) for index, name in enumerate(names)})
    table = table.apply(_without_guard, ids=ids)
    key = _key(table, ids, rows.file)
    rows.refuse(table[key] == "", "the node id is missing from {}.")
    is_first = ~table.duplicated()
    rows.refuse(
        table[key].duplicated() & is_first, "node {} is listed twice, differently.", table[key]
    )
    table = table[is_first].set_index(key)
    return pd.DataFrame({name: _typed(cells) for name, cells in table.items()}, table.index)


def _without_guard(cells: pd.Series, ids: pd.Index) -> pd.Series:
    """An exported id has an apostrophe in front if a spreadsheet would have run it."""
    guarded = cells[cells.str.match("'[-=+@]")]
    is_id = guarded.str[1:].isin(ids) & ~guarded.isin(ids)
    return (
        cells.mask(cells.index.isin(guarded.index[is_id]), cells.str[1:]) if is_id.any() else cells
    )


def nodes_from_frame(frame: pd.DataFrame, ids: pd.Index) -> pd.DataFrame:
    """Like `read_nodes`, but the index may hold the ids, and the columns keep their types."""
    frame, name = frame.rename(columns=str), "The DataFrame of nodes"
    if not frame.columns.is_unique:
        raise InputError(f"{name} has two columns of the same name.")
    texts = {column: frames.as_text(values).str.strip() for column, values in frame.items()}
    index, labels = str(frame.index.name or ""), frames.as_text(frame.index.to_series())
    is_numbering = not index and pd.api.types.is_integer_dtype(frame.index)
    # Of equal matches the first wins, and row numbers are the last resort.
    texts = texts | {index: labels} if is_numbering else {index: labels} | texts
    key = _key(pd.DataFrame(texts), ids, name)
    nodes = pd.Index(texts[key])
    if (is_faulty := nodes.duplicated() | (nodes == "")).any():
        raise InputError(f"{name} has a blank or repeated id: {nodes[is_faulty][0]!r}.")
    table = frame.drop(columns=key, errors="ignore").set_axis(nodes)
    for column, values in table.items():
        if not pd.api.types.is_numeric_dtype(values):
            table[column] = texts[column].where(texts[column] != "").set_axis(nodes)
    return table


def _key(table: pd.DataFrame, ids: pd.Index, file: str) -> str:
    """The column of ids: one that is headed so, or else the one that the edges know best."""
    matches = {name: cells.drop_duplicates().isin(ids).sum() for name, cells in table.items()}
    is_id = {name: bool(headers.NODE_ID.fullmatch(headers.plain(name))) for name in matches}
    key = max(matches, key=lambda name: (is_id[name] and matches[name] > 0, matches[name]))
    _check_overlap(file, table[key], ids)
    return key


def read_features(rows: Rows, ids: pd.Index, notes: list[str]) -> pd.DataFrame:
    """Two columns, node and feature, with a row for each feature that a node has."""
    rows, header = _table(rows, ids, notes)
    node, feature = headers.find(header, headers.NODE_ID), headers.find(header, FEATURE_HEADING)
    if node is None or feature is None:
        node, feature = 0, 1
        rows.refuse(rows.widths > 2, "expected a node and one feature, but found {}.")
    if (value := headers.find(header, headers.WEIGHT)) is not None:
        rows = rows[numbers.parse_weights(rows, rows.column(value)) != 0]
    table = pd.DataFrame({"node": rows.column(node), "feature": rows.column(feature)})
    rows.refuse((table == "").any(axis=1), "expected a node and a feature, but found {}.")
    _check_overlap(rows.file, table["node"], ids)
    return table


def guess_known_groups(nodes: pd.DataFrame | None) -> str | None:
    """The column most like a set of categories, if there is one."""
    ranked = {}
    for name, values in () if nodes is None else nodes.items():
        is_text = not pd.api.types.is_numeric_dtype(values)
        is_named = bool(GROUP_HEADING.fullmatch(headers.plain(name)))
        is_category = is_text or (is_named and (values.dropna() % 1 == 0).all())
        if is_category and 2 <= values.nunique() <= values.count() / 2:
            ranked[name] = (is_named, is_text)
    return max(ranked, key=ranked.__getitem__, default=None)


def _table(rows: Rows, ids: pd.Index, notes: list[str]) -> tuple[Rows, list[str]]:
    rows = headers.table_body(rows, notes)
    if rows.has_header is not None:
        return (rows[1:], rows.row(0)) if rows.has_header else (rows, [])
    if (
        len(rows) > 2
        and headers.NODE_ID.fullmatch(headers.plain(rows.row(1)[0]))
        and rows.row(1)[0] not in ids
    ):
        rows = rows[1:]  # the upper row of a header of two
    first = pd.Series(rows.row(0), dtype="str")
    is_named = headers.find(rows.row(0), headers.NODE_ID) is not None
    recurs = rows[1:].filled[0].isin(first).any()
    if first[0] not in ids and (is_named or not (recurs or numbers.is_number(first).any())):
        return rows[1:], rows.row(0)
    return rows, []


def _check_overlap(file: str, listed: pd.Series, ids: pd.Index) -> None:
    if listed.empty:
        raise InputError(f"{file} has a header but no nodes.")
    if len(ids) and not listed.isin(ids).any():
        raise InputError(
            f"No node in {file} is in the edges: it has ids like {listed.iloc[0]!r},"
            f" and they have ids like {ids[0]!r}."
        )


def _typed(cells: pd.Series) -> pd.Series:
    """Numbers if every value is one, and otherwise text. A code such as 007 stays text."""
    filled = cells[cells != ""]
    values = numbers.parse(cells)
    is_missing = filled.str.lower().isin(["na", "n/a", "nan", "null"])
    is_code = filled.str.match(r"0\d|\d{16}")
    if is_missing.all() or is_code.any() or np.isfinite(values).sum() < (~is_missing).sum():
        return cells.where(cells != "")
    typed = pd.Series(values, cells.index)
    is_whole = (typed.dropna() % 1 == 0).all() and typed.abs().max() < 2**53
    return typed.astype("Int64") if is_whole else typed
