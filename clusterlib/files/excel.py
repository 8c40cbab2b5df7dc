"""Excel workbooks. A formula counts as the value that was saved with it."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa

from clusterlib.engine.kernel import Longs
from clusterlib.errors import InputError
from clusterlib.files import limits, packing, progress
from clusterlib.files.frames import cell_text
from clusterlib.files.packing import File
from clusterlib.files.reading import Reading
from clusterlib.files.rows import CELL_LISTS, Rows, gather

KIND = "an Excel workbook"
MAX_ROWS, MAX_COLUMNS = 1 << 20, 1 << 14  # of a sheet
BATCH_ROWS = 1000
SHEETS = {
    "edges": re.compile(r"(?<![a-z])(?:hyper)?(?:edge|link|ties|arcs)"),
    "features": re.compile("feature"),
    "nodes": re.compile("node|vertex|vertices|attribute"),
}

# openpyxl warns of styles and extensions that it skips, none of which hold values.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def sheet_names(file: File) -> list[str]:
    with _workbook(file) as book:
        return [sheet.title for sheet in book.worksheets]


def sheets_by_role(names: list[str]) -> dict[str, str]:
    """The first sheet that is named for edges, for nodes and for features."""
    return {role: name for name in reversed(names) if (role := _role(name))}


def _role(name: str) -> str | None:
    return next((role for role, word in SHEETS.items() if word.search(name.lower())), None)


def read_rows(file: File, reading: Reading, notes: list[str], peek: bool) -> tuple[Rows, Reading]:
    with _workbook(file) as book:
        sheet = _sheet(book.worksheets, reading.sheet, file.name)
        if len(book.worksheets) > 1:
            notes.append(f"Read the sheet {sheet.title!r} of {file.name}.")
        batches = list(islice(_batches(sheet, file.name), 2 if peek else None))
    rows = gather(file.name, "", batches)
    is_whole = not peek or sum(len(lines) for _, lines in batches) < 2 * BATCH_ROWS
    return replace(rows, is_whole=is_whole), replace(reading, sheet=sheet.title)


@contextmanager
def _workbook(file: File) -> Iterator[Any]:
    import openpyxl  # slow to import

    packing.members(file, KIND)  # checks the limits
    with file.seekable() as stream:
        with limits.refusing_damage(file.name, KIND):
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        with closing(book):
            yield book


def _sheet(sheets: list[Any], name: str | None, file: str) -> Any:
    by_name = {sheet.title: sheet for sheet in sheets}
    if name is None:
        with limits.refusing_damage(file, KIND):
            filled = [title for title, sheet in by_name.items() if _has_values(sheet)]
        if not filled:
            raise InputError(f"{file} is empty.")
        name = sheets_by_role(filled).get("edges") or min(filled, key=lambda it: bool(_role(it)))
    if name in by_name:
        return by_name[name]
    if name in map(str, range(1, len(sheets) + 1)):
        return sheets[int(name) - 1]
    raise InputError(f"{file} has no sheet {name!r}. It has: {', '.join(by_name)}.")


def _values(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # many writers state them wrongly
    return islice(sheet.iter_rows(values_only=True), MAX_ROWS)


def _has_values(sheet: Any) -> bool:
    return any(value is not None for row in _values(sheet) for value in row)


def _batches(sheet: Any, file: str) -> Iterator[tuple[pa.Array, Longs]]:
    values, done, n_cells = _values(sheet), 0, 0
    while True:
        with limits.refusing_damage(file, KIND):
            batch = [list(map(cell_text, row)) for row in islice(values, BATCH_ROWS)]
        if not batch:
            return
        n_cells += sum(map(len, batch))
        limits.check(file, n_cells, limits.MAX_CELLS, "cells")
        yield pa.array(batch, CELL_LISTS), np.arange(len(batch)) + done + 1
        done += len(batch)
        progress.advance(done / (done + 100 * BATCH_ROWS))  # the total is not known
