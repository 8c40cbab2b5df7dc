"""The middle of the page: the tabs, the picture with what floats over it, and the bar below."""

from dash import html

from clusterlib.analysis.scores import SCORES
from clusterlib.render.matrix import CAPTIONS
from clusterlib.study.sections import in_words
from clusterlib.study.settings import CHOICES, VIEWS
from clusterlib.ui import model_view, table_view, timeline_bar
from clusterlib.ui.widgets import (
    attributes,
    button,
    icon_button,
    segments,
    select,
)


def middle() -> html.Main:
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
            timeline_bar.frame(),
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
