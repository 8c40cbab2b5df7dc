"""The panel under the chart of a view that judges the clustering."""

from typing import Any

from dash import html

from clusterlib.study import comparing, views
from clusterlib.study.analyses import ANALYSES
from clusterlib.study.study import Study
from clusterlib.ui.sections import shown
from clusterlib.ui.widgets import button, select
from clusterlib.workspace.judging import Job

HINTS = {
    "profile": "Click a point to select that set. The search covers the largest component.",
    "sweep": "Click a setting to load it. Each was fitted with three seeds.",
    "recovery": "Each point is one network, drawn and clustered afresh. Click one to see it.",
}


def panel(study: Study, job: Job | None) -> list[Any]:
    view = study.settings.view
    if view not in ANALYSES or not study.result:
        return []
    is_running = bool(job and job.lane.is_busy)
    is_due = not job or not (is_running or job.is_done)
    bar = _compared(study) if view == "compare" else []
    said = job.said if job and not is_running else ""
    if said or (job and view in HINTS):
        bar.append(html.P(said or HINTS[view], className="hint"))
    if is_due:
        bar.append(button(ANALYSES[view].action, "analyse"))
    state = "running" if is_running else "due" if is_due else "done"
    return [
        html.Div(bar, className="bar", **{"data-state": state}),  # type: ignore[arg-type]
        html.Div(shown(views.tables(study)), className="sections"),
    ]


def _compared(study: Study) -> list[Any]:
    data = [{"value": key, "label": title} for key, title in comparing.choices(study).items()]
    menus = [
        select(f"compare-{side}", f"On the {side}", data=data, value=key, flex=1)
        for side, key in zip(("left", "right"), comparing.keys(study), strict=True)
    ]
    return [*menus, button("Select those that differ", "select-differing", variant="default")]
