"""The bar under the picture, and what `assets/timeline.mjs` is told to fill it with."""

from typing import Any

import numpy as np
from dash import html

from clusterlib.ui.widgets import attributes, icon_button, segments
from clusterlib.workspace.player import SPEEDS
from clusterlib.workspace.timeline import Timeline

CURVE_POINTS = 240


def frame() -> html.Section:
    speeds = {f"{speed:g}": f"{speed:g}×".replace("0.25", "¼") for speed in SPEEDS}
    tracks = {"layout": "Layout", "method": "Method"}
    return html.Section(
        [
            segments("timeline", "What the timeline follows", tracks, value="layout"),
            icon_button("Restart", "restart", data_intent="restart"),
            icon_button("Step back", "step", data_intent="step", data_value=-1, id="step-back"),
            icon_button("Pause", "play", data_intent="pause", id="play"),
            icon_button("Step", "step", data_intent="step", data_value=1, id="step"),
            html.Div(html.Canvas(id="curve", **attributes(aria_hidden="true")), id="scrubber"),
            segments("speed", "Speed", speeds, value="1"),
            html.Div([html.P(id="step-text"), html.Span(id="objective-text")], id="telling"),
        ],
        id="transport",
        **attributes(aria_label="Timeline controls"),
    )


def contents(timeline: Timeline | None) -> dict[str, Any]:
    told: dict[str, Any] = {"place": 0, "last": 0, "curve": [], "figure": "", "sentence": ""}
    if not timeline:
        return told | {"state": "settled"}
    state = "moving" if timeline.is_playing else "settled" if timeline.has_ended else "paused"
    if not (entries := timeline.tape.entries):
        return told | {"state": state}
    entry, last = entries[timeline.place], len(entries) - 1
    sampled = np.linspace(0, last, min(len(entries), CURVE_POINTS)).round().astype(int)
    where = ""
    if timeline.is_on_method:
        where = f"Step {entry.number:,} of {entries[-1].number:,}. "
    elif state == "paused" and entry.moment:
        where = f"Paused at iteration {entry.moment.iteration}. "
    return {
        "state": state,
        "place": timeline.place,
        "last": last,
        "curve": np.nan_to_num([entries[place].value for place in sampled]).round(5).tolist(),
        "value": float(np.nan_to_num(entry.value)),
        "figure": entry.figure,
        "sentence": where + entry.sentence,
    }
