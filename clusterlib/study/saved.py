"""The workspace file: a study's data, settings, runs, positions and view."""

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import FiniteFloat, TypeAdapter, ValidationError

from clusterlib.errors import InputError
from clusterlib.files import roles
from clusterlib.files.archive import archive_bytes, read_archive
from clusterlib.methods import find_method
from clusterlib.methods.method import Objective, Origin, Step
from clusterlib.network import Network
from clusterlib.parameters import SEED
from clusterlib.recipe import Recipe
from clusterlib.study.retelling import VERSION, origin_of
from clusterlib.study.settings import Settings, Value
from clusterlib.study.study import USUAL_WINDOW, Study, placed


@dataclass(frozen=True)
class SavedRun:
    method: str
    seed: int
    given: Mapping[str, Value]
    parameters: Mapping[str, Value | None]
    objective: tuple[float, str, bool, str]
    sentence: str
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Document:
    """`shown` is the number of the run on show."""

    made_by: str
    settings: Settings
    runs: Mapping[int, SavedRun]
    shown: int | None
    camera: tuple[FiniteFloat, FiniteFloat, FiniteFloat] | None
    turn: tuple[FiniteFloat, FiniteFloat]


DOCUMENT = TypeAdapter(Document)
MOST_PLACES = 100_000  # in the palette, that a script may ask for


def workspace_bytes(study: Study) -> bytes:
    moment, runs = study.layout, {number: _saved(run) for number, run in study.runs.items()}
    shown = next((number for number, run in study.runs.items() if run is study.result), None)
    arrays: dict[str, NDArray[Any]] = {
        "positions": moment.positions if moment.plane is None else moment.flat
    }
    if shown is not None:
        arrays["colours"] = study.subject.places
    for number, run in study.runs.items():
        arrays[f"clusters-{number}"] = run.clusters
        if run.sureness is not None:
            arrays[f"confidence-{number}"] = run.sureness
    document = Document(
        VERSION, study.settings, runs, shown, study.window.camera, study.window.turn
    )
    return archive_bytes(study.whole, DOCUMENT.dump_python(document, mode="json"), arrays)


def _saved(run: Step) -> SavedRun:
    goal = run.objective
    objective = goal.value, goal.name, goal.higher_is_better, goal.unit
    return SavedRun(*origin_of(run), asdict(run.parameters), objective, run.sentence, run.notes)


def open_workspace(path: str | os.PathLike[str], tells_folder: bool = True) -> Study:
    """A saved study: its `network`, `result`, `runs`, `names` and `positions`, as they were."""
    file = roles.existing(path)
    whole, written, arrays = read_archive(file)
    try:
        return _restored(
            replace(whole, recipe=Recipe.of("load", str(path) if tells_folder else file.name)),
            DOCUMENT.validate_python(written),
            arrays,
        )
    except (InputError, ValidationError, KeyError, RecursionError) as error:
        cause = error if isinstance(error, InputError) else "Its settings or runs are incomplete."
        raise InputError(f"{file.name} is damaged. {cause}") from None


def _restored(whole: Network, document: Document, arrays: Mapping[str, NDArray[Any]]) -> Study:
    settings = document.settings
    for each in settings.trail:
        each.check(network := each.cut_from(whole))
    runs = {number: _run(network, number, run, arrays) for number, run in document.runs.items()}
    result = None if document.shown is None else runs[document.shown]
    colours = (
        _checked(arrays["colours"], "i", result.n_clusters, 4 * network.n_nodes + 2 * MOST_PLACES)
        if result
        else None
    )
    window = USUAL_WINDOW._replace(camera=document.camera, turn=document.turn)
    moment = placed(network, arrays["positions"], "The positions are the saved ones.")
    return Study(whole, network, settings, result, colours, None, moment, runs, window)


def _run(network: Network, number: int, run: SavedRun, arrays: Mapping[str, NDArray[Any]]) -> Step:
    method, count, sureness = (
        find_method(run.method),
        network.n_nodes,
        arrays.get(f"confidence-{number}"),
    )
    method.parameters.of(method.title, run.given)
    return Step(
        network,
        _checked(arrays[f"clusters-{number}"], "i", count, count),
        Objective(*run.objective),
        run.sentence,
        method.parameters.of(method.title, run.parameters),
        run.notes,
        sureness=None if sureness is None else _checked(sureness, "f", count, 1),
        origin=Origin(method.name, SEED.check("seed", run.seed), run.given),
        is_saved=True,
    )


def _checked(array: NDArray[Any], kind: str, length: int, most: float) -> NDArray[Any]:
    if (
        array.dtype.kind != kind
        or array.shape != (length,)
        or not ((array >= 0) & (array <= most)).all()
    ):
        raise InputError("A run does not fit the network.")
    return array.astype(np.int32 if kind == "i" else np.float64)
