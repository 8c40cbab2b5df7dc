"""The page's address: what it says of a tab, and going where one says."""

from dataclasses import replace
from urllib.parse import urlencode

from clusterlib.errors import InputError
from clusterlib.parameters import Number
from clusterlib.study.lessons import lesson_files, read_lesson
from clusterlib.study.links import Link, parsed
from clusterlib.ui.site import OWN, Site
from clusterlib.workspace.place import Place
from clusterlib.workspace.registry import Tab
from clusterlib.workspace.sources import Source
from clusterlib.workspace.workspace import Problem

RESTARTED = "The server started again, or this tab had been idle for too long"


def address(tab: Tab) -> str | None:
    """The query string. It is empty for a person's own file, and None until data is open."""
    workspace = tab.workspace
    source, stage = workspace.source, workspace.stage
    if workspace.is_opening or not (source and stage):
        return None
    if source.key == OWN:
        return ""
    timeline, settings = stage.timeline, stage.settings
    if timeline.is_on_method and not timeline.replaying.is_busy:
        last = timeline.tape.entries[-1].number if timeline.tape.entries else settings.step
        settings = replace(settings, step=last if timeline.cursor is None else timeline.cursor)
    own = Link.of(_key(source), settings, stage.network).address
    if not (place := tab.place):
        return own
    lesson = urlencode({"lesson": place.name, "scene": place.number})
    return lesson if own == place.address else f"{lesson}&{own}"


def _key(source: Source) -> str:
    return f"data:{source.title}" if source.is_own else source.key


def visit(site: Site, tab: Tab, text: str) -> None:
    """A link that is at fault gives a message, and what the server opens on."""
    workspace, fault = tab.workspace, "That link could not be opened"
    if text in ("", address(tab)):
        return
    try:
        query = parsed(text)
        place = _place(site, query)
        link = Link.read(query or parsed(place.scene.link if place else ""))
        source = _source(site, link)
        tab.place = place and place._replace(address=Link.read(parsed(place.scene.link)).address)
        if not _stays(tab, source, link):
            workspace.open(source, link.arranged, otherwise=(site.tabs.opening, fault))
    except InputError as error:
        tab.place = None
        workspace.open(site.tabs.opening)
        workspace.problem = Problem(fault, str(error))


def recover(site: Site, tab: Tab, text: str) -> None:
    """For a page that finds its workspace gone."""
    visit(site, tab, text)
    done = (
        "The scene was made again from its address. Names, pins and earlier runs are gone."
        if text
        else "An address cannot hold your own file, so please open it again."
    )
    tab.workspace.problem = tab.workspace.problem or Problem(RESTARTED, done)


def _place(site: Site, query: dict[str, list[str]]) -> Place | None:
    """Takes the lesson's keys out of `query`."""
    if "lesson" not in query:
        return None
    name, scene, files = (
        query.pop("lesson")[-1],
        query.pop("scene", ["1"])[-1],
        lesson_files(site.data_dir),
    )
    if name not in files:
        raise InputError(f"There is no lesson {name!r}. Choose from {', '.join(files)}.")
    lesson = read_lesson(files[name])
    scenes = Number("", "", 1, len(lesson.scenes), whole=True)
    return Place(name, lesson, scenes.check("scene", int(scene) if scene.isdecimal() else scene))


def _source(site: Site, link: Link) -> Source:
    if draw := link.settings.draw:
        return Source.generated(draw)
    is_opening = link.data in (None, _key(site.tabs.opening))
    return site.tabs.opening if is_opening else site.from_menu(link.data or "")


def _stays(tab: Tab, source: Source, link: Link) -> bool:
    """If the network is the one on show, the picture stays and only the settings change."""
    workspace, wanted = tab.workspace, link.settings
    stage, shown = workspace.stage, workspace.source
    if workspace.is_opening or not (stage and shown and stage.network is workspace.whole):
        return False
    if (shown.key, stage.settings.draw) != (source.key, wanted.draw) or wanted.filters:
        return False
    workspace.problem = None
    workspace.change(link.arranged(stage.network)[0], recalls=True)
    stage.take_timeline()
    return True
