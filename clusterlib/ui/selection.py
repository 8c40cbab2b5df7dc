"""The foot of the right panel: the cluster that is picked out, or the block of the matrix."""

from typing import Any

import dash_mantine_components as dmc
import numpy as np
import pandas as pd
from dash import html

from clusterlib.network import counted
from clusterlib.render.arrangement import Arrangement, Sorting
from clusterlib.render.matrix_marks import Block
from clusterlib.render.subject import Subject
from clusterlib.study.pics_tables import in_brief
from clusterlib.ui.widgets import attributes, icon_button, input_id

MOST_LISTED = 2000


def panel(subject: Subject, block: Block | None) -> list[Any]:
    arranged = Arrangement(subject.network, subject.result)
    if block:
        title, parts = _block(arranged, block)
    elif subject.lit is not None:
        title, parts = f"Cluster {subject.lit}", _cluster(subject, arranged, subject.lit)
    else:
        return []
    close = icon_button("Show all clusters", "close", data_intent="spotlight")
    body = html.Div(parts, className="scrolling", tabIndex="0")
    return [html.Div([html.H2(title), close], className="heading"), body]


def _cluster(subject: Subject, arranged: Arrangement, cluster: int) -> list[Any]:
    name = dmc.TextInput(
        id=input_id("rename"),
        value=subject.names.get(cluster, ""),
        placeholder="Give it a name",
        debounce=True,
        size="xs",
        **attributes(aria_label="The cluster's name"),
    )
    parts = [name]
    if subject.remarks and len(marks := subject.remarks.marks.query(f"cluster == {cluster}")):
        parts += [html.H3("Marked out by"), html.P(in_brief(marks))]
    return [*parts, *_members(arranged.nodes, cluster, "node", "")]


def _block(arranged: Arrangement, block: Block) -> tuple[str, list[Any]]:
    of_features, row, column = block
    columns = arranged.features if of_features and arranged.features else arranged.nodes
    other = f"feature group {column}" if of_features else f"cluster {column}"
    across = _members(columns, column, "feature" if of_features else "node", f" of {other}")
    if row is None:
        return other.capitalize(), across
    cells = arranged.matrix("features" if of_features else "links")
    cells = cells[arranged.nodes.members(row)][:, columns.members(column)]
    filled = html.P(
        f"{cells.nnz:,} of its {np.prod(cells.shape):,} cells are filled.", className="hint"
    )
    down = _members(arranged.nodes, row, "node", f" of cluster {row}")
    is_diagonal = not of_features and row == column
    return f"Cluster {row} and {'itself' if is_diagonal else other}", [
        filled,
        *down,
        *([] if is_diagonal else across),
    ]


def _members(sorting: Sorting, group: int, noun: str, whose: str) -> list[Any]:
    members = sorting.members(group)
    more = f", and {len(members) - MOST_LISTED:,} more" if len(members) > MOST_LISTED else ""
    names = ", ".join(sorting.names.take(members[:MOST_LISTED]))
    return [
        html.H3(counted(len(members), noun) + whose),
        html.P(names + more, className="members", tabIndex="0"),
    ]
