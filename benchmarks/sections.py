"""The sections by name."""

from importlib import import_module

from benchmarks.cases import Extent

# Each is a module and its function, which takes an `Extent` and returns Markdown.
SECTIONS = {
    "library": "library.every_case",
    "command": "command.every_case",
    "page": "page.every_case",
    "start": "command.starting",
    "live": "live.moving",
    "sliders": "live.sliders",
    "answers": "answering.answers",
    "lessons": "lessons.scenes",
    "classroom": "command.classroom",
    "hmll": "hmll.scaling",
    "hypernetx": "hmll.beside_hypernetx",
    "large-edge": "hmll.large_edges",
    "modularity": "blockmodels.modularity",
    "graph-tool": "blockmodels.beside_graph_tool",
    "mmsb": "blockmodels.mmsb",
    "generators": "blockmodels.generators",
    "pics": "pics.fits",
    "layout": "layout.layouts",
    "mixing": "mixing.figure",
    "profile": "profile.profiles",
}


def run(name: str, extent: Extent) -> str:
    module, function = SECTIONS[name].split(".")
    return getattr(import_module(f"benchmarks.{module}"), function)(extent)
