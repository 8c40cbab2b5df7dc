"""The frame of the page. Callbacks fill its panels, and scripts paint its canvases."""

from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html

from clusterlib.analysis.scores import SCORES
from clusterlib.methods import METHODS
from clusterlib.render.matrix import CAPTIONS
from clusterlib.study.sections import in_words
from clusterlib.study.settings import CHOICES, VIEWS
from clusterlib.ui import export_dialog, model_view, reading_dialog, results, search, table_view
from clusterlib.ui.site import Site
from clusterlib.ui.widgets import (
    attributes,
    button,
    cluster_grid,
    dialog,
    fold,
    icon,
    icon_button,
    segments,
    select,
)
from clusterlib.workspace.player import SPEEDS

ABOUT = "About this data"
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
)
THEME = {
    "primaryColor": "indigo",
    "primaryShade": {"light": 7, "dark": 7},
    "defaultRadius": "md",
    "fontFamily": "Inter, system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif",
    "respectReducedMotion": True,
}


def page(site: Site) -> dmc.MantineProvider:
    stores = [dcc.Store(f"{part}-version") for part in PARTS]
    layout = html.Div([_header(), _left(), _stage(), _right()], id="app")
    children = [
        layout,
        _open_dialog(site),
        reading_dialog.frame(),
        export_dialog.frame(),
        _drop_cover(),
        *stores,
    ]
    return dmc.MantineProvider(children, theme=THEME, defaultColorScheme="auto")


def _header() -> html.Header:
    return html.Header(
        [
            html.H1([html.Img(src="assets/logo.svg", alt=""), "clusterlib"]),
            select("source", "Data set", data=[], size="sm", w=230, placeholder="Data set"),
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
            dmc.Button("Export", variant="light", **attributes(data_opens="export-dialog")),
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


def _stage() -> html.Main:
    picture = html.Canvas(
        id="picture",
        tabIndex="0",
        role="img",
        **attributes(aria_label="The network. Arrow keys pan, plus and minus zoom, and 0 fits."),
    )
    activity = [html.Span(className="spinner"), html.Span(id="activity-text")]
    cancel = button("Cancel", "cancel", id="cancel", variant="subtle", size="compact-xs")
    zoom = [
        icon_button("Select with a lasso", "lasso", id="lasso", aria_pressed="false"),
        icon_button("Zoom in", "plus", data_view="in"),
        icon_button("Zoom out", "minus", data_view="out"),
        icon_button("Fit to view", "fit", data_view="fit"),
    ]
    overlays = [
        html.Canvas(id="hover-edges"),
        html.Div(id="legend"),
        html.Div(zoom, id="zoom"),
        html.Canvas(id="lasso-path"),
        _badges(),
        _modes(),
        html.Nav(id="trail", **attributes(aria_label="The way back")),
        html.Div(id="below", tabIndex="0"),
        table_view.frame(),
        *(_matrix_key(mode, entries) for mode, entries in CAPTIONS.items() if entries),
        model_view.frame(),
        html.Div([*activity, cancel], id="activity", role="status"),
        html.Div(id="notice"),
        html.Div(id="hover-ring"),
        html.Div(id="hover-card", role="tooltip"),
    ]
    return html.Main(
        [
            html.Nav(segments("view", "View", VIEWS, value="network"), id="views"),
            html.Div([picture, *overlays], id="stage"),
            _transport(),
        ]
    )


def _badges() -> html.Div:
    """Each shows while it holds."""
    release = button("Release pinned nodes", "unpin", size="compact-xs", variant="subtle")
    return html.Div(
        [
            html.Div("Clusters are pulled together", className="for-together"),
            html.Div("Drag to turn, Shift-drag to pan", className="for-turning"),
            html.Div(release, className="for-pins"),
        ],
        id="badges",
    )


def _modes() -> html.Div:
    """Each shows in the view of its name."""
    scores = [{"value": name, "label": score.title} for name, score in SCORES.items()]
    modes = [
        segments(
            name,
            choice.label,
            {option: in_words(option) for option in choice.options},
            value=choice.options[0],
            className=f"for-{name}",
        )
        for name, choice in CHOICES.items()
        if name in VIEWS
    ]
    menu = select("score", "Score", data=scores, value="conductance", w=140)
    return html.Div([html.Div(menu, className="for-profile"), *modes], id="modes")


def _matrix_key(mode: str, entries: tuple[tuple[str, str], ...]) -> html.Div:
    swatches = [
        html.Span(text, className="swatch", style={"--swatch": each}) for text, each in entries
    ]
    return html.Div(swatches, className=f"matrix-key for-{mode}")


def _transport() -> html.Div:
    speeds = {f"{speed:g}": f"{speed:g}×".replace("0.25", "¼") for speed in SPEEDS}
    curve = html.Canvas(id="energy", role="img", **attributes(aria_label="The layout's energy"))
    return html.Div(
        [
            icon_button("Restart", "restart", data_intent="restart"),
            icon_button("Pause", "play", data_intent="pause", id="play"),
            icon_button("Step", "step", data_intent="step", id="step"),
            segments("speed", "Speed", speeds, value="1"),
            html.Div([curve, html.Span(id="energy-text")], id="energy-box"),
            html.P(id="layout-text"),
        ],
        id="transport",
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


def _drop_cover() -> html.Div:
    return html.Div(html.Div([icon("open"), "Drop to open"]), id="drop-cover")
