"""The view "How the model sees it": each edge size against chance, and which model fits."""

from typing import Any

import dash_ag_grid
from dash import html

from clusterlib.analysis.affinities import affinity_table, size_table
from clusterlib.analysis.remarks import Remarks
from clusterlib.errors import InputError
from clusterlib.methods.hmll import AFFINITY, HMLLParameters
from clusterlib.methods.method import Step
from clusterlib.methods.mmsb import MMSBStep
from clusterlib.methods.pics import PICSStep
from clusterlib.ui.method_tables import above_best, blockmodel_tables, mixture_tables, section
from clusterlib.ui.pics_tables import pics_tables
from clusterlib.ui.widgets import button, grid, in_words

FAMILIES = {
    "all-or-nothing": "Is the edge inside one cluster?",
    "group-number": "How many clusters does it touch?",
    "relative-plurality": "Does one cluster clearly lead?",
    "pairwise": "Are most of its pairs together?",
}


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
            html.Div(id="families"),
        ],
        id="model",
    )


def _size_grid() -> dash_ag_grid.AgGrid:
    def number(field: str, title: str, width: int, style: str = ",.0f") -> dict[str, Any]:
        shown = {"function": f"d3.format('{style}')(params.value)"}
        column = {"field": field, "headerName": title, "width": width, "valueFormatter": shown}
        return column | {"type": "numericColumn"}

    shares = "({'--whole': params.data.share, '--chance': params.data.chance})"
    expected = "params.value < 0.01 ? '< 0.01' : d3.format(',.3~r')(params.value)"
    bar = {
        "cellClass": "bar",
        "cellStyle": {"function": shares},
        "valueFormatter": {"function": "''"},
    }
    columns = [
        number("size", "Size", 52),
        {"field": "share", "headerName": "Share kept whole", "flex": 1, "minWidth": 90, **bar},
        number("whole", "Whole", 76),
        number("whole_by_chance", "By chance", 82) | {"valueFormatter": {"function": expected}},
        number("split", "Split", 76),
        number("beta", "β", 54, ".3~r"),
        number("gamma", "γ", 76, ",.3~g"),
        {"field": "signal", "headerName": "Signal", "width": 62},
    ]
    return grid("sizes", "'' + params.data.size", columns)


def contents(
    result: Step | None, remarks: Remarks | None
) -> tuple[str, list[Any], list[dict[str, Any]]]:
    """A sentence on the sizes, the tables below them, and the rows of sizes."""
    if not result:
        return "This fills in once there are clusters.", [], []
    if isinstance(result, PICSStep):
        return "", pics_tables(result, remarks), []
    sizes = size_table(result.network, result)
    sizes["share"] = sizes["whole"] / sizes["weight"]
    sizes["chance"] = sizes["whole_by_chance"] / sizes["weight"]
    sizes["signal"] = sizes["has_signal"].map({True: "yes", False: "no"})
    sentence = (
        f"{sizes['has_signal'].sum()} of {len(sizes)} sizes carry signal: clearly more of their"
        " edges lie inside one cluster than if members were drawn by degree."
    )
    if len(sizes) == 1:
        verdict = "Clearly more" if sizes["has_signal"].all() else "Hardly more"
        sentence = f"{verdict} edges lie inside one cluster than if members were drawn by degree."
    return sentence, _tables(result), sizes.reset_index().to_dict("records")


def _tables(result: Step) -> list[Any]:
    if isinstance(result, MMSBStep):
        return mixture_tables(result)
    if isinstance(result.parameters, HMLLParameters) and result.network.is_hypergraph:
        return _families(result)
    try:
        return blockmodel_tables(result) + (
            _families(result) if result.network.is_hypergraph else []
        )
    except InputError as error:
        return [html.P(str(error), className="hint")]


def _families(result: Step) -> list[Any]:
    try:
        table = affinity_table(result.network, result)
    except InputError as error:
        return [html.P(str(error), className="hint")]

    def action(name: str) -> Any:
        if name == getattr(result.parameters, "affinity", None):
            return "in use"
        return (
            button("Fit", "affinity", name, size="compact-xs") if name in AFFINITY.options else ""
        )

    return section(
        "Which affinity suits these clusters",
        "The lowest BIC suits best. Edges of up to 25 members are compared.",
        ("Family", "What it asks of an edge", "Parameters", "BIC", "Above best", ""),
        (
            (
                in_words(name),
                FAMILIES[name],
                str(count),
                f"{bic:,.0f}",
                above_best(bic - table["bic"].min()),
                action(name),
            )
            for name, count, bic in table[["parameters", "bic"]].itertuples()
        ),
    )
