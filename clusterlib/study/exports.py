"""Everything that a study can be written as, by the ending of the file's name."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Floats
from clusterlib.errors import InputError
from clusterlib.files.load import load
from clusterlib.files.spreadsheets import table_bytes
from clusterlib.files.writing import WRITERS, network_bytes, write_whole
from clusterlib.methods.method import Step
from clusterlib.parameters import Choice, Number
from clusterlib.render.looks import Sheet
from clusterlib.render.palette import DARK, LIGHT
from clusterlib.study.analyses import ANALYSES, Findings
from clusterlib.study.figures import animation, figure
from clusterlib.study.retelling import methods_note, script
from clusterlib.study.saved import MOST_PLACES, workspace_bytes
from clusterlib.study.settings import CHOICES
from clusterlib.study.study import Study, placed
from clusterlib.study.tables import named_clusters, node_table
from clusterlib.study.work import Work, outcome

FIGURES = (".png", ".svg", ".pdf")
TABLE = Choice("Table", "Which table a CSV file holds.", ("nodes", "clusters"))
PLACE = Number("", "", 0, MOST_PLACES, whole=True)
TABLES: dict[str, Callable[[Study], pd.DataFrame]] = {
    "nodes": node_table,
    "clusters": named_clusters,
}
AT_ONCE: dict[str, Callable[[Study], bytes]] = {
    ".xlsx": lambda study: table_bytes(
        {name: each(study) for name, each in TABLES.items()}, ".xlsx"
    ),
    ".py": lambda study: script(study).encode(),
    ".txt": lambda study: methods_note(study).encode(),
    ".clusterlib": workspace_bytes,
}
ENDINGS = (*FIGURES, ".gif", ".csv", *WRITERS, *AT_ONCE)


def ending_of(name: str) -> str:
    if ending := next(filter(name.lower().endswith, ENDINGS), None):
        return ending
    raise InputError(f"The name {name} must end in one of {', '.join(ENDINGS)}.")


def written(study: Study, ending: str, sheet: Sheet, table: str = "nodes") -> Work[bytes]:
    yield "Gathering what goes in."
    if ending in FIGURES:
        return (yield from figure(study, sheet, ending[1:]))
    if ending == ".gif":
        return (yield from animation(study, sheet))
    if ending == ".csv":
        return table_bytes({table: TABLES[TABLE.check("table", table)](study)}, ending)
    if ending in WRITERS:
        return network_bytes(replace(study.network, nodes=node_table(study)), ending)
    return AT_ONCE[ending](study)


def export(
    result: Step | Study, path: str | os.PathLike[str], table: str = "nodes", **options: Any
) -> None:
    """Write a result, or an opened workspace, as whatever the end of `path` asks for.

    `options` are the fields of `Sheet` and `Appearance`, and the arguments of `styled`.
    """
    write_whole(Path(path).expanduser(), outcome(exporting(result, str(path), table, **options)))


def exporting(result: Step | Study, name: str, table: str = "nodes", **options: Any) -> Work[bytes]:
    ending = ending_of(name)
    sheet = Sheet(**{name: options.pop(name, None) for name in Sheet.controls()})
    study = styled(Study.of(result), **options)
    if ending in FIGURES and (analysis := ANALYSES.get(study.settings.view)):
        found: dict[str, Any] = {}
        for doing, news in analysis.run(study.finished, study.settings):
            found |= news
            yield doing
        study = replace(study, findings=Findings(**found))
    return (yield from written(study, ending, sheet, table))


def styled(
    study: Study,
    *,
    positions: pd.DataFrame | str | os.PathLike[str] | None = None,
    names: Mapping[int, str] | None = None,
    colours: Sequence[int] | None = None,
    spotlight: int | None = None,
    screen: tuple[int, int] | None = None,
    camera: tuple[float, float, float] | None = None,
    dark: bool = False,
    hidden_sizes: Sequence[int] = (),
    **more: Any,
) -> Study:
    """The study as it should look.

    Args:
        positions: The columns x and y by node id, or a file that has them.
        colours: The place in the palette of each of the first clusters.
        screen: The size in pixels at which the `camera` (x, y, pixels to a unit) holds.
        more: `colour_by`, `known_groups`, those of `CHOICES`, and the fields of `Appearance`.
    """
    more = {name: value for name, value in more.items() if value is not None}
    cluster = Number("", "", 0, study.result.n_clusters - 1 if study.result else 0, whole=True)
    for number, name in (names or {}).items():
        study = replace(
            study, settings=study.naming(cluster.check("A named cluster", number), str(name))
        )
    if colours is not None:
        colours = [PLACE.check("A colour", each) for each in colours]
        places = study.subject.places + max(colours, default=0) + 1
        places[: len(colours)] = colours[: len(places)]
        study = replace(study, identities=places)
    chosen = {
        name: more.pop(name) for name in (*CHOICES, "colour_by", "known_groups") if name in more
    }
    settings = replace(study.settings, appearance={**study.settings.appearance, **more}, **chosen)
    settings = replace(settings, hidden_sizes=settings.hidden_sizes | frozenset(hidden_sizes))
    settings.check(study.network)
    if spotlight is not None:
        settings = settings.picking(
            spotlight=int(study.subject.places[cluster.check("spotlight", spotlight)])
        )
    width, height = screen or study.window[:2]
    window = study.window._replace(width=width, height=height, theme=DARK if dark else LIGHT)
    moment = (
        study.moment
        if positions is None
        else placed(study.network, _coordinates(study, positions), "", False)
    )
    return replace(
        study,
        settings=settings,
        window=window._replace(camera=camera or window.camera),
        moment=moment,
    )


def _coordinates(study: Study, positions: pd.DataFrame | str | os.PathLike[str]) -> Floats:
    bare = replace(study.network, nodes=study.network.nodes[[]], known_groups=None)
    table = load(bare, nodes=positions).nodes.reindex(bare.nodes.index)
    return (
        table.reindex(columns=["x", "y"])
        .apply(pd.to_numeric, errors="coerce")
        .to_numpy(float, na_value=np.nan)
    )
