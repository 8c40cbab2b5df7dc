"""Writing a clustering as a table."""

import os
from pathlib import Path

import pandas as pd

from clusterlib.errors import InputError
from clusterlib.files.numbers import WITH_POINT


def labels_as_csv(labels: pd.Series, confidence: pd.Series | None = None) -> str:
    """Node, cluster and any confidence. An id that a spreadsheet would run gets an apostrophe."""
    ids = labels.index
    is_formula = ids.str.match(r"[-=+@\t\r]") & ~ids.str.fullmatch(WITH_POINT)
    table = pd.concat([labels, confidence], axis=1)
    safe = table.set_axis(ids.where(~is_formula, "'" + ids).rename("node"))
    return safe.to_csv(lineterminator="\n")


def write_whole(path: Path, text: str) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one intact."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        if path.exists() and not path.is_file():  # such as a pipe, which must not be swapped
            path.write_text(text, encoding="utf-8")
            return
        partial.write_text(text, encoding="utf-8")
        partial.replace(path.resolve())
    except OSError as error:
        if os.path.lexists(partial):
            partial.unlink()
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
