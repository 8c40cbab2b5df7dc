"""What PICS found: what each group is about, who bridges them, and who does not fit."""

from typing import Any

import numpy as np
import pandas as pd

from clusterlib.analysis.marking import in_brief
from clusterlib.analysis.remarks import Remarks
from clusterlib.methods.pics import PICSStep
from clusterlib.render.arrangement import Arrangement
from clusterlib.study.sections import Action, Section

MOST_GROUPS, MARKS_SHOWN, MEMBERS_SHOWN = 60, 3, 8


def pics_tables(result: PICSStep, remarks: Remarks | None) -> list[Section]:
    if not remarks:
        return [Section("", "This fills in when the search has ended.")]
    names, rows = result.network.names, result.network.nodes.index

    def nodes(table: pd.DataFrame) -> list[tuple[Any, ...]]:
        return [
            (names[node], reason, _show("focus", [rows.get_loc(node)]))
            for node, reason in table["reason"].items()
        ]

    groups: list[tuple[Any, ...]] = [
        (f"Cluster {cluster}", reason, _show("spotlight-cluster", cluster))
        for cluster, reason in remarks.bridge_groups["reason"].items()
    ]
    edges: list[tuple[Any, ...]] = [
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
    ranked = [Section(title, about, ("Which", "Why", ""), found) for title, about, found in lists]
    return ranked + _groups(result, remarks)


def _show(intent: str, value: Any) -> Action:
    return Action("Show", intent, value)


def _groups(result: PICSStep, remarks: Remarks) -> list[Section]:
    if not (features := Arrangement(result.network, result).features):
        return []
    marks = in_brief(remarks.marks.groupby("cluster").head(MARKS_SHOWN))
    clusters: list[tuple[Any, ...]] = [
        (
            f"Cluster {cluster} ({size:,})",
            marks.get(cluster, "Only its links."),
            _show("spotlight-cluster", cluster),
        )
        for cluster, size in enumerate(np.bincount(result.clusters)[:MOST_GROUPS])
    ]
    groups: list[tuple[Any, ...]] = [
        (
            f"Group {group} ({size:,})",
            ", ".join(features.names.take(features.members(group)[:MEMBERS_SHOWN]))
            + ", …" * bool(size > MEMBERS_SHOWN),
            Action("List", "block", [True, None, group]),
        )
        for group, size in enumerate(np.bincount(features.groups)[:MOST_GROUPS])
    ]
    return [
        Section(
            "What each cluster is about",
            "The features that mark it out, with their shares inside it against elsewhere.",
            ("Cluster", "Marked out by", ""),
            clusters,
        ),
        Section(
            "Feature groups",
            "Features that the same clusters have.",
            ("Group", "Commonest members", ""),
            groups,
        ),
    ]
