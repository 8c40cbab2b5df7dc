"""The menu of lessons, and the card with a scene's words."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from dash import html

from clusterlib.errors import InputError
from clusterlib.study.lessons import lesson_files, read_lesson
from clusterlib.ui.widgets import attributes, icon_button
from clusterlib.workspace.place import Place


def menu(folder: Path | None) -> html.Ol:
    return html.Ol([html.Li(_entry(*each)) for each in lesson_files(folder).items()])


def _entry(name: str, path: Path) -> html.A:
    try:
        lesson = read_lesson(path)
        title, summary = lesson.title, lesson.summary
    except InputError as error:
        title, summary = name, str(error)
    words = [html.Strong(title), html.Span(summary, className="hint")]
    return _to(name, 1, words, data_closes="lessons-dialog")


def _to(name: str, number: int, children: Any, **named: Any) -> html.A:
    query = urlencode({"lesson": name, "scene": number})
    return html.A(children, href=f"?{query}", **attributes(data_scene=number, **named))


def card(place: Place | None, folder: Path | None) -> list[Any]:
    if not place:
        return []
    name, lesson, number, _ = place
    scene, count = place.scene, len(lesson.scenes)
    dots = [
        _to(
            name,
            each,
            None,
            className="dot",
            title=other.title,
            aria_label=f"Scene {each}: {other.title}",
            aria_current="step" if each == number else "false",
        )
        for each, other in enumerate(lesson.scenes, 1)
    ]
    later = [*lesson_files(folder), None, None]
    following = later[later.index(name) + 1] if name in later else None
    back = _to(name, number - 1, "Back", rel="prev") if number > 1 else html.Span()
    onward: Any = html.Span()
    if number < count:
        onward = _to(name, number + 1, "Next", rel="next")
    elif following:
        onward = _to(following, 1, "Next lesson", rel="next")
    close = icon_button("Leave the lesson", "close", data_intent="leave-lesson")
    return [
        html.Div([html.P(lesson.title, title=lesson.title), close], className="heading"),
        html.H2(scene.title),
        html.P(scene.text),
        html.P([html.Strong("Try: "), scene.task], className="task") if scene.task else None,
        html.Nav([back, html.Div(dots), onward], **attributes(aria_label="Scenes")),
    ]
