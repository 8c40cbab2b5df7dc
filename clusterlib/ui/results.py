"""What was found: the right panel, the legend and the list of runs."""

from typing import Any

import numpy as np
import pandas as pd
from dash import html

from clusterlib.analysis.blocks import description_lengths
from clusterlib.analysis.clusters import describe_clusters
from clusterlib.analysis.comparison import agreement
from clusterlib.methods.blackhole import BlackHoleStep
from clusterlib.methods.pics import PICSStep
from clusterlib.network import counted
from clusterlib.render import palette
from clusterlib.study.retelling import run_title
from clusterlib.study.study import Study
from clusterlib.ui import charts
from clusterlib.ui.widgets import SWATCH_COLUMN, attributes, button, link, number_column
from clusterlib.workspace.workspace import Workspace

MOST_ROWS = 500


def state_of(workspace: Workspace) -> str:
    if not (stage := workspace.stage) or stage.network.weight_problem:
        return "blocked"
    if stage.final and stage.shown.result is not stage.final:
        return "rewound"
    is_running = stage.clustering.is_busy or (stage.is_method_moving and stage.player.lane.is_busy)
    return "final" if stage.final else "running" if is_running else "stopped"


def summary(study: Study, state: str) -> html.Div:
    result, marked = study.result, attributes(data_state=state)
    groups = study.network.nodes.get(study.settings.known_groups)
    stopped = _callout("The run stopped before its end.", button("Run again", "resume"))
    if not result:
        waiting = "The clusters appear once the layout has collapsed."
        title = {"running": "Clustering…"}.get(state, "No clusters yet")
        parts: list[Any] = [html.H2(title, className="headline waiting")]
        if state in ("running", "rewound") and study.settings.chosen.moves_nodes:
            parts.append(html.P(waiting, className="hint"))
        return html.Div([*parts, stopped if state == "stopped" else None], **marked)

    objective, alone = result.objective, np.count_nonzero(np.bincount(result.clusters) == 1)
    figures: list[Any] = [
        _figure(objective.name, objective.figure.replace("-", "−"), objective.direction)
    ]
    if groups is not None and (scores := agreement(result.clusters, groups)):
        both = f"ARI {scores.ari:z.2f} · NMI {scores.nmi:.2f}"
        was_seen = groups.name in (getattr(result.parameters, "columns", None) or ())
        figures.append(_figure("Agreement", both, f"with {groups.name}"))
        seen = f"{groups.name} was one of the features, so this agreement is no test."
        figures.append(html.P(seen, className="hint warning") if was_seen else None)
    if study.settings.method == "dcsbm" and state == "final":
        lengths = description_lengths(result.network, result)[["assortative", "general"]]
        for model, nats in lengths.items():
            verdict = (
                "fits these clusters better"
                if nats < lengths.max() - 1e-6
                else "description length"
            )
            name = f"{model.capitalize()} model"
            figures.append(_figure(name, f"{nats:,.0f} nats", verdict, "aside"))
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
    if state == "stopped":
        parts.append(stopped)
    elif result.n_clusters == 1 and state == "final" and result.network.n_nodes > 1:
        split = study.settings.chosen.split(result)
        parts.append(_callout(split.reason, button(split.label, "split")))
    return html.Div(parts, **marked)


def _figure(name: str, value: str, remark: str, kind: str = "") -> html.Div:
    return html.Div([html.Dt([name, html.Small(remark)]), html.Dd(value)], className=kind)


def _callout(text: str, *actions: Any) -> html.Div:
    return html.Div([html.P(text), *actions], className="callout")


def cluster_columns(has_confidence: bool) -> list[dict[str, Any]]:
    return [
        SWATCH_COLUMN,
        number_column("size", "Size", 62),
        {"field": "about", "headerName": "About", "flex": 1, "tooltipField": "about"},
        number_column("sure", "Sure", 48, ".0%") | {"hide": not has_confidence},
    ]


def cluster_rows(study: Study) -> tuple[list[dict[str, Any]], str]:
    """The grid's rows, and a footnote."""
    if not (result := study.result):
        return [], ""
    clusters, subject, rows = result.clusters, study.subject, []
    table = describe_clusters(
        study.network, clusters, study.network.nodes.get(study.settings.known_groups)
    )
    sure = (
        None if result.sureness is None else np.bincount(clusters, result.sureness) / table["size"]
    )
    for row in table.head(min(subject.n_unfolded, MOST_ROWS)).itertuples():
        has_group = not pd.isna(getattr(row, "group", None))
        mostly = f"{row.share:.0%} {row.group}" if has_group else f"around {row.leader}"
        colour = palette.css(subject.cluster_colours[row.Index])
        rows.append(
            {
                "identity": str(subject.places[row.Index]),
                "cluster": row.Index,
                "colour": "transparent" if study.settings.colour_by else colour,
                "isLit": row.Index == study.lit,
                "size": row.size,
                "sure": None if sure is None else sure[row.Index],
                "about": study.names.get(row.Index, mostly),
            }
        )
    if len(rest := table["size"][len(rows) :]):
        about = f"other: {counted(len(rest), 'cluster')}"
        rows.append(
            {"identity": "other", "colour": palette.GREY, "size": rest.sum(), "about": about}
        )
    return rows, "Click a cluster to pick it out."


def legend(study: Study) -> list[html.Div]:
    return [
        html.Div(name, className=f"swatch {flag or ''}", style={"--swatch": colour})
        for name, colour, flag in study.subject.attribute_key + study.subject.marks_key
    ]


def runs(study: Study) -> list[html.Div]:
    """Newest first. A click returns to one."""
    return [
        html.Div(
            [link(f"{number}. {run_title(run)}", "run", number), f"{run.n_clusters:,}"],
            className="is-shown" if run is study.result else "",
            title=f"{counted(run.n_clusters, 'cluster')}. {run.objective.describe()}",
        )
        for number, run in [*study.runs.items()][::-1]
    ]
