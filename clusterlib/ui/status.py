"""What the page is told with every frame. Call with the workspace's signal held."""

from typing import Any

from clusterlib.parameters import Number, Switch
from clusterlib.study.analyses import ANALYSES
from clusterlib.study.settings import CHOICES
from clusterlib.ui import timeline_bar
from clusterlib.ui.addresses import address
from clusterlib.ui.changes import COLUMN, NO_COLUMN
from clusterlib.ui.site import OWN
from clusterlib.workspace import compilation
from clusterlib.workspace.knob import Knob
from clusterlib.workspace.knobs import knobs, learning
from clusterlib.workspace.registry import Tab
from clusterlib.workspace.workspace import Workspace


def status(tab: Tab) -> dict[str, Any]:
    workspace = tab.workspace
    stage, settings, turnable = workspace.stage, workspace.settings, knobs(workspace)
    moment, (task, can_cancel) = stage and stage.shown.moment, _task(workspace)
    shown = stage and stage.shown.result
    is_working, ready = can_cancel or workspace.is_moving, workspace.exporter.ready
    return {
        "version": workspace.signal.version,
        "heard": tab.heard,
        "born": str(tab.born),
        "opened": str([tab.born, workspace.n_opened]),
        "saved": workspace.saved_window._asdict(),
        "isBusy": is_working or tab.viewer.has_more,
        "hasLayout": bool(stage and (moment or stage.player.reached)),
        "iteration": moment and moment.iteration,
        "address": address(tab),
        "clusters": shown and shown.n_clusters,
        "activity": (is_working and compilation.activity()) or task,
        "canCancel": can_cancel,
        "download": ready and {"number": ready.number, "name": ready.name},
        # Each becomes an attribute of the body, for the styles to read.
        "facts": {
            "turning": bool(moment and moment.positions.shape[1] == 3)
            and settings.view == "network",
            "together": settings.pulls_together and not settings.chosen.moves_nodes,
            "final": bool(stage and stage.final),
            "pins": bool(settings.pins),
            "learn": learning(settings).given != settings.given,
            "learnRest": bool(settings.by_hand)
            and learning(settings, True).given != settings.given,
            "undo": bool(workspace.history.past),
            "redo": bool(workspace.history.future),
            "reach": _reach(tab),
            "lesson": bool(tab.place),
            "planted": bool(settings.draw and stage and stage.network.known_groups),
            "map": bool(stage and (plan := stage.judging.findings.plan) and len(plan.rows) > 1),
        },
        "timeline": timeline_bar.contents(stage.timeline if stage else None),
        "featured": _featured(tab, turnable),
        "values": values(workspace, turnable),
        "learnt": [key for key, knob in turnable.items() if knob.is_learnt],
        "parts": {part: str(key) for part, key in _parts(tab, list(turnable)).items()},
    }


def _reach(tab: Tab) -> str:
    """Where a link to the tab's data would work."""
    source = tab.workspace.source
    if not source or source.key == OWN:
        return "nowhere"
    return "anywhere" if source.key.startswith(("sample:", "generator:")) else "here"


def _featured(tab: Tab, turnable: dict[str, Knob]) -> list[str]:
    """The controls that a lesson's scene is about, or else those of the generator and method."""
    drawing = [key for key, knob in turnable.items() if knob.group == "generator"]
    named = [*drawing[:2], *(key for key in turnable if turnable[key].group == "method"), "beta"]
    if tab.place:
        named = [name.replace(".", "-") for name in tab.place.scene.controls]
    return [key for key, knob in turnable.items() if key in named or knob.group == "beta" in named]


def _parts(tab: Tab, knob_keys: list[str]) -> dict[str, Any]:
    """When one of these changes, the page has Dash draw that part again."""
    workspace = tab.workspace
    stage, settings, opened = workspace.stage, workspace.settings, (tab.born, workspace.n_opened)
    revision = stage and (stage.clustering.revision, id(stage.shown.result))
    found, view, draw = (opened, revision, settings.names), settings.view, settings.draw
    # A generator's sliders must outlive the networks that they make.
    source = draw and workspace.whole and (tab.born, draw.name, [*workspace.whole.nodes.columns])
    picked = (
        settings.spotlight,
        settings.block,
        settings.focus,
        settings.selected and hash(settings.selected),
    )
    looks = settings.known_groups, settings.colour_by, settings.appearance, bool(settings.pins)
    judged = found, view, stage and stage.judging.revision, settings.compared, settings.known_groups
    return {
        "source": source or (tab.born, workspace.n_sources),
        "playground": draw and draw.name,
        "lesson": (tab.born, tab.place and (tab.place.name, tab.place.number)),
        "data": (opened, settings.filters),
        "controls": (
            source or opened,
            settings.method,
            knob_keys,
            settings.filters.get("attribute"),
        ),
        "results": (found, looks, settings.spotlight),
        "selection": (found, picked, view == "network") if picked != (None, None, (), ()) else "",
        "model": (found, settings.method) if view == "model" else "",
        "table": (found, looks, settings.spotlight) if view == "table" else "",
        "below": judged if view in ANALYSES else "",
        "columns": bool(workspace.result and workspace.result.sureness is not None),
        "notice": (opened, workspace.problem),
        "reading": (id(workspace.opening), tab.reading),
    }


def values(workspace: Workspace, turnable: dict[str, Knob]) -> dict[str, Any]:
    """The value that each input should show, by the name of its intent."""
    settings, study = workspace.settings, workspace.study()
    source = workspace.opening if workspace.is_opening else workspace.source
    shown: dict[str, Any] = {
        **{name: getattr(settings, name) for name in CHOICES},
        "source": source and source.key,
        "method": settings.chosen.baseline_of or settings.method,
        "matrix": study.matrix_mode if study else settings.matrix,
        "hidden-sizes": [str(size) for size in sorted(settings.hidden_sizes)],
        "speed": f"{workspace.stage.player.speed if workspace.stage else 1:g}",
        "colour-by": column_value(settings.colour_by),
        "known-groups": column_value(settings.known_groups),
        "find": None,
    }
    for key, knob in turnable.items():
        shown |= {f"{kind}:{key}": value for kind, value in _knob_values(knob).items()}
    return shown


def _knob_values(knob: Knob) -> dict[str, Any]:
    control, value = knob.control, knob.value
    if not isinstance(control, Number):
        return {"type": ("on" if value else "off") if isinstance(control, Switch) else value}
    if value is None:
        return (
            {"type": control.unset, "slide": knob.position_of(control.high)}
            if control.unset
            else {}
        )
    return {
        "type": str(value) if control.whole else f"{value:.6g}",
        "slide": knob.position_of(value),
    }


def column_value(column: str | None) -> str:
    return NO_COLUMN if column is None else COLUMN + column


def _task(workspace: Workspace) -> tuple[str | None, bool]:
    """What is being done, and whether it can be cancelled."""
    stage = workspace.stage
    if workspace.is_opening and workspace.opening:
        share = f" {workspace.share_opened:.0%}" if workspace.share_opened else ""
        return f"Opening {workspace.opening.title}…{share}", True
    if workspace.exporter.lane.is_busy:
        return workspace.exporter.activity, True
    if stage and workspace.is_clustering:
        return f"{stage.settings.chosen.title}: {stage.clustering.activity or 'starting.'}", True
    if stage and stage.timeline.recording.is_busy:
        return f"Going through the run again: {stage.timeline.n_recorded:,} steps.", True
    if stage and stage.judging.running:
        return stage.judging.running[-1].said, True
    return (
        "Preparing the layout…"
        if stage and workspace.is_moving and not stage.player.moment
        else None,
        False,
    )
