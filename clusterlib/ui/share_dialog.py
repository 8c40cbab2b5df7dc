"""The dialog that hands a scene on. `assets/address.mjs` fills in and copies the link."""

import dash_mantine_components as dmc
from dash import html

from clusterlib.ui.widgets import attributes, dialog

REACH = {
    "anywhere": "It opens the same data, method, values, seed and view in any clusterlib.",
    "here": "It opens the same method, values, seed and view on a server that has this data.",
}


def frame() -> dmc.Modal:
    link = html.Div(
        [
            html.Div(
                [
                    html.Code(id="share-link"),
                    dmc.Button("Copy the link", size="xs", id="copy-link"),
                ],
                className="with-button",
            ),
            *(html.P(text, className=f"hint for-{reach}") for reach, text in REACH.items()),
            html.P(id="share-hint", className="hint", role="status"),
        ],
        className="for-link",
    )
    why = [
        html.P(
            "A link cannot hold your own file, but the workspace file does.", className="for-own"
        ),
        html.P(
            "The workspace file also keeps the data, names, pins, runs and an opened part.",
            className="hint for-link",
        ),
    ]
    save = dmc.Button(
        "Save the workspace file",
        size="xs",
        variant="light",
        **attributes(data_export=".clusterlib", data_closes="share-dialog"),
    )
    body = html.Div([link, html.Div([html.Div(why), save], className="with-button")], id="share")
    return dialog("share-dialog", "Share", body, size=560)
