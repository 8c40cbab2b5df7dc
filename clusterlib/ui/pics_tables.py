"""What PICS found: what each group is about, who bridges them, and who does not fit."""

from typing import Any

import numpy as np
import pandas as pd
from dash import html

from clusterlib.analysis.remarks import Remarks
from clusterlib.methods.pics import PICSStep
from clusterlib.render.arrangement import Arrangement
from clusterlib.ui.method_tables import section
from clusterlib.ui.selection import in_brief
from clusterlib.ui.widgets import button

MOST_GROUPS, MARKS_SHOWN, MEMBERS_SHOWN = 60, 3, 8


def pics_tables(result: PICSStep, remarks: Remarks | None) -> list[Any]:
    if not remarks:
        return [html.P("This fills in when the search has ended.", className="hint")]
    names, rows = result.network.names, result.network.nodes.index

    def nodes(table: pd.DataFrame) -> list[tuple[Any, ...]]:
        return [
            (names[node], reason, _show("focus", [rows.get_loc(node)]))
            for node, reason in table["reason"].items()
        ]

    groups = [
        (f"Cluster {cluster}", reason, _show("spotlight-cluster", cluster))
        for cluster, reason in remarks.bridge_groups["reason"].items()
    ]
    edges = [
        (
            f"{names[row.source]} – {names[row.target]}",
            row.reason,
            _show("focus", rows.get_indexer([row.source, row.target]).tolist()),
        )
        for row in remarks.outlier_edges.itertuples()
    ]
    lists = (
        (
            "Bridge nodes",
            "They link to two clusters that hardly link to each other.",
            nodes(remarks.bridge_nodes),
        ),
        ("Bridge groups", "Whole clusters that do the same.", groups),
        (
            "Outlier nodes",
            "Their links and features cost the most bits beyond a usual member's.",
            nodes(remarks.outlier_nodes),
        ),
        ("Outlier edges", "They lie in the emptiest blocks.", edges),
    )
    parts = [
        part
        for title, about, found in lists
        for part in section(title, about, ("Which", "Why", ""), found)
    ]
    return [html.Div([*parts, *_groups(result, remarks)], className="wordy")]


def _show(intent: str, value: Any, label: str = "Show") -> Any:
    return button(label, intent, value, size="compact-xs", variant="subtle")


def _groups(result: PICSStep, remarks: Remarks) -> list[Any]:
    if not (features := Arrangement(result.network, result).features):
        return []
    marks = dict(list(remarks.marks.groupby("cluster")))
    clusters = [
        (
            f"Cluster {cluster} ({size:,})",
            in_brief(marks[cluster].head(MARKS_SHOWN)) if cluster in marks else "Only its links.",
            _show("spotlight-cluster", cluster),
        )
        for cluster, size in enumerate(np.bincount(result.clusters)[:MOST_GROUPS])
    ]
    groups = [
        (
            f"Group {group} ({size:,})",
            ", ".join(features.names.take(features.members(group)[:MEMBERS_SHOWN]))
            + ", …" * bool(size > MEMBERS_SHOWN),
            _show("block", [True, None, group], "List"),
        )
        for group, size in enumerate(np.bincount(features.groups)[:MOST_GROUPS])
    ]
    return section(
        "What each cluster is about",
        "The features that mark it out, with the share that has each, against the share elsewhere.",
        ("Cluster", "Marked out by", ""),
        clusters,
    ) + section(
        "Feature groups",
        "Features that the same clusters have.",
        ("Group", "Commonest members", ""),
        groups,
    )
