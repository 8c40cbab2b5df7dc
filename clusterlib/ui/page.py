"""The frame of the page. Callbacks fill its panels, and scripts paint its canvases."""

from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html

from clusterlib.methods import METHODS
from clusterlib.ui import export_dialog, reading_dialog, results, search, share_dialog
from clusterlib.ui.middle import middle
from clusterlib.ui.site import Site
from clusterlib.ui.widgets import (
    attributes,
    cluster_grid,
    dialog,
    fold,
    icon,
    icon_button,
    segments,
    select,
)

ABOUT = "About this data"
KEYS = "← → scene|Space play|, . step|R restart|T layout or method|F full screen|Esc leave"
PARTS = (
    "source",
    "data",
    "controls",
    "results",
    "selection",
    "columns",
    "model",
    "table",
    "below",
    "notice",
    "reading",
    "playground",
    "lesson",
)
THEME = {
    "primaryColor": "indigo",
    "primaryShade": {"light": 8, "dark": 7},
    "defaultRadius": "md",
    "fontFamily": "Inter, system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif",
}


def page(site: Site) -> dmc.MantineProvider:
    stores = [dcc.Store(f"{part}-version") for part in PARTS]
    lesson = html.Section(id="lesson", **attributes(aria_label="Lesson", aria_live="polite"))
    layout = html.Div([_header(), lesson, _left(), middle(), _right(), _keys()], id="app")
    children = [
        layout,
        _open_dialog(site),
        reading_dialog.frame(),
        export_dialog.frame(),
        share_dialog.frame(),
        dialog("lessons-dialog", "Lessons", html.Div(id="lessons"), 860),
        dialog("card-dialog", "", html.Div(id="card"), 760),
        _drop_cover(),
        *stores,
    ]
    return dmc.MantineProvider(children, theme=THEME, defaultColorScheme="auto")


def _header() -> html.Header:
    return html.Header(
        [
            html.H1([html.Img(src="assets/logo.svg", alt=""), "clusterlib"]),
            select("source", "Data set", data=[], size="sm", w=222, placeholder="Data set"),
            dmc.Button("Open…", variant="default", **attributes(data_opens="open-dialog")),
            html.Span(id="network-summary"),
            search.box(),
            html.Div(
                [
                    icon_button(name.capitalize(), name, data_intent=name, id=name)
                    for name in ("undo", "redo")
                ],
                id="history",
            ),
            html.Div(
                [
                    dmc.Button(
                        name,
                        variant="subtle",
                        px=9,
                        **attributes(data_opens=f"{name.lower()}-dialog"),
                    )
                    for name in ("Lessons", "Export", "Share")
                ],
                id="leaving",
            ),
            icon_button("Presenter mode", "present", data_presents=""),
            dmc.ColorSchemeToggle(
                lightIcon=icon("sun"),
                darkIcon=icon("moon"),
                variant="subtle",
                color="gray",
                size="lg",
                **attributes(aria_label="Switch between light and dark"),
            ),
        ]
    )


def _left() -> html.Aside:
    titles = {name: method.title for name, method in METHODS.items() if not method.baseline_of}
    return html.Aside(
        [
            html.Div(id="generator-controls"),
            html.H2("Method"),
            segments("method", "Method", titles, fullWidth=True, className="methods"),
            html.Div(id="method-controls"),
            dmc.Accordion(
                [
                    html.Div(id="size-controls"),
                    fold("Layout and seed", html.Div(id="layout-controls")),
                    fold(
                        "Appearance", html.Div(id="size-menu"), html.Div(id="appearance-controls")
                    ),
                    fold("Filter", html.Div(id="filter-controls")),
                    fold("Runs", html.Div(id="runs")),
                    fold(ABOUT, html.Div(id="report")),
                ],
                id="folds",
                multiple=True,
                value=[],
                className="folds",
            ),
        ],
        id="left",
        **attributes(aria_label="Controls"),
    )


def _right() -> html.Aside:
    choices: dict[str, Any] = {"data": [], "className": "inline-select"}
    return html.Aside(
        [
            html.Div(id="summary"),
            html.Div(
                [
                    html.Label(["Known groups", select("known-groups", "Known groups", **choices)]),
                    html.Label(["Colour by", select("colour-by", "Colour by", **choices)]),
                ],
                id="columns",
            ),
            cluster_grid("clusters", results.cluster_columns(False)),
            html.P(id="cluster-footnote", className="hint"),
            html.Section(id="selection"),
        ],
        id="right",
        **attributes(aria_label="Results"),
    )


def _open_dialog(site: Site) -> dmc.Modal:
    drop = html.Button(
        [icon("open"), html.Strong("Choose files, or drop them anywhere on the page")],
        id="choose-files",
    )
    formats = html.P(
        "A table as CSV, text, Excel or Parquet; GML, GraphML, GEXF, Pajek, Matrix Market, JSON,"
        " HIF or hMETIS; a folder or a zip; or a saved workspace. Tables of nodes and of features"
        " can come along with the edges.",
        className="hint",
    )
    by_path = html.Form(
        [
            dmc.TextInput(
                id="path", label="Or a path on this computer", placeholder="~/data/edges.csv"
            ),
            html.Button("Open", className="solid-button"),
        ],
        id="path-form",
    )
    return dialog(
        "open-dialog", "Open a network", [drop, formats, by_path if site.is_local else None], 500
    )


def _keys() -> html.Footer:
    """Shown in presenter mode."""
    leave = icon_button("Leave presenter mode", "close", data_presents="")
    return html.Footer([html.P(KEYS.replace("|", " " * 5)), leave], id="keys")


def _drop_cover() -> html.Div:
    return html.Div(html.Div([icon("open"), "Drop to open"]), id="drop-cover")
