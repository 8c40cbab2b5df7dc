"""The view "How the model sees it": the grid of edge sizes, and the tables below it."""

from typing import Any

import dash_ag_grid
from dash import html

from clusterlib.analysis.remarks import Remarks
from clusterlib.methods.method import Step
from clusterlib.study.model_tables import model_tables, sizes_of
from clusterlib.ui.sections import shown
from clusterlib.ui.widgets import grid, number_column


def frame() -> html.Div:
    key = [
        html.Span("kept whole", className="key whole"),
        html.Span("split", className="key split"),
        html.Span("whole by chance", className="key chance"),
    ]
    return html.Div(
        [
            html.Div(
                [html.H2("Edges by size"), html.Div(key, className="hint")], className="heading"
            ),
            html.P(id="signal-summary", className="hint"),
            _size_grid(),
            html.Div(id="families", className="sections"),
        ],
        id="model",
    )


def _size_grid() -> dash_ag_grid.AgGrid:
    shares = "({'--whole': params.data.share, '--chance': params.data.chance})"
    expected = "params.value < 0.01 ? '< 0.01' : d3.format(',.3~r')(params.value)"
    bar = {
        "cellClass": "bar",
        "cellStyle": {"function": shares},
        "valueFormatter": {"function": "''"},
    }
    columns = [
        number_column("size", "Size", 52),
        {"field": "share", "headerName": "Share kept whole", "flex": 1, "minWidth": 90, **bar},
        number_column("whole", "Whole", 76),
        number_column("whole_by_chance", "By chance", 82)
        | {"valueFormatter": {"function": expected}},
        number_column("split", "Split", 76),
        number_column("beta", "β", 54, ".3~r"),
        number_column("gamma", "γ", 76, ",.3~g"),
        {"field": "signal", "headerName": "Signal", "width": 62},
    ]
    return grid("sizes", "'' + params.data.size", columns)


def contents(
    result: Step | None, remarks: Remarks | None
) -> tuple[str, list[Any], list[dict[str, Any]]]:
    """A sentence on the sizes, the tables below them, and the rows of sizes."""
    if not result:
        return "This fills in once there are clusters.", [], []
    sentence, sizes = sizes_of(result)
    return sentence, shown(model_tables(result, remarks)), sizes.reset_index().to_dict("records")
