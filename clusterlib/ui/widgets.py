"""Controls that pass an intent to the workspace. `assets/controls.mjs` listens to them."""

import json
from typing import Any

import dash_ag_grid
import dash_mantine_components as dmc
from dash import html

SWATCH_COLUMN = {
    "field": "cluster",
    "headerName": "#",
    "width": 58,
    "cellStyle": {"function": "({'--swatch': params.data.colour})"},
    "cellClass": "swatch",
}


def input_id(name: str) -> dict[str, str]:
    return {"intent": name}


def attributes(**named: Any) -> dict[str, Any]:
    """Keywords such as aria_label, as the hyphenated ones that Dash takes."""
    return {name.replace("_", "-"): value for name, value in named.items()}


def icon(name: str) -> html.Span:
    return html.Span(className=f"icon icon-{name}", **attributes(aria_hidden="true"))


def button(label: str, name: str, value: Any = None, **options: Any) -> dmc.Button:
    sends = attributes(data_intent=name, data_value=json.dumps(value))
    return dmc.Button(label, **{"size": "xs", "variant": "light", **options}, **sends)


def icon_button(label: str, symbol: str, **named: Any) -> html.Button:
    described = attributes(aria_label=label, **named)
    return html.Button(icon(symbol), className="icon-button", title=label, **described)


def select(name: str, label: str, **options: Any) -> dmc.Select:
    chosen = {"size": "xs", "allowDeselect": False, "maxDropdownHeight": 440, **options}
    return dmc.Select(id=input_id(name), **chosen, **attributes(aria_label=label))


def segments(name: str, label: str, titles: dict[str, str], **options: Any) -> dmc.SegmentedControl:
    data = [{"value": value, "label": title} for value, title in titles.items()]
    described = attributes(aria_label=label)
    return dmc.SegmentedControl(id=input_id(name), data=data, size="xs", **options, **described)


def fold_id(title: str) -> str:
    return title.replace(" ", "-")


def fold(title: str, *children: Any) -> dmc.AccordionItem:
    return dmc.AccordionItem(
        [dmc.AccordionControl(title), dmc.AccordionPanel(list(children))], value=fold_id(title)
    )


def grid(
    name: str, row_id: str, columns: list[Any], kind: str = "grid", **more: Any
) -> dash_ag_grid.AgGrid:
    return dash_ag_grid.AgGrid(
        id=name,
        className=kind,
        rowData=[],
        getRowId=row_id,
        columnDefs=columns,
        defaultColDef={"resizable": False, "suppressMovable": True, "cellDataType": False},
        dashGridOptions={
            "rowHeight": 26,
            "headerHeight": 28,
            "animateRows": False,
            "suppressNoRowsOverlay": True,
        },
        **more,
        style={"height": None, "width": None},
    )


def number_column(field: str, title: str, width: int, style: str = ",.0f") -> dict[str, Any]:
    shown = f"params.value == null ? '' : d3.format('{style}')(params.value)"
    column = {"field": field, "headerName": title, "width": width, "type": "numericColumn"}
    return column | {"valueFormatter": {"function": shown}}


def cluster_grid(name: str, columns: list[Any]) -> dash_ag_grid.AgGrid:
    """The colour is part of a row's id, since a cell is restyled only when its value changes."""
    row_id = "params.data.identity + params.data.colour"
    return grid(
        name, row_id, columns, "grid of-clusters", rowClassRules={"is-lit": "params.data.isLit"}
    )


def link(label: str, name: str, value: Any) -> html.Button:
    return html.Button(
        label, className="link", **attributes(data_intent=name, data_value=json.dumps(value))
    )


def dialog(name: str, title: str, contents: Any, size: int) -> dmc.Modal:
    close = attributes(aria_label="Close")
    return dmc.Modal(
        contents, id=name, title=title, centered=True, size=size, closeButtonProps=close
    )
