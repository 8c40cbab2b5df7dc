"""The dialog that shows how a file is read, and lets each guess be changed."""

from typing import Any

import dash_mantine_components as dmc
from dash import html

from clusterlib.files.preview import Preview, preview
from clusterlib.files.reading import NO_WEIGHT, SHAPES, Reading
from clusterlib.parameters import Choice, Switch
from clusterlib.study.sections import in_words
from clusterlib.ui.intents import GUESSED
from clusterlib.ui.widgets import attributes, button, dialog, input_id, select
from clusterlib.workspace.sources import Source

ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1252",
    "cp1250",
    "cp1251",
    "mac-roman",
    "shift-jis",
    "gb18030",
    "big5",
    "euc-kr",
)


def frame() -> dmc.Modal:
    return dialog("reading-dialog", "How the file is read", html.Div(id="reading"), size=780)


def contents(source: Source | None, reading: Reading) -> list[Any]:
    if not source or not source.files:
        return []
    found = preview(source.files, reading)
    choices = [_choice(name, found, reading) for name in found.choices]
    meaning = f", with {SHAPES[found.reading.shape]}" if found.reading.shape else ""
    return [
        html.P([html.Strong(found.file), f" {found.format}{meaning}"]),
        html.Div(choices, className="choices"),
        html.Div(_first_rows(found), className="first-rows", tabIndex="0"),
        html.P(found.error, className="error", role="alert") if found.error else None,
        button(
            "Open it this way",
            "reread",
            variant="filled",
            size="sm",
            disabled=bool(found.error),
            **attributes(data_closes="reading-dialog"),
        ),
    ]


def _choice(name: str, found: Preview, reading: Reading) -> Any:
    control, given, guess = (
        Reading.controls()[name],
        getattr(reading, name),
        getattr(found.reading, name),
    )
    if isinstance(control, Switch):
        options = {"yes": "Yes", "no": "No"}
        given, guess = (
            None if each is None else "yes" if each else "no" for each in (given, guess)
        )
    elif isinstance(control, Choice):
        options = {option: in_words(option) for option in control.options}
    else:
        listed = {"encoding": ENCODINGS, "sheet": found.sheets}.get(name, found.headings)
        options = {
            each: each
            for each in (*listed, *[NO_WEIGHT] * (name == "weight"), *filter(None, [given]))
        }
    guessed = f"Guess: {options.get(guess, guess)}" if guess and not given else "Guess"
    if name == "weight" and not found.is_table:
        return dmc.TextInput(
            id=input_id("reading:weight"),
            label=control.label,
            value=given or "",
            placeholder=guessed,
            debounce=True,
            size="xs",
        )
    data = [
        {"value": value, "label": label} for value, label in ({GUESSED: guessed} | options).items()
    ]
    menu = select(f"reading:{name}", control.label, data=data, value=given or GUESSED)
    return html.Label([control.label, menu], title=control.help)


def _first_rows(found: Preview) -> html.Table:
    roles = {getattr(found.reading, role): role for role in ("source", "target", "weight")}
    head = [html.Th([heading, html.Small(roles.get(heading, ""))]) for heading in found.headings]
    body = [html.Tr([html.Td(cell) for cell in row]) for row in found.rows]
    return html.Table([html.Thead(html.Tr(head)), html.Tbody(body)])
