"""Small charts for the right panel. They are clipped boxes, and so follow the theme."""

from typing import Any

import numpy as np
from dash import html

from clusterlib.engine.kernel import Floats
from clusterlib.methods.blackhole import BlackHoleStep
from clusterlib.methods.pics import PICSStep
from clusterlib.ui.widgets import attributes, button

MOST_POINTS = 160


def _area(heights: Floats, name: str) -> html.Div:
    """`heights` run from 0 to 1."""
    across = np.linspace(0, 1, MOST_POINTS)
    tops = np.interp(across, np.linspace(0, 1, len(heights)), heights)
    corners = "".join(f"{x:.1%} {1 - y:.1%}," for x, y in zip(across, tops, strict=True))
    return html.Div(className=name, style={"clipPath": f"polygon({corners}100% 100%,0 100%)"})


def _chart(parts: list[html.Div], about: str, *captions: Any) -> html.Figure:
    plot = html.Div(parts, className="plot", role="img", **attributes(aria_label=about))
    return html.Figure([plot, html.Figcaption(list(captions))], className="chart")


def bits_chart(result: PICSStep) -> html.Figure:
    """The model's bits on top of the data's, at each step. The axis does not start at zero."""
    model, data = np.array(result.history).T
    span = (model + data).max() - data.min() or 1
    total, below = (0.15 + 0.85 * (each - data.min()) / span for each in (model + data, data))
    return _chart(
        [_area(total, "model"), _area(below, "data")] if np.ptp(data) else [],
        "The description length at each step",
        html.Span(f"model {model[-1]:,.0f}", className="swatch model"),
        html.Span(f"data {data[-1]:,.0f}", className="swatch data"),
        button("Replay", "replay", size="compact-xs", variant="subtle"),
    )


def knee_chart(result: BlackHoleStep) -> html.Figure | None:
    """The distances from far to near on a log scale. Nodes above the radius are not dense."""
    falling = np.sort(result.reach[np.isfinite(result.reach) & (result.reach > 0)])[::-1]
    if len(falling) < 2 or falling[0] == falling[-1]:
        return None
    ends, radius = np.log(falling[[-1, 0]]), result.parameters.radius

    def height(distance: Floats | float) -> Floats:
        return np.interp(np.log(np.maximum(distance, falling[-1])), ends, [0.04, 0.96])

    at_knee = {
        "left": f"{(falling > result.knee).mean():.1%}",
        "bottom": f"{height(result.knee):.1%}",
    }
    parts = [
        _area(height(falling), "data"),
        html.Div(
            f"radius {radius:g}", className="level", style={"bottom": f"{height(radius):.1%}"}
        ),
        html.Div("knee", className="knee", style=at_knee),
    ]
    about = "Sorted MinPts distances, on a log scale"
    return _chart(parts, about, about)
