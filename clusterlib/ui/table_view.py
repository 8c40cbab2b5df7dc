"""The Table view: every cluster with its scores, sortable by any of them."""

from typing import Any

from dash import html

from clusterlib.analysis.scores import SCORES
from clusterlib.errors import InputError
from clusterlib.render.palette import GREY, css
from clusterlib.study.study import Study
from clusterlib.study.tables import named_clusters
from clusterlib.ui.widgets import SWATCH_COLUMN, cluster_grid, number_column

MOST_ROWS = 5000


def frame() -> html.Div:
    return html.Div(
        [cluster_grid("scores", []), html.P(id="table-footnote", className="hint")], id="table"
    )


def contents(study: Study) -> tuple[list[dict[str, Any]], list[dict[str, Any]], str]:
    """The rows, the columns and a footnote."""
    if not study.result or study.settings.view != "table":
        return [], [], "This fills in once there are clusters."
    try:
        table = named_clusters(study, folds=True)
    except InputError as error:
        return [], [], str(error)
    note = "Click a heading to sort. Lower is better, except for modularity, its ratio and volume."
    note += f" These are the largest {MOST_ROWS:,}." * (len(table) > MOST_ROWS)
    note += " Weights over 1 can make internal density negative." * bool(
        (table["internal_density"] < 0).any()
    )
    subject, table = study.subject, table.head(MOST_ROWS)
    is_own = table.index < subject.n_unfolded
    table = table.assign(
        identity=[
            str(subject.places[row]) if own else "other"
            for row, own in zip(table.index, is_own, strict=True)
        ],
        colour=[
            css(subject.cluster_colours[row]) if own else GREY
            for row, own in zip(table.index, is_own, strict=True)
        ],
        isLit=table.index == study.lit,
        leaders=table["leaders"].where(is_own, "other: the folded clusters"),
    )
    columns = [
        SWATCH_COLUMN | {"pinned": "left"},
        *[_words("name", "Name", 120) | {"pinned": "left"}] * bool(study.names),
        number_column("size", "Size", 62),
        _words("leaders", "Leading members", 130),
        *[_words("marked_by", "Marked out by", 170)] * bool((table["marked_by"] != "").any()),
        *[number_column("kept_whole", "Kept whole", 88, ".0%")] * ("kept_whole" in table),
        *(
            number_column(name, score.title, 34 + 6 * len(score.title), ",.3~r")
            for name, score in SCORES.items()
        ),
    ]
    return table.reset_index().to_dict("records"), columns, note


def _words(field: str, title: str, width: int) -> dict[str, Any]:
    return {"field": field, "headerName": title, "width": width, "tooltipField": field}
