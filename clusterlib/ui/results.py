"""The right panel and the notices: what was found, and what went wrong."""

from dataclasses import dataclass
from typing import Any, Self

import dash_ag_grid
import numpy as np
import pandas as pd
from dash import html

from clusterlib.analysis.blocks import description_lengths
from clusterlib.analysis.clusters import describe_clusters
from clusterlib.analysis.comparison import agreement
from clusterlib.methods.blackhole import BlackHoleStep
from clusterlib.methods.method import Step
from clusterlib.methods.pics import PICSStep
from clusterlib.network import counted
from clusterlib.render import palette
from clusterlib.render.notes import KEY
from clusterlib.render.subject import Subject
from clusterlib.ui import charts
from clusterlib.ui.widgets import attributes, button, grid, icon_button
from clusterlib.study.settings import Settings
from clusterlib.workspace.workspace import Workspace

MOST_ROWS = 500


@dataclass(frozen=True)
class Findings:
    """A snapshot, so that the panel is made without holding up the workspace."""

    result: Step | None
    subject: Subject | None
    groups: pd.Series | None
    state: str
    settings: Settings

    @classmethod
    def of(cls, workspace: Workspace) -> Self:
        clustering, settings = workspace.clustering, workspace.settings
        if not clustering or clustering.network.weight_problem:
            return cls(None, None, None, "blocked", settings)
        is_playing = settings.chosen.moves_nodes and workspace.player.lane.is_busy
        is_running = clustering.is_busy or is_playing
        state = "final" if clustering.is_final else "running" if is_running else "stopped"
        groups = clustering.network.nodes.get(settings.known_groups)
        return cls(clustering.result, clustering.subject(settings), groups, state, settings)


def summary(found: Findings) -> html.Div:
    result, marked = found.result, attributes(data_state=found.state)
    stopped = _callout("The run stopped before its end.", button("Run again", "resume"))
    if not result:
        waiting = "The clusters appear once the layout has collapsed."
        title = {"running": "Clustering…"}.get(found.state, "No clusters yet")
        parts: list[Any] = [html.H2(title, className="headline waiting")]
        if found.state == "running" and found.settings.chosen.moves_nodes:
            parts.append(html.P(waiting, className="hint"))
        return html.Div([*parts, stopped if found.state == "stopped" else None], **marked)

    objective, alone = result.objective, np.count_nonzero(np.bincount(result.clusters) == 1)
    figures: list[Any] = [
        _figure(objective.name, objective.figure.replace("-", "−"), objective.direction)
    ]
    if found.groups is not None and (scores := agreement(result.clusters, found.groups)):
        both = f"ARI {scores.ari:z.2f} · NMI {scores.nmi:.2f}"
        was_seen = found.groups.name in (getattr(result.parameters, "columns", None) or ())
        figures.append(_figure("Agreement", both, f"with {found.groups.name}"))
        seen = f"{found.groups.name} was one of the features, so this agreement is no test."
        figures.append(html.P(seen, className="hint warning") if was_seen else None)
    if found.settings.method == "dcsbm" and found.state == "final":
        lengths = description_lengths(result.network, result)[["assortative", "general"]]
        for model, nats in lengths.items():
            verdict = (
                "fits these clusters better"
                if nats < lengths.max() - 1e-6
                else "description length"
            )
            figures.append(_figure(f"{model.capitalize()} model", f"{nats:,.0f} nats", verdict))
    parts = [
        html.H2(counted(result.n_clusters, "cluster"), className="headline"),
        html.P(f"{alone:,} of a single node, in grey", className="hint") if alone else None,
        html.Dl(figures),
        charts.bits_chart(result) if isinstance(result, PICSStep) else None,
        charts.knee_chart(result) if isinstance(result, BlackHoleStep) else None,
        html.P(" ".join((result.sentence, *result.notes)), className="hint story"),
    ]
    if isinstance(result, PICSStep) and result.n_clusters > 1:
        parts.append(button("Bridges, outliers and features", "view", "model"))
    if found.state == "stopped":
        parts.append(stopped)
    elif result.n_clusters == 1 and found.state == "final" and result.network.n_nodes > 1:
        split = found.settings.chosen.split(result)
        parts.append(_callout(split.reason, button(split.label, "split")))
    return html.Div(parts, **marked)


