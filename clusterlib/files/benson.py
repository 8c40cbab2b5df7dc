"""Benson's layout: `hyperedges-X.txt`, with files beside it in which line i is about node i."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import pandas as pd

from clusterlib.errors import InputError
from clusterlib.files.packing import File
from clusterlib.files.text import encoding_beside, read_text
from clusterlib.listing import Listing

EDGES = "hyperedges-"
COMPANIONS = ("node-labels-", "label-names-", "node-names-")


def companion_names(name: str) -> list[str]:
    """In lower case, and none unless it names a file of hyperedges in this layout."""
    name = name.lower().removesuffix(".gz")
    return [start + name[len(EDGES) :] for start in COMPANIONS if name.startswith(EDGES)]


def with_companions(
    listing: Listing, edges: File, files: Sequence[File], encoding: str | None
) -> Listing:
    beside = {file.name.lower(): file for file in files}
    labels, label_names, names = map(beside.get, companion_names(edges.name))
    columns = {}
    for column, file in (("label", labels), ("name", names)):
        if file:
            columns[column] = _by_line(file, encoding)
            _check_covers(file, columns[column], listing.ids.to_series(), edges, "node")
    if labels and label_names:
        meanings = _by_line(label_names, encoding)
        each = columns["label"].dropna().str.split(",").explode().str.strip()
        _check_covers(label_names, meanings, each, labels, "label")
        each = each.map(meanings)
        columns["label"] = each if each.index.is_unique else each.groupby(level=0).agg(", ".join)
    return replace(
        listing,
        nodes=pd.DataFrame(columns) if columns else None,
        known_groups="label" if labels else None,
        name=PurePath(edges.name[len(EDGES) :]).stem,
    )


def _by_line(file: File, encoding: str | None) -> pd.Series:
    content = read_text(file, encoding_beside(file, encoding))
    values = pd.Series(content.rstrip().split("\n"), dtype="str").str.strip()
    return values.where(values != "").set_axis((values.index + 1).astype("str"))


def _check_covers(file: File, lines: pd.Series, used: pd.Series, user: File, noun: str) -> None:
    if len(unknown := used[~used.isin(lines.index)]):
        raise InputError(
            f"{user.name} has the {noun} {unknown.iloc[0]!r}, but {file.name} has only lines 1 to"
            f" {len(lines):,}, one for each {noun}."
        )
