"""What the page is told with every frame. Call with the workspace's signal held."""

from typing import Any

from clusterlib.network import counted
from clusterlib.parameters import Number, Switch
from clusterlib.ui.intents import COLUMN, NO_COLUMN
from clusterlib.workspace import compilation
from clusterlib.workspace.knob import Knob
from clusterlib.workspace.knobs import knobs, learning
from clusterlib.workspace.registry import Tab
from clusterlib.workspace.workspace import Workspace


def status(tab: Tab) -> dict[str, Any]:
    workspace = tab.workspace
    player, settings, moment = workspace.player, workspace.settings, workspace.player.moment
    clustering, turnable = workspace.clustering, knobs(workspace)
    opened = [tab.born, workspace.n_opened]
    is_working = workspace.is_opening or workspace.is_clustering or player.is_moving
    results = [
        clustering and clustering.revision,
        settings.known_groups,
        settings.colour_by,
        settings.spotlight,
        settings.names,
        settings.appearance,
        bool(settings.pins),
    ]
    return {
        "version": workspace.signal.version,
        "heard": tab.heard,
        "born": str(tab.born),
        "opened": str(opened),
        "isBusy": is_working or tab.viewer.has_more,
        "hasLayout": moment is not None,
        "clusters": workspace.result and workspace.result.n_clusters,
        "activity": _activity(workspace, is_working),
        "canTurn": bool(moment and moment.positions.shape[1] == 3) and settings.view == "network",
        "badges": {
            "together": settings.pulls_together and not settings.chosen.moves_nodes,
            "pins": bool(settings.pins),
        },
        "canCancel": workspace.is_opening or workspace.is_clustering,
        "canLearn": learning(settings).given != settings.given,
        "canLearnRest": bool(settings.by_hand) and learning(settings, True).given != settings.given,
        "layout": {
            "state": "moving"
            if player.is_moving
            else "paused"
            if player.lane.is_busy
            else "settled",
            "iteration": moment and moment.iteration,
            "sentence": moment and moment.sentence,
            "energies": [round(energy, 4) for energy in player.energies],
        },
        "values": values(workspace, turnable),
        "learnt": [key for key, knob in turnable.items() if knob.is_learnt],
        # When one of these changes, the page has Dash draw that part again.
        "parts": {
            "source": str([tab.born, workspace.n_sources]),
            "data": str(opened),
            "controls": str([opened, settings.method, list(turnable)]),
            "results": str([opened, results]),
            "model": str([opened, results[0], settings.method]) if settings.view == "model" else "",
            "selection": str(
                [opened, results[0], settings.spotlight, clustering and clustering.block]
            )
            if settings.spotlight is not None or (clustering and clustering.block)
            else "",
            "columns": str(bool(workspace.result and workspace.result.sureness is not None)),
            "notice": str([opened, workspace.problem]),
        },
    }


def values(workspace: Workspace, turnable: dict[str, Knob]) -> dict[str, Any]:
    """The value that each input should show, by the name of its intent."""
    settings = workspace.settings
    source = workspace.opening if workspace.is_opening else workspace.source
    shown: dict[str, Any] = {
        "source": source and source.key,
        "method": settings.chosen.baseline_of or settings.method,
        "view": settings.view,
        "matrix": workspace.matrix_mode,
        "hidden-sizes": [str(size) for size in sorted(settings.hidden_sizes)],
        "speed": f"{workspace.player.speed:g}",
        "colour-by": column_value(settings.colour_by),
        "known-groups": column_value(settings.known_groups),
    }
    for key, knob in turnable.items():
        if knob.value is None:
            if isinstance(knob.control, Number) and knob.control.unset:
                shown[f"type:{key}"] = knob.control.unset
                shown[f"slide:{key}"] = knob.position_of(knob.control.high)
            continue
        shown[f"type:{key}"] = knob.value
        if isinstance(knob.control, Switch):
            shown[f"type:{key}"] = "on" if knob.value else "off"
        if isinstance(knob.control, Number):
            shown[f"slide:{key}"] = knob.position_of(knob.value)
            shown[f"type:{key}"] = str(knob.value) if knob.control.whole else f"{knob.value:.6g}"
    return shown


def column_value(column: str | None) -> str:
    return NO_COLUMN if column is None else COLUMN + column


def _activity(workspace: Workspace, is_working: bool) -> str | None:
    if is_working and (compiling := compilation.activity()):
        return compiling
    if workspace.is_opening and workspace.opening:
        return f"Opening {workspace.opening.title}…"
    if workspace.clustering and workspace.is_clustering:
        return f"{workspace.settings.chosen.title}: {workspace.clustering.activity or 'starting.'}"
    return "Preparing the layout…" if is_working and not workspace.player.moment else None


def network_summary(workspace: Workspace) -> str:
    if not (network := workspace.network):
        return ""
    parts = [network.summary if network is workspace.whole else f"Filtered to {network.summary}"]
    if len(sizes := network.size_counts) > 1:
        parts[0] += f" of {min(sizes)} to {max(sizes):,}"
    if network.features:
        parts.append(counted(len(network.features.names), "feature"))
    return ", ".join(parts)