def _figure(name: str, value: str, remark: str) -> html.Div:
    return html.Div([html.Dt([name, html.Small(remark)]), html.Dd(value)])


def _callout(text: str, *actions: Any) -> html.Div:
    return html.Div([html.P(text), *actions], className="callout")


def cluster_columns(has_confidence: bool) -> list[dict[str, Any]]:
    swatch = {"function": "({'--swatch': params.data.colour})"}
    count = {"function": "d3.format(',')(params.value)"}
    return [
        {
            "field": "cluster",
            "headerName": "#",
            "width": 58,
            "cellStyle": swatch,
            "cellClass": "swatch",
        },
        {"field": "size", "width": 62, "type": "numericColumn", "valueFormatter": count},
        {"field": "about", "headerName": "About", "flex": 1, "tooltipField": "about"},
        {
            "field": "sure",
            "headerName": "Sure",
            "width": 48,
            "type": "numericColumn",
            "hide": not has_confidence,
        },
    ]


def cluster_grid() -> dash_ag_grid.AgGrid:
    """The colour is part of a row's id, since a cell is restyled only when its value changes."""
    return grid(
        "clusters",
        "params.data.identity + params.data.colour",
        cluster_columns(False),
        rowClassRules={"is-lit": "params.data.isLit"},
    )


def cluster_rows(found: Findings) -> tuple[list[dict[str, Any]], Any]:
    """The grid's rows, and a footnote."""
    if not (found.result and (subject := found.subject)) or subject.identities is None:
        return [], ""
    clusters = found.result.clusters
    table = describe_clusters(found.result.network, clusters, found.groups)
    sureness, rows = found.result.sureness, []
    sure = None if sureness is None else np.bincount(clusters, sureness) / np.bincount(clusters)
    for row in table.head(MOST_ROWS).itertuples():
        has_group = not pd.isna(getattr(row, "group", None))
        mostly = f"{row.share:.0%} {row.group}" if has_group else f"around {row.leader}"
        rows.append(
            {
                "identity": str(subject.identities[row.Index]),
                "cluster": row.Index,
                "colour": "transparent"
                if found.settings.colour_by
                else palette.css(subject.cluster_colours[row.Index]),
                "isLit": row.Index == subject.lit,
                "size": row.size,
                "sure": None if sure is None else f"{sure[row.Index]:.0%}",
                "about": subject.names.get(row.Index, mostly),
            }
        )
    listed = f"These are the largest {MOST_ROWS}. " if len(table) > MOST_ROWS else ""
    return rows, f"{listed}Click a cluster to pick it out."


def legend(subject: Subject | None) -> list[html.Div]:
    return [
        html.Div(name, className=f"swatch {flag or ''}", style={"--swatch": colour})
        for name, colour, flag in (subject.attribute_key + subject.marks_key if subject else ())
    ]


def notice(workspace: Workspace) -> html.Div | None:
    network = workspace.network
    if problem := workspace.problem:
        parts = [html.H2(problem.title), html.P(problem.message)]
        parts.append(icon_button("Dismiss", "close", data_intent="dismiss"))
        return html.Div(parts, className="notice error", role="alert")
    if network and network.weight_problem:
        offers = [button("Ignore the weights", "reweigh", "ignore")]
        if ((network.arcs or network.edges).weights > 0).any():
            offers.insert(0, button("Keep only positive edges", "reweigh", "positive"))
        text = f"{network.weight_problem} The methods need positive weights."
        parts = [html.H2("These weights cannot be clustered"), html.P(text), html.Div(offers)]
        return html.Div(parts, className="notice", role="alert")
    return None
