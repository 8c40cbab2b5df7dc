"""Tables with a title, on the page."""

from typing import Any

from dash import html

from clusterlib.study.sections import Action, Section
from clusterlib.ui.widgets import button


def shown(sections: list[Section]) -> list[html.Section]:
    return [
        html.Section([html.H2(each.title), html.P(each.about, className="hint"), _table(each)])
        for each in sections
    ]


def _table(section: Section) -> Any:
    if not section.rows:
        return html.P("There are none.") if section.headings else None
    head = html.Thead(
        html.Tr([html.Th(heading) if heading else html.Td() for heading in section.headings])
    )
    body = [
        html.Tr(
            [html.Td(_cell(cell)) for cell in row], className="is-best" if "best" in row else ""
        )
        for row in section.rows
    ]
    return html.Table([head, html.Tbody(body)])


def _cell(cell: str | Action) -> Any:
    return cell if isinstance(cell, str) else button(*cell, size="compact-xs")
