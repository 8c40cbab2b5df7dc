"""What the page can ask of its workspace."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from clusterlib.errors import InputError
from clusterlib.files.reading import SHAPE
from clusterlib.forces.layout import PRESETS
from clusterlib.listing import WeightRule
from clusterlib.methods import find_method
from clusterlib.methods.method import Offer
from clusterlib.parameters import Choice, Number, Switch
from clusterlib.render.matrix import MODES
from clusterlib.ui.site import OWN, Site
from clusterlib.workspace import knobs, picking
from clusterlib.workspace.player import SPEEDS
from clusterlib.workspace.registry import Tab
from clusterlib.workspace.size_knobs import shown_sizes
from clusterlib.workspace.sources import Source
from clusterlib.workspace.workspace import Problem, Workspace

NO_COLUMN = "none"
COLUMN = "column:"
VIEW = Choice("View", "What fills the middle of the page.", ("network", "matrix", "model"))
MATRIX = Choice("Matrix", "What the matrix shows.", MODES)


def carry_out(site: Site, tab: Tab, name: str, value: Any) -> None:
    """Call with the workspace's signal held. A value that makes no sense becomes a message."""
    workspace = tab.workspace
    kind, _, key = name.partition(":")
    try:
        if kind in ("slide", "type"):
            _turn(workspace, key, value, is_position=kind == "slide")
        elif name in OPENERS:
            if source := OPENERS[name](site, tab, value):
                workspace.open(source)
        else:
            ACTIONS[name](workspace, value)
    except InputError as error:
        title = "That could not be opened" if name in OPENERS else "That value does not fit"
        workspace.problem = Problem(title, str(error))
    workspace.signal.changed()


def _turn(workspace: Workspace, key: str, value: Any, is_position: bool) -> None:
    knob = knobs.knobs(workspace).get(key)  # the page may still show another method's
    if knob and value not in (None, ""):
        if is_position:
            value = knob.value_at(float(value))
        elif isinstance(knob.control, Number):
            value = None if value == knob.control.unset else _typed_number(value)
        elif isinstance(knob.control, Switch):
            value = value == "on"
        checked = None if value is None else knob.control.check(knob.control.label, value)
        workspace.change(knob.turn(checked))
        workspace.problem = None


def _typed_number(text: str) -> float | str:
    try:
        return int(text) if text.strip().isdecimal() else float(text.replace(",", "."))
    except ValueError:
        return text  # for the parameter's own check to refuse


def _uploaded(site: Site, tab: Tab, value: dict[str, str]) -> Source:
    if not tab.upload or tab.upload[0] != value["batch"]:
        raise InputError("No file arrived.")
    folder, tab.upload = tab.upload[1], None
    files = tuple(sorted(Path(folder.name).iterdir()))
    title = value.get("folder") or files[0].name
    return Source(OWN, title, None, files, SHAPE.check("shape", value["shape"]), keeps=(folder,))


def _refuse(site: Site, tab: Tab, message: str) -> Source:
    raise InputError(message)


def _column(workspace: Workspace, value: str) -> str | None:
    column = value.removeprefix(COLUMN)
    is_known = workspace.network and column in workspace.network.nodes
    return column if value.startswith(COLUMN) and is_known else None


def _other_size(workspace: Workspace, value: str) -> int | None:
    others = shown_sizes(workspace)[1] if workspace.network else []
    return int(value) if int(value) in others else None


def _setting(name: str, read: Callable[[Workspace, Any], Any]) -> Callable[[Workspace, Any], None]:
    return lambda workspace, value: workspace.change(
        replace(workspace.settings, **{name: read(workspace, value)})
    )


def _split(workspace: Workspace, _: Any) -> None:
    if result := workspace.result:
        workspace.change(workspace.settings.taking(workspace.settings.chosen.split(result)))


def _preset(workspace: Workspace, index: int) -> None:
    presets = workspace.settings.chosen.presets(workspace.network) if workspace.network else ()
    for offer in presets[index : index + 1]:
        workspace.change(workspace.settings.taking(offer))


def _forces(workspace: Workspace, preset: str) -> None:
    workspace.change(replace(workspace.settings, layout=PRESETS.get(preset, {})))


def _fit_affinity(workspace: Workspace, name: str) -> None:
    workspace.change(workspace.settings.taking(Offer("", "", "hmll", {"affinity": name})))


def _reweigh(workspace: Workspace, rule: WeightRule) -> None:
    if workspace.source:
        workspace.open(replace(workspace.source, weights=rule))


def _set_speed(workspace: Workspace, value: str) -> None:
    workspace.player.speed = min(max(float(value), min(SPEEDS)), max(SPEEDS))


def _dismiss(workspace: Workspace, _: Any) -> None:
    workspace.problem = None


OPENERS: dict[str, Callable[[Site, Tab, Any], Source | None]] = {
    "source": lambda site, tab, key: None if key == OWN else site.from_menu(key),
    "path": lambda site, tab, value: site.from_path(value["path"], value["shape"]),
    "upload": _uploaded,
    "upload-failed": _refuse,
}

ACTIONS: dict[str, Callable[[Workspace, Any], None]] = {
    "method": _setting("method", lambda _, name: find_method(name).name),
    "colour-by": _setting("colour_by", _column),
    "known-groups": _setting("known_groups", _column),
    "other-size": _setting("other_size", _other_size),
    "spotlight": picking.spotlight,
    "block": picking.pick_block,
    "focus": picking.focus,
    "rename": picking.rename,
    "drag": picking.pin,
    "unpin": picking.unpin,
    "forces": _forces,
    "replay": lambda workspace, _: workspace.replay(),
    "learn": lambda workspace, rest: workspace.change(
        knobs.learning(workspace.settings, bool(rest))
    ),
    "split": _split,
    "preset": _preset,
    "affinity": _fit_affinity,
    "view": _setting("view", lambda _, value: VIEW.check("view", value)),
    "matrix": _setting("matrix", lambda _, value: MATRIX.check("matrix", value)),
    "spotlight-cluster": picking.spotlight_cluster,
    "hidden-sizes": _setting("hidden_sizes", lambda _, sizes: frozenset(map(int, sizes))),
    "reweigh": _reweigh,
    "speed": _set_speed,
    "pause": lambda workspace, _: workspace.toggle_pause(),
    "step": lambda workspace, _: workspace.player.step(),
    "restart": lambda workspace, _: workspace.restart(),
    "cancel": lambda workspace, _: workspace.cancel(),
    "resume": lambda workspace, _: workspace.resume(),
    "dismiss": _dismiss,
}
