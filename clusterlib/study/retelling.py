"""How a result was reached: as a title, as a note for a paper, and as a script that repeats it."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

import numpy as np

from clusterlib.methods import METHODS
from clusterlib.methods.method import Origin, Step
from clusterlib.network import counted
from clusterlib.recipe import call
from clusterlib.render.palette import DARK
from clusterlib.study.settings import CHOICES, Settings
from clusterlib.study.study import Study

VERSION = version("clusterlib-explorer")
SYMBOLS = {"gamma": "γ", "beta": "β"}
LAYOUT_REFERENCE = (
    "Noack (2009). Modularity clustering is force-directed layout. Physical Review E 79, 026102."
)
MOST_COLOURS = 1000


def origin_of(result: Step) -> Origin:
    assert result.origin
    return result.origin


def file_stem(study: Study) -> str:
    return re.sub(r"[^\w.]+", "-", study.whole.name.lower()).strip("-.")[:60] or "network"


def run_title(run: Step) -> str:
    method, seed, given = origin_of(run)
    opening = METHODS[method].opening
    values = [
        _said(name, value, True) for name, value in given.items() if opening.get(name) != value
    ]
    return ", ".join([METHODS[method].title, *values, *[f"seed {seed}"] * bool(seed)])


def _said(name: str, value: Any, is_brief: bool = False) -> str:
    if isinstance(value, Mapping):
        numbers = [
            f"{each:g}" if is_brief else f"{each:g} for size {size}" for size, each in value.items()
        ]
        text = "/".join(numbers[:3]) + "…" * (len(numbers) > 3) if is_brief else ", ".join(numbers)
    elif isinstance(value, bool):
        text = "on" if value else "off"
    else:
        text = (
            f"{value:g}"
            if isinstance(value, float)
            else ", ".join(value) or "none"
            if isinstance(value, tuple)
            else value
        )
    return f"{SYMBOLS.get(name, name.replace('_', ' '))}{' ' if is_brief else ' = '}{text}"


def methods_note(result: Step | Study) -> str:
    """A paragraph with the data, parameters, seed and version, and then the references."""
    study = Study.of(result)
    found, network = study.finished, study.network
    name, seed, given = origin_of(found)
    method, used, defaults = METHODS[name], asdict(found.parameters), METHODS[name].parameters()
    active = [
        each
        for each in found.parameters.active(network.is_hypergraph)
        if each not in method.unused(network)
    ]
    values = [
        _said(each, used[each])
        + " (from the data)" * (each not in given and getattr(defaults, each) is None)
        for each in active
        if used[each] is not None
    ]
    sentences = [
        f"The network {network.name} ({network.summary}) was clustered by {method.title}, as"
        f" implemented in clusterlib {VERSION}, with seed {seed}.",
        *[f"The parameters were: {'; '.join(values)}."] * bool(values),
        f"This gave {counted(found.n_clusters, 'cluster')}. {found.objective.describe()}.",
        *found.notes,
        "Positions come from a force layout after Noack's energy models.",
    ]
    reading = ["", "How the data was read: " + " ".join(network.report)] if network.report else []
    return "\n".join(
        [" ".join(sentences), *reading, "", "References", method.reference, LAYOUT_REFERENCE, ""]
    )


def script(result: Step | Study) -> str:
    """Python that gives the same clusters, and the figure from the exported node table."""
    study = Study.of(result)
    (method, seed, given), stem = origin_of(study.finished), file_stem(study)
    saved = f"network = cl.open_workspace({f'{stem}.clusterlib'!r}).network  # export that too"
    look, settings = _look(study), study.settings
    is_partial = settings.view in ("compare", "sweep") or settings.focus or settings.selected
    return "\n".join(
        [
            f"# Made with clusterlib {VERSION}. Run it in the folder that holds its files.",
            "from pathlib import Path\n\nimport clusterlib as cl\n",
            *(study.network.recipe.lines if study.network.recipe else [saved]),
            call("result = cl.fit", "network", repr(method), seed=seed, **given),
            call(
                "cl.export",
                "result",
                repr(f"{stem}-again.csv"),
                table="clusters",
                names=look["names"],
            ),
            "\n# The exported node table has the positions. Without it, they are worked out.",
            *["# Other runs and picked-out nodes are not repeated."] * bool(is_partial),
            f"exported = Path({f'{stem}-nodes.csv'!r})",
            "positions = exported if exported.exists() else None",
            call("cl.export", "result", repr(f"{stem}-again.png"), "positions=positions", **look),
            "",
        ]
    )


def _look(study: Study) -> dict[str, Any]:
    """The keywords of `export` that differ from its defaults."""
    settings, window, places = study.settings, study.window, study.subject.places
    places = places[: min(study.subject.n_unfolded, MOST_COLOURS)]
    return {
        **{
            name: getattr(settings, name)
            for name in CHOICES
            if getattr(settings, name) not in (getattr(Settings, name), "recovery")
        },
        "known_groups": settings.known_groups
        if settings.known_groups != study.network.known_groups
        else None,
        "screen": (window.width, window.height),
        "camera": window.camera,
        "dark": window.theme == DARK or None,
        "colour_by": settings.colour_by,
        "colours": None if (places == np.arange(len(places))).all() else places.tolist(),
        "names": study.names if settings.names else None,
        "spotlight": study.lit,
        "hidden_sizes": sorted(settings.hidden_sizes) or None,
        **settings.look.changed(),
    }
