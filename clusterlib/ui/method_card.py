"""A method's card: what it assumes and optimises, its controls, when it fails, and its papers."""

import re
from base64 import b64encode
from typing import Any

from dash import html

from clusterlib.methods.card import Formula
from clusterlib.methods.method import Method
from clusterlib.render.formula import typeset
from clusterlib.ui.widgets import attributes


def contents(method: Method) -> list[Any]:
    card = method.card
    controls = [(f"{each.label}. ", each.help) for each in method.parameters.controls().values()]
    columns = [
        *_column("Its controls", controls, ""),
        *_column("When it fails", [("", each) for each in card.fails], "fails"),
    ]
    papers = [html.Li(each) for each in method.reference.splitlines()]
    parts = [
        html.Section([html.H3("What it assumes"), html.P(card.assumes or method.summary)]),
        *map(_formula, card.formulas),
        html.Div(columns, className="columns"),
        html.Ul(papers, className="papers", **attributes(aria_label="References")),
    ]
    return [html.Div(parts, className="method-card", tabIndex="0")]


def _column(title: str, entries: list[tuple[str, str]], kind: str) -> list[html.Section]:
    listed = html.Ul([html.Li([html.B(lead), text]) for lead, text in entries], className=kind)
    letters = sum(len(lead + text) for lead, text in entries)
    column = html.Section([html.H3(title), listed], style={"--letters": str(letters)})
    return [column] if entries else []


def _formula(formula: Formula) -> html.Section:
    symbols = [
        html.Div([html.Dt(_maths(tex, _spelt(tex))), html.Dd(meaning)])
        for tex, meaning in formula.symbols.items()
    ]
    shown = html.Div(_maths(formula.tex, formula.spoken), className="formula")
    return html.Section([html.H3(formula.title), shown, html.Dl(symbols)], className="objective")


def _spelt(tex: str) -> str:
    return " ".join(re.findall(r"[\w,*]+", tex.replace("_", " ")))


def _maths(tex: str, spoken: str) -> html.Span:
    """The outlines mask the colour of the text, so they follow the theme."""
    svg, width, height, depth = typeset(tex)
    style = {
        "maskImage": f"url(data:image/svg+xml;base64,{b64encode(svg.encode()).decode()})",
        "width": f"{width:.3f}em",
        "aspectRatio": f"{width / height:.4f}",
        "verticalAlign": f"{-depth:.3f}em",
    }
    return html.Span(className="maths", style=style, role="img", **attributes(aria_label=spoken))
