"""Dash's part: drawing a panel again when the workspace says that it has changed."""

from typing import Any

from dash import ALL, ClientsideFunction, Dash, Input, Output

from clusterlib.ui import controls, model_view, page, results, selection, status
from clusterlib.ui.site import Site
from clusterlib.ui.widgets import input_id

Version = dict[str, str]


def register(app: Dash, site: Site) -> None:
    def on_change(part: str, *outputs: Output) -> Any:
        return app.callback(*outputs, Input(f"{part}-version", "data"), prevent_initial_call=True)

    def children(*ids: str) -> list[Output]:
        return [Output(each, "children") for each in ids]

    menus = [Output(input_id(name), "data") for name in ("source", "known-groups", "colour-by")]

    @on_change("source", *menus, Output("folds", "value"))
    def show_source(version: Version) -> tuple[Any, ...]:
        workspace = site.tabs[version["tab"]].workspace
        with workspace.signal:
            return (
                controls.data_menu(site, workspace),
                controls.column_menu(workspace.network, "None"),
                controls.column_menu(workspace.network, "Cluster"),
                # What was guessed about a person's own file is for them to see.
                [page.ABOUT] if workspace.source and workspace.source.is_own else [],
            )

    @on_change("data", *children("network-summary", "report", "size-menu"))
    def show_data(version: Version) -> tuple[Any, ...]:
        workspace = site.tabs[version["tab"]].workspace
        with workspace.signal:
            summary = status.network_summary(workspace)
            return summary, controls.report(workspace), controls.size_menu(workspace)

    @on_change(
        "controls",
        *children(*(f"{name}-controls" for name in controls.PANELS)),
    )
    def show_controls(version: Version) -> tuple[Any, ...]:
        workspace = site.tabs[version["tab"]].workspace
        with workspace.signal:
            return controls.panels(workspace)

    @on_change(
        "model",
        *children("signal-summary", "families"),
        Output("sizes", "rowData"),
        Output("model", "style"),
    )
    def show_model(version: Version) -> tuple[Any, ...]:
        workspace = site.tabs[version["tab"]].workspace
        with workspace.signal:
            result = workspace.result if workspace.settings.view == "model" else None
            remarks = workspace.clustering.remarks if workspace.clustering else None
        sentence, families, rows = model_view.contents(result, remarks)
        return sentence, families, rows, {"--rows": len(rows)}

    @on_change(
        "results",
        *children("summary", "legend"),
        Output("clusters", "rowData"),
        *children("cluster-footnote"),
    )
    def show_results(version: Version) -> tuple[Any, ...]:
        workspace = site.tabs[version["tab"]].workspace
        with workspace.signal:
            found = results.Findings.of(workspace)
        return results.summary(found), results.legend(found.subject), *results.cluster_rows(found)

    @on_change("selection", *children("selection"))
    def show_selection(version: Version) -> Any:
        workspace = site.tabs[version["tab"]].workspace
        with workspace.signal:
            if not (clustering := workspace.clustering):
                return []
            subject, block = clustering.subject(workspace.settings), clustering.block
        return selection.panel(subject, block)

    @on_change("columns", Output("clusters", "columnDefs"))
    def show_columns(version: Version) -> Any:
        return results.cluster_columns(has_confidence=version["version"] == "True")

    @on_change("notice", *children("notice"))
    def show_notice(version: Version) -> Any:
        workspace = site.tabs[version["tab"]].workspace
        with workspace.signal:
            return results.notice(workspace)

    # Input goes straight to the workspace in order, which Dash's own requests do not promise.
    app.clientside_callback(
        ClientsideFunction("clusterlib", "onValues"),
        Input({"intent": ALL}, "value"),
        prevent_initial_call=True,
    )
