"""What the page can ask of its workspace."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from clusterlib.errors import InputError
from clusterlib.files.reading import GUESS, Reading
from clusterlib.methods import find_method
from clusterlib.parameters import Number, Switch
from clusterlib.render.looks import Sheet
from clusterlib.study.exports import FIGURES, ending_of, written
from clusterlib.study.retelling import file_stem
from clusterlib.study.settings import CHOICES, Settings
from clusterlib.ui import addresses
from clusterlib.ui.changes import CHANGES, RECALLING
from clusterlib.ui.site import OWN, Site
from clusterlib.workspace import knobs, picking
from clusterlib.workspace.player import SPEEDS
from clusterlib.workspace.registry import Tab
from clusterlib.workspace.sources import Source
from clusterlib.workspace.stage import Stage
from clusterlib.workspace.workspace import Problem, Workspace

GUESSED = "guess"


def carry_out(site: Site, tab: Tab, name: str, value: Any) -> None:
    """Call with the workspace's signal held. A value that makes no sense becomes a message."""
    workspace = tab.workspace
    workspace.history.gesture = name if name.startswith(("slide:", "drag")) else None
    try:
        if name in OPENERS:
            if source := OPENERS[name](site, tab, value):
                tab.place = None
                workspace.open(source)
        elif name in VISITS:
            VISITS[name](site, tab, str(value))
        else:
            _act(tab, name, value)
    except InputError as error:
        title = "That could not be exported" if name == "export" else "That value does not fit"
        workspace.problem = Problem(
            "That could not be opened" if name in OPENERS else title, str(error)
        )
    workspace.signal.changed()


def _act(tab: Tab, name: str, value: Any) -> None:
    workspace, (kind, _, key) = tab.workspace, name.partition(":")
    if kind in ("slide", "type"):
        _turn(workspace, key, value, is_position=kind == "slide")
    elif kind == "reading":
        choice: Any = value == "yes" if isinstance(Reading.controls()[key], Switch) else value
        tab.draft = (
            workspace.opening,
            replace(tab.reading, **{key: None if value in (GUESSED, "") else choice}),
        )
    elif name == "timeline":
        _follow(workspace, value)
    elif name == "method":  # which can be chosen before any data is open
        _take(workspace, replace(workspace.settings, method=find_method(value).name))
    elif name in CHOICES:
        workspace.change(replace(workspace.settings, **{name: CHOICES[name].check(name, value)}))
    elif name in CHANGES:
        if study := workspace.study():
            _take(workspace, CHANGES[name](study, value), recalls=name in RECALLING)
    elif name in ON_STAGE:
        if workspace.stage:
            ON_STAGE[name](workspace.stage, value)
    else:
        ACTIONS[name](tab, value)


def _turn(workspace: Workspace, key: str, value: Any, is_position: bool) -> None:
    knob = knobs.knobs(workspace).get(key)  # the page may still show another method's
    if knob and value != "":
        if is_position:
            value = knob.value_at(float(value))
        elif isinstance(knob.control, Number):
            value = None if value == knob.control.unset else _typed_number(value)
        elif isinstance(knob.control, Switch):
            value = value == "on"
        checked = None if value is None else knob.control.check(knob.control.label, value)
        workspace.problem = None
        _take(workspace, knob.turn(checked))


def _take(workspace: Workspace, settings: Settings, recalls: bool = False) -> None:
    """Settings with another draw need another network."""
    is_drawing = workspace.is_opening and workspace.opening and workspace.opening.draw
    if settings.draw and (is_drawing or settings.draw != workspace.settings.trail[0].draw):
        workspace.open(Source.generated(settings.draw), settings.redrawn, is_hurried=True)
    else:
        workspace.change(settings, recalls)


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
    return Source(OWN, value.get("folder") or files[0].name, None, files, GUESS, keeps=(folder,))


def _refuse(site: Site, tab: Tab, message: str) -> Source:
    raise InputError(message)


def _reweighed(site: Site, tab: Tab, rule: Any) -> Source | None:
    source = tab.workspace.source
    return source and replace(source, reading=replace(source.reading, weights=rule))


def _export(tab: Tab, value: dict[str, Any]) -> None:
    """`file` is the end of the file's name, and `sheet` has the figure's values as typed."""
    if (stage := tab.workspace.stage) and stage.shown.result is not stage.final:
        stage.timeline.return_to_present()
    study = tab.workspace.study()
    if not (study and stage and stage.final):
        raise InputError("The clustering has not finished, so there is nothing to export yet.")
    ending, table = ending_of(value["file"]), "clusters" if "clusters" in value["file"] else "nodes"
    typed = {
        name: _typed_number(each) if isinstance(each, str) else each
        for name, each in value["sheet"].items()
        if each != "" and ending in (*FIGURES, ".gif")
    }
    name = file_stem(study) + (f"-{table}" if ending == ".csv" else "") + ending
    sheet = Sheet.of("A figure", typed)
    tab.workspace.exporter.start(name, written(study, ending, sheet, table), sheet)


def _lasso(tab: Tab, corners: list[list[float]]) -> None:
    if study := tab.workspace.study():
        tab.workspace.change(picking.select(study, tab.viewer.within(corners)))


def _dismiss(tab: Tab, _: Any) -> None:
    tab.workspace.problem = None


def _leave_lesson(tab: Tab, _: Any) -> None:
    tab.place = None


def _follow(workspace: Workspace, track: Any) -> None:
    track = CHOICES["timeline"].check("timeline", track)
    workspace.change(replace(workspace.settings, timeline=track, step=0))


def _replay(tab: Tab, _: Any) -> None:
    _follow(tab.workspace, "method")
    if stage := tab.workspace.stage:
        stage.take_timeline()
        stage.timeline.play()


def _cancel(tab: Tab, _: Any) -> None:
    if tab.workspace.stage and tab.workspace.stage.timeline.recording.is_busy:
        _follow(tab.workspace, "layout")
    else:
        tab.workspace.cancel()


def _set_speed(stage: Stage, value: str) -> None:
    stage.player.speed = min(max(float(value), min(SPEEDS)), max(SPEEDS))


def _analyse(stage: Stage, _: Any) -> None:
    if stage.final:
        stage.judging.run(stage.final, stage.settings)


OPENERS: dict[str, Callable[[Site, Tab, Any], Source | None]] = {
    "source": lambda site, tab, key: None if key == OWN else site.from_menu(key),
    "path": lambda site, tab, path: site.from_path(path),
    "upload": _uploaded,
    "upload-failed": _refuse,
    "reweigh": _reweighed,
    "reread": lambda site, tab, _: (
        (tried := tab.workspace.opening) and replace(tried, reading=tab.reading)
    ),
}

VISITS = {"link": addresses.visit, "recover": addresses.recover}

ON_STAGE: dict[str, Callable[[Stage, Any], None]] = {
    "speed": _set_speed,
    "pause": lambda stage, _: stage.toggle_pause(),
    "step": lambda stage, by: stage.timeline.step(-1 if by == -1 else 1),
    "scrub": lambda stage, place: stage.timeline.seek(int(place)),
    "restart": lambda stage, _: stage.restart(),
    "resume": lambda stage, _: stage.cluster(),
    "analyse": _analyse,
}

ACTIONS: dict[str, Callable[[Tab, Any], None]] = {
    "undo": lambda tab, _: tab.workspace.undo(),
    "redo": lambda tab, _: tab.workspace.undo(is_undo=False),
    "cancel": _cancel,
    "replay": _replay,
    "leave-lesson": _leave_lesson,
    "dismiss": _dismiss,
    "export": _export,
    "lasso": _lasso,
}
