"""What the page says about the data: its menu, summary, trail and report, and what went wrong."""

from typing import Any

import dash_mantine_components as dmc
from dash import html

from clusterlib.files.downloads import DOWNLOADS
from clusterlib.files.samples import SAMPLES
from clusterlib.generators.playground import GENERATORS
from clusterlib.network import Network, counted
from clusterlib.render.lettering import shortened
from clusterlib.study.study import Study
from clusterlib.ui.site import Site
from clusterlib.ui.status import column_value
from clusterlib.ui.widgets import attributes, button, icon_button
from clusterlib.workspace.sources import Source
from clusterlib.workspace.workspace import Workspace


def data_menu(site: Site, workspace: Workspace) -> list[dict[str, Any]]:
    sources = site.tabs.opening, workspace.source
    groups = {
        "Yours": {source.key: source.title for source in sources if source and source.is_own},
        "Data folder": {f"data:{name}": name for name in site.listed},
        "Samples": {f"sample:{name}": sample.title for name, sample in SAMPLES.items()},
        "Playground": {f"generator:{name}": each.title for name, each in GENERATORS.items()},
        "Downloaded when chosen": {
            f"sample:{name}": each.title for name, each in DOWNLOADS.items()
        },
    }
    return [
        {"group": group, "items": [{"value": key, "label": title} for key, title in items.items()]}
        for group, items in groups.items()
        if items
    ]


def column_menu(network: Network | None, none: str) -> list[dict[str, str]]:
    columns = [None, *(network.nodes.columns if network else ())]
    return [{"value": column_value(column), "label": column or none} for column in columns]


def summary(study: Study) -> html.Span:
    network, is_filtered = (
        study.network,
        study.network is not study.whole and not study.settings.part,
    )
    parts = ["Filtered to " * is_filtered + network.summary]
    if len(sizes := network.size_counts) > 1:
        parts[0] += f" of {min(sizes)} to {max(sizes):,}"
    if network.features:
        parts.append(counted(len(network.features.names), "feature"))
    return html.Span(", ".join(parts), title=", ".join(parts))


def trail(study: Study) -> list[Any]:
    """The way from the whole network to the part of it on show."""
    titles = [
        shortened(each.part.title if each.part else study.whole.name, 20)
        for each in study.settings.trail
    ]
    links = [
        button(title, "back-to", depth, size="compact-xs", variant="subtle")
        for depth, title in enumerate(titles[:-1])
    ]
    return (
        [*(part for link in links for part in (link, "›")), html.Strong(titles[-1])]
        if links
        else []
    )


def report(network: Network, source: Source | None) -> list[Any]:
    name = source.key.removeprefix("sample:") if source else ""
    lines = (
        [SAMPLES[name].about]
        if name in SAMPLES
        else list(network.report or ["Nothing was guessed."])
    )
    if source and source.draw:
        lines = [source.draw.generator.about]
    if download := DOWNLOADS.get(name):
        lines[:0] = download.about, f"Credit: {download.credit}. {download.licence}."
    return [_reading_button(source), *(html.P(line, className="hint") for line in lines)]


def _reading_button(source: Source | None) -> dmc.Button | None:
    opens = attributes(data_opens="reading-dialog")
    return (
        dmc.Button("Change how it is read…", size="xs", variant="light", **opens)
        if source and source.files and not source.is_workspace
        else None
    )


def notice(workspace: Workspace) -> html.Div | None:
    network = workspace.network
    if problem := workspace.problem:
        parts: list[Any] = [html.H2(problem.title), html.P(problem.message)]
        if workspace.opening is not workspace.source:
            parts.append(html.Div(_reading_button(workspace.opening)))
        parts.append(icon_button("Dismiss", "close", data_intent="dismiss"))
        return html.Div(parts, className="notice error", role="alert")
    if network and network.weight_problem:
        offers = [button("Ignore the weights", "reweigh", "ignore")]
        if ((network.arcs or network.edges).weights > 0).any():
            offers.insert(0, button("Keep only positive edges", "reweigh", "positive"))
        text = f"{network.weight_problem} The methods need positive weights."
        parts = [html.H2("These weights cannot be clustered"), html.P(text), html.Div(offers)]
        return html.Div(parts, className="notice", role="alert")
    return None
