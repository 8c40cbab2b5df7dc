"""Adding tables of nodes and of features to a listing, from files or DataFrames."""

import os
from dataclasses import replace
from typing import Any

import pandas as pd

from clusterlib.errors import InputError
from clusterlib.files import excel, formats, frames, node_tables, roles, text
from clusterlib.files.packing import File
from clusterlib.files.reading import GUESS, Reading
from clusterlib.files.rows import Rows
from clusterlib.listing import Listing


def with_tables(listing: Listing, nodes: Any, features: Any, reading: Reading) -> Listing:
    if nodes is None and features is None:
        return listing
    notes = list(listing.notes)
    ids = listing.ids if listing.nodes is None else listing.ids.union(listing.nodes.index)
    if nodes is not None:
        if isinstance(nodes, pd.DataFrame):
            table = node_tables.nodes_from_frame(nodes, ids)
        else:
            table = node_tables.read_nodes(_rows(nodes, "nodes", reading, notes), ids, notes)
        if listing.nodes is not None:
            table = _laid_over(table, listing.nodes)
        listing = replace(listing, nodes=table)
    if features is not None:
        rows = _rows(features, "features", reading, notes)
        listing = replace(listing, features=node_tables.read_features(rows, ids, notes))
    return replace(listing, notes=tuple(notes))


def _laid_over(table: pd.DataFrame, under: pd.DataFrame) -> pd.DataFrame:
    """Both tables, with the values of the first where both have one."""
    both = table.combine_first(under)
    return both.astype({name: "str" for name, kind in both.dtypes.items() if kind == "object"})


def _rows(table: Any, role: str, reading: Reading, notes: list[str]) -> Rows:
    """The rows of a table about nodes. The choices were made for the edges, so it is guessed."""
    if isinstance(table, pd.DataFrame):
        return frames.rows_of(table, f"The DataFrame of {role}")
    if not isinstance(table, File | str | os.PathLike):
        raise InputError(f"{role} must be a file or a DataFrame, not a {type(table).__name__}.")
    files = [table] if isinstance(table, File) else roles.opened([roles.existing(table)])
    kind = formats.format_of(files[0]) if len(files) == 1 else None
    if not isinstance(kind, formats.TableFormat):
        raise InputError(f"{table} is not one table of {role}.")
    file, own = files[0], GUESS
    if kind is formats.EXCEL:
        own = Reading(sheet=excel.sheets_by_role(excel.sheet_names(file)).get(role))
    elif kind is formats.TEXT:
        own = Reading(encoding=text.encoding_beside(file, reading.encoding))
    return kind.rows(file, own, notes, False)[0]
