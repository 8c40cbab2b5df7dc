"""Benson's layout: `hyperedges-X.txt`, with files beside it in which line i is about node i."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from clusterlib.errors import InputError
from clusterlib.files.edge_tables import read_edges
from clusterlib.files.rows import read_text
from clusterlib.listing import Listing

EDGES = "hyperedges-"
COMPANIONS = ("node-labels-", "label-names-", "node-names-")


def read_benson(path: Path) -> Listing:
    listing = read_edges(path, "hyperedges")
    rest = path.name[len(EDGES) :]
    beside = {other.name.lower(): other for other in path.parent.iterdir()}
    labels, label_names, names = (beside.get(f"{start}{rest}".lower()) for start in COMPANIONS)
    columns = {}
    for column, file in (("label", labels), ("name", names)):
        if file:
            columns[column] = _by_line(file)
            _check_covers(file, columns[column], listing.ids.to_series(), path, "node")
    if labels and label_names:
        meanings = _by_line(label_names)
        each = columns["label"].dropna().str.split(",").explode().str.strip()
        _check_covers(label_names, meanings, each, labels, "label")
        each = each.map(meanings)
        columns["label"] = each if each.index.is_unique else each.groupby(level=0).agg(", ".join)
    return replace(
        listing,
        nodes=pd.DataFrame(columns) if columns else None,
        known_groups="label" if labels else None,
        name=Path(rest).stem,
    )


def _by_line(path: Path) -> pd.Series:
    values = pd.Series(read_text(path).rstrip().split("\n"), dtype="str").str.strip()
    return values.where(values != "").set_axis((values.index + 1).astype("str"))


def _check_covers(path: Path, lines: pd.Series, used: pd.Series, user: Path, noun: str) -> None:
    if len(unknown := used[~used.isin(lines.index)]):
        raise InputError(
            f"{user.name} has the {noun} {unknown.iloc[0]!r}, but {path.name} has only lines 1 to"
            f" {len(lines):,}, one for each {noun}."
        )
