"""Controls that pass an intent to the workspace. `assets/controls.mjs` listens to them."""

import json
from typing import Any

import dash_ag_grid
import dash_mantine_components as dmc
from dash import html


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


def fold(title: str, *children: Any) -> dmc.AccordionItem:
    return dmc.AccordionItem(
        [dmc.AccordionControl(title), dmc.AccordionPanel(list(children))], value=title
    )


def grid(name: str, row_id: str, columns: list[Any], **more: Any) -> dash_ag_grid.AgGrid:
    return dash_ag_grid.AgGrid(
        id=name,
        className="grid",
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
