"""The dialog of all that can be taken away. `assets/exports.mjs` asks for the files."""

from typing import Any

import dash_mantine_components as dmc
from dash import html

from clusterlib.render.looks import Sheet
from clusterlib.ui.widgets import attributes, dialog

GROUPS = {
    "Figure": {".png": "PNG", ".svg": "SVG", ".pdf": "PDF", ".gif": "GIF of the convergence"},
    "Tables": {
        "nodes.csv": "Nodes as CSV",
        "clusters.csv": "Clusters as CSV",
        ".xlsx": "Both in Excel",
    },
    "Network with its clusters": {".gexf": "GEXF", ".graphml": "GraphML", ".hif.json": "HIF"},
    "To do it again": {
        ".clusterlib": "Workspace file",
        ".py": "Copy as Python",
        ".txt": "Copy a methods note",
    },
}


def frame() -> dmc.Modal:
    parts: list[Any] = [
        html.P("These are ready once the clustering has finished.", className="waiting")
    ]
    for title, files in GROUPS.items():
        buttons = [
            dmc.Button(label, size="xs", variant="light", **attributes(data_export=file))
            for file, label in files.items()
        ]
        parts += [
            html.H3(title),
            *[_sheet()] * (title == "Figure"),
            html.Div(buttons, className="button-row"),
        ]
    copied = html.Div(
        [
            html.P(id="copied-hint", className="hint", role="status"),
            html.Pre(id="copied", tabIndex="0"),
        ]
    )
    return dialog("export-dialog", "Export", html.Div([*parts, copied], id="exports"), size=520)


def _sheet() -> html.Div:
    labels = {"width": "Width, inches", "height": "Height, inches", "dpi": "Pixels an inch"}
    boxes = [
        dmc.TextInput(
            id=f"sheet-{name}",
            label=label,
            size="xs",
            placeholder=str(getattr(Sheet(), name) or "as on screen"),
        )
        for name, label in labels.items()
    ]
    return html.Div(
        [*boxes, dmc.Checkbox(id="sheet-legend", label="Legend", checked=True, size="xs")],
        className="sheet",
    )
