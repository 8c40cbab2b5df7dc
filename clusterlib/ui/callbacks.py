"""Dash's part: drawing a panel again when the workspace says that it has changed."""

from collections.abc import Callable
from typing import Any

from dash import ALL, ClientsideFunction, Dash, Input, Output, State
from dash.exceptions import PreventUpdate

from clusterlib.study.study import Study
from clusterlib.ui import (
    below,
    controls,
    data_panel,
    lesson_panel,
    method_card,
    model_view,
    page,
    reading_dialog,
    results,
    search,
    selection,
    table_view,
)
from clusterlib.ui.site import Site
from clusterlib.ui.widgets import fold_id, input_id
from clusterlib.workspace.registry import Tab


def _children(*ids: str) -> list[Output]:
    return [Output(each, "children") for each in ids]


def _study(tab: Tab) -> Study:
    with tab.workspace.signal:
        if not (study := tab.workspace.study()):
            raise PreventUpdate
        return study


def register(app: Dash, site: Site) -> None:
    def drawing(part: str, *outputs: Output) -> Callable[[Callable[[Tab], Any]], Any]:
        listen = app.callback(*outputs, Input(f"{part}-version", "data"), prevent_initial_call=True)
        return lambda draw: listen(lambda version: draw(site.tabs[version["tab"]]))

    menus = [Output(input_id(name), "data") for name in ("source", "known-groups", "colour-by")]

    @drawing("source", *menus, Output("folds", "value"))
    def show_source(tab: Tab) -> tuple[Any, ...]:
        workspace = tab.workspace
        with workspace.signal:
            return (
                data_panel.data_menu(site, workspace),
                data_panel.column_menu(workspace.network, "None"),
                data_panel.column_menu(workspace.network, "Cluster"),
                # What was guessed about a person's own file is for them to see.
                [fold_id(page.ABOUT)] if workspace.source and workspace.source.is_own else [],
            )

    @drawing("data", *_children("network-summary", "report", "size-menu", "trail"))
    def show_data(tab: Tab) -> tuple[Any, ...]:
        study = _study(tab)
        about = data_panel.report(study.network, tab.workspace.source)
        return data_panel.summary(study), about, controls.size_menu(study), data_panel.trail(study)

    @drawing("controls", *_children(*(f"{name}-controls" for name in controls.PANELS)))
    def show_controls(tab: Tab) -> tuple[Any, ...]:
        with tab.workspace.signal:
            return controls.panels(tab.workspace)

    @drawing("playground", *_children("generator-controls"))
    def show_playground(tab: Tab) -> Any:
        with tab.workspace.signal:
            return controls.playground(tab.workspace)

    @drawing("lesson", *_children("lesson", "lessons"))
    def show_lesson(tab: Tab) -> tuple[Any, ...]:
        return lesson_panel.card(tab.place, site.data_dir), lesson_panel.menu(site.data_dir)

    @drawing(
        "results",
        *_children("summary", "legend", "runs"),
        Output("clusters", "rowData"),
        *_children("cluster-footnote"),
    )
    def show_results(tab: Tab) -> tuple[Any, ...]:
        with tab.workspace.signal:
            study, state = _study(tab), results.state_of(tab.workspace)
        return (
            results.summary(study, state),
            results.legend(study),
            results.runs(study),
            *results.cluster_rows(study),
        )

    @drawing(
        "model",
        *_children("signal-summary", "families"),
        Output("sizes", "rowData"),
        Output("model", "style"),
    )
    def show_model(tab: Tab) -> tuple[Any, ...]:
        study = _study(tab)
        sentence, families, rows = model_view.contents(
            study.result if study.settings.view == "model" else None, study.remarks
        )
        return sentence, families, rows, {"--rows": len(rows)}

    @drawing(
        "table",
        Output("scores", "rowData"),
        Output("scores", "columnDefs"),
        *_children("table-footnote"),
    )
    def show_table(tab: Tab) -> tuple[Any, ...]:
        return table_view.contents(_study(tab))

    @drawing("selection", *_children("selection"))
    def show_selection(tab: Tab) -> Any:
        return selection.panel(_study(tab))

    @drawing("below", *_children("below"))
    def show_below(tab: Tab) -> Any:
        with tab.workspace.signal:
            study, stage = _study(tab), tab.workspace.stage
            job = stage.judging.jobs.get(study.settings.view) if stage else None
        return below.panel(study, job)

    @drawing("columns", Output("clusters", "columnDefs"))
    def show_columns(tab: Tab) -> Any:
        result = _study(tab).result
        return results.cluster_columns(has_confidence=bool(result and result.sureness is not None))

    @drawing("notice", *_children("notice"))
    def show_notice(tab: Tab) -> Any:
        with tab.workspace.signal:
            return data_panel.notice(tab.workspace)

    @drawing("reading", *_children("reading"))
    def show_reading(tab: Tab) -> Any:
        return reading_dialog.contents(tab.workspace.opening, tab.reading)

    @app.callback(
        Output(input_id("find"), "data"),
        Input(input_id("find"), "searchValue"),
        State("source-version", "data"),
        prevent_initial_call=True,
    )
    def show_matches(text: str | None, version: dict[str, str] | None) -> Any:
        return (
            search.matches(_study(site.tabs[version["tab"]]).network, text)
            if text and version
            else []
        )

    @app.callback(
        Output("card", "children"),
        Output("card-dialog", "title"),
        Input("card-dialog", "opened"),
        State("source-version", "data"),
        prevent_initial_call=True,
    )
    def show_card(is_open: bool, version: dict[str, str]) -> tuple[Any, str]:
        method = site.tabs[version["tab"]].workspace.settings.chosen
        return (method_card.contents(method), method.title) if is_open else (None, "")

    # Input goes straight to the workspace in order, which Dash's own requests do not promise.
    app.clientside_callback(
        ClientsideFunction("clusterlib", "onValues"),
        Input({"intent": ALL}, "value"),
        prevent_initial_call=True,
    )
