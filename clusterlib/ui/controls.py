"""The left panel: a control for each parameter."""

import math
from typing import Any

import dash_mantine_components as dmc
from dash import html

from clusterlib.features import value_names
from clusterlib.forces.layout import PRESETS
from clusterlib.network import counted
from clusterlib.parameters import Choice, Names, Number, Switch, Text
from clusterlib.study.sections import in_words
from clusterlib.study.study import Study
from clusterlib.ui import status
from clusterlib.ui.widgets import attributes, button, fold, input_id, segments, select
from clusterlib.workspace.knob import Knob
from clusterlib.workspace.knobs import knobs
from clusterlib.workspace.size_knobs import shown_sizes
from clusterlib.workspace.workspace import Workspace

MOST_VALUES = 300
PANELS = ("method", "size", "layout", "appearance", "filter")


def panels(workspace: Workspace) -> tuple[Any, ...]:
    """The contents of each of the `PANELS`."""
    turnable, method, network = knobs(workspace), workspace.settings.chosen, workspace.network
    shown = status.values(workspace, turnable)

    def group(*names: str) -> list[Any]:
        return [_knob(knob, shown, workspace) for knob in turnable.values() if knob.group in names]

    about = html.Button(
        f"About {method.title}", className="link", **attributes(data_opens="card-dialog")
    )
    main = [html.P([method.summary, " ", about], className="lead"), *group("method")]
    if method.baseline_of:
        main.insert(0, html.H3(method.title))
    if betas := group("beta"):
        beta = method.parameters.controls()["beta"]
        main.append(html.H3(f"{beta.label} by edge size", title=beta.help))
        main += _with_other_size(workspace, betas)
    learn = [
        button("Learn from the data", "learn", False, id="learn"),
        button("Learn the rest", "learn", True, id="learn-rest"),
    ]
    main.append(html.Div(learn, className="button-row"))
    if presets := network and method.presets(network):
        offers = [
            html.Span(button(offer.label, "preset", index, variant="default"), title=offer.reason)
            for index, offer in enumerate(presets)
            if offer.method != method.name or offer.parameters
        ]
        main.append(html.Div(offers, className="button-row"))
    gammas = group("gamma")
    by_size = fold("γ by edge size", *gammas) if gammas else None
    own_layout = html.P(f"The picture is {method.title}'s own layout.", className="hint")
    forces = [button(name, "forces", name, variant="default") for name in ("Default", *PRESETS)]
    layout = own_layout if method.moves_nodes else html.Div(forces, className="button-row")
    return main, by_size, [layout, *group("layout", "seed")], group("appearance"), group("filters")


def playground(workspace: Workspace) -> list[Any]:
    if not (draw := workspace.settings.draw):
        return []
    turnable = knobs(workspace)
    shown = status.values(workspace, turnable)
    rows = [
        _knob(each, shown, workspace) for each in turnable.values() if each.group == "generator"
    ]
    return [html.H2("Playground", title=draw.generator.about), *rows]


def size_menu(study: Study) -> list[Any]:
    """The edge sizes that can be hidden."""
    sizes = study.network.size_counts
    if len(sizes) < 2:
        return []
    menu = dmc.MultiSelect(
        id=input_id("hidden-sizes"),
        label="Edge sizes to hide",
        description="In the picture only.",
        data=[str(size) for size in sizes],
        value=[str(size) for size in sorted(study.settings.hidden_sizes)],
        size="xs",
        mb="sm",
        searchable=True,
    )
    return [menu]


def _with_other_size(workspace: Workspace, rows: list[Any]) -> list[Any]:
    """Past the commonest sizes, a menu picks the one that the last row is about."""
    assert workspace.network
    if not (others := shown_sizes(workspace)[1]):
        return rows
    counts = workspace.network.size_counts
    data = [
        {"value": str(size), "label": f"Size {size} ({counted(counts[size], 'edge')})"}
        for size in others
    ]
    value = str(workspace.settings.other_size or others[0])
    menu = select("other-size", "Another edge size", data=data, value=value)
    return [*rows[:-1], html.Label([f"{len(others)} more", menu], className="other-size"), rows[-1]]


def _knob(knob: Knob, shown: dict[str, Any], workspace: Workspace) -> html.Div:
    control, typed = knob.control, f"type:{knob.key}"
    hint = html.P(control.help, className="hint")
    if isinstance(control, Switch):
        switch = segments(typed, control.label, {"on": "On", "off": "Off"}, value=shown[typed])
        head = html.Div(
            [html.Span(control.label, className="label"), switch], className="knob-head"
        )
        return html.Div([head, hint], id=f"knob-{knob.key}", className="knob")
    if isinstance(control, Names | Text):
        return html.Div(
            [_menu(knob, shown.get(typed), workspace), hint],
            id=f"knob-{knob.key}",
            className="knob",
        )
    if isinstance(control, Choice):
        titles = {option: in_words(option) for option in control.options}
        chooser = segments(typed, control.label, titles, value=knob.value, fullWidth=True)
        parts = [chooser, None if knob.key == "affinity" or knob.group == "generator" else hint]
        return html.Div(parts, id=f"knob-{knob.key}", className="knob", title=control.help)
    assert isinstance(control, Number)
    box = html.Span(className="number", **attributes(data_label=f"{control.label} value"))
    label = html.Span(control.label, className="label")
    marked = attributes(id=f"knob-{knob.key}", data_knob=knob.key, title=control.help)
    is_sliding = control.high < math.inf
    if knob.group in ("beta", "gamma", "generator"):
        row = [label, _slider(knob, control, shown) if is_sliding else html.Span(), box]
        return html.Div(row, className="knob compact", **marked)
    parts = [html.Div([label, html.Span("learnt", className="tag"), box], className="knob-head")]
    if is_sliding:
        parts.append(_slider(knob, control, shown))
    if control.ends:
        parts.append(html.Div([html.Span(end) for end in control.ends], className="ends"))
    is_explained = knob.key in ("gamma", "beta") or not is_sliding
    return html.Div([*parts, hint if is_explained else None], className="knob", **marked)


def _menu(knob: Knob, value: Any, workspace: Workspace) -> Any:
    """Of the columns, or of the values of the one that is filtered by."""
    assert workspace.whole
    data, named = (
        list(workspace.whole.nodes.columns),
        {"id": input_id(f"type:{knob.key}"), "label": knob.control.label, "size": "xs"},
    )
    if isinstance(knob.control, Text):
        return dmc.Select(data=data, value=value, clearable=True, placeholder="None", **named)
    if knob.group != "filters":
        return dmc.MultiSelect(data=data, value=value or [], placeholder="Add a column", **named)
    data = value_names(workspace.whole, str(workspace.settings.filters["attribute"]))[:MOST_VALUES]
    return dmc.TagsInput(
        data=data, value=value or [], splitChars=[], placeholder="Add a value", **named
    )


def _slider(knob: Knob, control: Number, shown: dict[str, Any]) -> dmc.Slider:
    low, high = (knob.position_of(end * knob.unit) for end in (control.low, control.high))
    name = f"slide:{knob.key}"
    return dmc.Slider(
        id=input_id(name),
        min=low,
        max=high,
        step=0.02 if control.log else 1 if control.whole else 0.1 if high - low > 10 else 0.01,
        value=shown.get(name, low),
        updatemode="drag",
        label=None,
        thumbLabel=control.label,
        size="sm",
        thumbSize=16,
    )
