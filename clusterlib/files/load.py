"""From whatever the person has to a `Network`."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any, TypeAlias

import pandas as pd

from clusterlib.files import (
    archive,
    benson,
    downloads,
    excel,
    formats,
    node_tables,
    objects,
    progress,
    roles,
    shapes,
)
from clusterlib.files.attaching import with_tables
from clusterlib.files.packing import File
from clusterlib.files.reading import GUESS, Reading
from clusterlib.files.samples import SAMPLES
from clusterlib.listing import Listing, assemble, reweigh
from clusterlib.network import Network
from clusterlib.recipe import Recipe

NodeTable: TypeAlias = str | os.PathLike[str] | pd.DataFrame


def load(
    source: Any,
    /,
    nodes: NodeTable | None = None,
    features: NodeTable | None = None,
    **choices: Any,
) -> Network:
    """Read a graph or a hypergraph. Its `report` says what was guessed, merged or left out.

    Args:
        source: A file, a folder, the name of a sample or a download, a DataFrame of edges, a
            SciPy sparse matrix, a list of member lists, or a NetworkX, igraph or XGI object.
        nodes: A file or DataFrame of node attributes.
        features: A file or DataFrame with the columns node and feature.
        choices: Any of the fields of `Reading`: shape, separator, header, encoding, sheet, source,
            target, weight, directed and weights. What is left out is guessed.

    >>> load("karate").n_edges
    78
    """
    reading = Reading.of("load", choices)
    tables = {"nodes": nodes, "features": features}
    network = _load(source, reading, tables)
    if network is source:
        return network
    if isinstance(source, Network) and source.recipe and nodes is None and features is None:
        return replace(network, recipe=source.recipe.then("load", **reading.changed()))
    return replace(network, recipe=_recipe(source, tables, reading))


def _recipe(source: Any, tables: dict[str, Any], reading: Reading) -> Recipe | None:
    given = {role: table for role, table in tables.items() if table is not None}
    if not all(isinstance(each, str | os.PathLike) for each in (source, *given.values())):
        return None
    paths = {role: os.fspath(table) for role, table in given.items()}
    return Recipe.of("load", os.fspath(source), **paths, **reading.changed())


def _load(source: Any, reading: Reading, tables: dict[str, Any]) -> Network:
    if isinstance(source, str) and source in SAMPLES and not Path(source).is_file():
        found = _load(SAMPLES[source].source(), reading, tables)
        return replace(found, name=SAMPLES[source].title)
    if isinstance(source, str) and source in downloads.DOWNLOADS and not Path(source).exists():
        with progress.stage(0, 0.5):
            paths = downloads.fetch(source)
        with progress.stage(0.5, 1):
            return replace(_read(paths, reading, tables), name=downloads.DOWNLOADS[source].title)
    if not isinstance(source, str | os.PathLike):
        return _finish(source, reading, tables)
    path = roles.existing(source, [*SAMPLES, *downloads.DOWNLOADS])
    return _read([path], reading, tables)


def read_files(
    paths: Sequence[Path], reading: Reading = GUESS, tells_folder: bool = True
) -> Network:
    """Read files that belong together, telling their roles from their names and headers."""
    network, by_role = _read(paths, reading, {}), {"edges": paths[0]}
    if len(paths) > 1:
        named = {path.name.removesuffix(".gz"): path for path in paths}
        found = roles.assign_roles(roles.opened(paths))
        by_role |= {role: named[file.name] for role, file in found.items() if file.name in named}
    told = {role: path if tells_folder else path.name for role, path in by_role.items()}
    return replace(network, recipe=_recipe(told.pop("edges"), told, reading))


def _read(paths: Sequence[Path], reading: Reading, given: dict[str, Any]) -> Network:
    if len(paths) == 1 and paths[0].suffix.lower() == archive.SUFFIX:
        return _finish(archive.read_archive(paths[0])[0], reading, given)
    with progress.stage(0, 0):
        files = roles.opened(paths)
        tables: dict[str, Any] = roles.assign_roles(files)
    edges = tables.pop("edges")
    with progress.stage(0, 0.8):
        listing, sheet = _read_edges(edges, reading, is_alone=len(files) == 1)
    name = paths[0].resolve().name if paths[0].is_dir() else PurePath(edges.name).stem
    listing = replace(listing, name=name.removesuffix(".hif"))
    if benson.companion_names(edges.name):
        with progress.stage(0.8, 0.8):
            listing = benson.with_companions(listing, edges, files, reading.encoding)
    if sheet:
        with progress.stage(0.8, 0.8):
            others = excel.sheets_by_role(excel.sheet_names(edges))
        tables = {role: edges for role, name in others.items() if name != sheet} | tables
    tables |= {role: table for role, table in given.items() if table is not None}
    return _finish(listing, reading, tables)


def _read_edges(file: File, reading: Reading, is_alone: bool) -> tuple[Listing, str | None]:
    """The listing, and the sheet that held it if it came from a workbook."""
    if isinstance(kind := formats.format_of(file), formats.NetworkFormat):
        return kind.read(file, reading), None
    notes: list[str] = []
    with progress.stage(0, 0.5):
        rows, reading = kind.rows(file, reading, notes, False)
    table = shapes.headed(rows, reading, notes)
    progress.advance(0.55)
    table = shapes.settled(table, is_alone)
    with progress.stage(0.6, 1):
        return shapes.read_table(table), reading.sheet if kind is formats.EXCEL else None


def _finish(source: Any, reading: Reading, tables: dict[str, Any]) -> Network:
    nodes, features = tables.get("nodes"), tables.get("features")
    if isinstance(source, Network) and all(
        it is None for it in (nodes, features, reading.directed)
    ):
        return reweigh(source, reading.weights or "keep")
    with progress.stage(0.8, 0.85):
        listing = with_tables(objects.from_object(source, reading), nodes, features, reading)
    if reading.directed is not None:
        listing = replace(listing, directed=reading.directed)
    if not listing.known_groups and (column := node_tables.guess_known_groups(listing.nodes)):
        note = f"Took the node attribute {column!r} as the known groups."
        listing = replace(listing, known_groups=column, notes=(*listing.notes, note))
    progress.advance(0.85)
    network = reweigh(assemble(listing), reading.weights or "keep")
    progress.advance(1)
    return network
