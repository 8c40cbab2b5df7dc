"""The foot of the right panel: the node, set, cluster or block that is picked out."""

from typing import Any

import dash_mantine_components as dmc
import numpy as np
import pandas as pd
from dash import html

from clusterlib.analysis.clusters import set_scores
from clusterlib.analysis.marking import described, in_brief, marks
from clusterlib.analysis.scores import SCORES
from clusterlib.engine.kernel import Longs
from clusterlib.errors import InputError
from clusterlib.network import counted
from clusterlib.render.arrangement import Arrangement
from clusterlib.render.chart import number
from clusterlib.render.lettering import shortened
from clusterlib.render.matrix_marks import Block
from clusterlib.render.palette import css
from clusterlib.study.study import Study
from clusterlib.ui import gains
from clusterlib.ui.widgets import attributes, button, icon_button, link
from clusterlib.workspace.cards import node_facts

MOST_LISTED, MOST_NEIGHBOURS, MOST_SHARES, MARKS = 2000, 40, 5, 4


def panel(study: Study) -> list[Any]:
    settings = study.settings
    if study.block:
        title, parts = _block(Arrangement(study.network, study.result), study.block)
    elif len(settings.focus) == 1:
        name = study.network.names.iloc[settings.focus[0]]
        title, parts = "Node " * name.isdecimal() + name, _node(study, settings.focus[0])
    elif rows := settings.selected or settings.focus:
        title, parts = f"{counted(len(rows), 'node')} selected", _set(study, np.array(rows))
    elif study.result and study.lit is not None:
        members = np.flatnonzero(study.result.clusters == study.lit)
        title, parts = (
            f"Cluster {study.lit}",
            [_name_box(study.names.get(study.lit, "")), *_set(study, members)],
        )
    else:
        return []
    close = icon_button("Show all clusters", "close", data_intent="spotlight")
    body = html.Div(parts, className="scrolling", tabIndex="0")
    return [html.Div([html.H2(title), close], className="heading"), body]


def _name_box(name: str) -> dmc.TextInput:
    described = attributes(aria_label="The cluster's name")
    return dmc.TextInput(
        id="cluster-name",
        value=name,
        placeholder="Give it a name",
        size="xs",
        **described,
    )


def _node(study: Study, node: int) -> list[Any]:
    network, ties = study.network, study.network.ties_of(node)
    parts: list[Any] = [_facts(node_facts(study.subject, node, len(network.nodes.columns)))]
    if study.result:
        own = button("Pick out its cluster", "spotlight-cluster", int(study.result.clusters[node]))
        moves = gains.panel(study, node)
        # While the method is being followed, what the node might do next matters most.
        is_followed = study.settings.timeline == "method"
        parts = [*moves, *parts, own] if is_followed else [own, *parts, *moves]
        parts += _shares(study, "Its edges, by cluster", ties)
    links = [
        link(network.names.iloc[other], "focus", [other])
        for other in ties.index[:MOST_NEIGHBOURS].tolist()
    ]
    more = [f"and {len(ties) - MOST_NEIGHBOURS:,} more"] * (len(ties) > MOST_NEIGHBOURS)
    return [
        *parts,
        html.H3(counted(len(ties), "neighbour")),
        html.P([*links, *more], className="links"),
    ]


def _set(study: Study, rows: Longs) -> list[Any]:
    network, is_cluster = study.network, study.lit is not None
    actions = [button("Open as a network", "open-picked")] * (not study.settings.focus)
    if study.settings.view != "network":
        actions.append(button("Show", "view", "network", variant="default"))
    sides = np.ones(network.n_nodes, np.int32)
    sides[rows] = 0
    parts: list[Any] = [html.Div(actions, className="button-row"), *_scores(study, rows)]
    if marked := in_brief(marks(described(network), sides, MARKS)).get(0):
        parts += [html.H3("Marked out by"), html.P(marked)]
    if study.result and not is_cluster:
        parts += _shares(study, "By cluster", pd.Series(1.0, rows))
    leading = rows[np.argsort(-network.degrees[rows], kind="stable")]
    return parts + _listed(network.names, leading, counted(len(rows), "node"))


def _scores(study: Study, rows: Longs) -> list[Any]:
    try:
        scores = set_scores(study.network, study.network.nodes.index[rows])
    except InputError as error:
        return [html.P(str(error), className="hint")]
    facts = [(score.title, number(scores[name])) for name, score in SCORES.items()]
    whole = (
        [("Kept whole", f"{scores['kept_whole']:.0%}")]
        if pd.notna(scores.get("kept_whole"))
        else []
    )
    return [_facts(whole + facts)]


def _facts(facts: list[tuple[str, str]]) -> html.Dl:
    return html.Dl([part for name, value in facts for part in (html.Dt(name), html.Dd(value))])


def _shares(study: Study, title: str, weights: pd.Series) -> list[Any]:
    """How the weights of some nodes, by row, divide among the clusters."""
    by_cluster = weights.groupby(study.finished.clusters[weights.index.to_numpy(int)]).sum()
    shares = (by_cluster / (weights.sum() or 1)).nlargest(MOST_SHARES)
    bars = [
        html.Div(
            [
                link(shortened(study.title_of(cluster), 24), "spotlight-cluster", cluster),
                f"{share:.0%}",
            ],
            className="share",
            style={
                "--share": f"{share:.1%}",
                "--swatch": css(study.subject.cluster_colours[cluster]),
            },
        )
        for cluster, share in shares.items()
    ]
    return [html.H3(title), *bars] if bars else []


def _block(arranged: Arrangement, block: Block) -> tuple[str, list[Any]]:
    (of_features, row, column), nodes = block, arranged.nodes
    columns = arranged.features if of_features and arranged.features else nodes
    other, noun = (
        (f"feature group {column}", "feature") if of_features else (f"cluster {column}", "node")
    )
    across = columns.members(column)
    listed = _listed(columns.names, across, f"{counted(len(across), noun)} of {other}")
    if row is None:
        return other.capitalize(), listed
    down, is_diagonal = nodes.members(row), not of_features and row == column
    cells = arranged.matrix("features" if of_features else "links")[down][:, across]
    return f"Cluster {row} and {'itself' if is_diagonal else other}", [
        html.P(
            f"{cells.nnz:,} of its {np.prod(cells.shape):,} cells are filled.", className="hint"
        ),
        *_listed(nodes.names, down, f"{counted(len(down), 'node')} of cluster {row}"),
        *([] if is_diagonal else listed),
    ]


def _listed(names: pd.Series | pd.Index, rows: Longs, title: str) -> list[Any]:
    more = f", and {len(rows) - MOST_LISTED:,} more" if len(rows) > MOST_LISTED else ""
    text = ", ".join(names.take(rows[:MOST_LISTED])) + more
    return [html.H3(title), html.P(text, className="members", tabIndex="0")]
