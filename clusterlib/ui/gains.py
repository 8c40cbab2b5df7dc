"""The gain of each move that is open to the node in focus."""

from typing import Any

import pandas as pd
from dash import html

from clusterlib.errors import InputError
from clusterlib.methods import aim_of
from clusterlib.methods.moving import gains, signed
from clusterlib.render.palette import css
from clusterlib.study.study import Study

MOST_SHOWN = 6


def panel(study: Study, node: int) -> list[Any]:
    """Empty if the method moves no single nodes, or if they are too much work to weigh."""
    try:
        aim = aim_of(study.finished)
        table = gains(study.finished, aim, node)
    except InputError:
        return []
    shown = table.head(MOST_SHOWN)
    # The bars share an axis, whose zero lies where the losses end and the gains begin.
    low, high = min([0, *shown.gain]), max([0, *shown.gain])
    rows = [
        _row(study, cluster, member, gain, low, (high - low) or 1)
        for cluster, member, gain in zip(shown.cluster, shown.member, shown.gain, strict=True)
    ]
    measure = f"{aim.unit.capitalize()} saved." if aim.is_cost else f"Change in {aim.name}."
    notes = [measure] if rows else ["No move is open to it."]
    if rows and high == 0:
        notes.append("No move pays.")
    elif len(table) > len(shown):
        notes.append(f"Best {len(shown)} of {len(table):,}.")
    listed = [html.Ul(rows)] if rows else []
    return [html.H3("If it moved"), html.Div([*listed, html.P(" ".join(notes))], className="gains")]


def _row(study: Study, cluster: Any, member: str, gain: float, low: float, span: float) -> html.Li:
    is_alone = pd.isna(cluster)
    label = "Stand alone" if is_alone else f"Join {member}"
    style = {
        "--zero": f"{-low / span:.1%}",
        "--from": f"{(min(gain, 0) - low) / span:.1%}",
        "--length": f"{abs(gain) / span:.1%}",
    }
    if not is_alone:
        style["--swatch"] = css(study.subject.cluster_colours[cluster])
    title = label if is_alone else f"Join the cluster of {member}: {study.title_of(int(cluster))}"
    parts = [
        html.Span(label, className="swatch", title=title),
        html.Span(className="extent"),
        html.Span(signed(gain), className="amount"),
    ]
    kinds = ["is-alone"] * is_alone + ["pays"] * (gain > 0)
    return html.Li(parts, className=" ".join(kinds), style=style)
