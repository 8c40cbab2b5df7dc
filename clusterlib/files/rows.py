"""A table as rows of cells, each row knowing its line. Every cell stays text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from clusterlib.engine.edges import offsets_of
from clusterlib.engine.kernel import Flags, Longs
from clusterlib.errors import InputError
from clusterlib.files import limits, progress

CELL_LISTS = pa.large_list(pa.large_string())


@dataclass(frozen=True)
class Rows:
    """Row `r` is `cells[starts[r]:starts[r] + lengths[r]]`, and stands on line `lines[r]`.

    `widths` counts a row's cells up to the last one that is not empty. `is_whole` is False for a
    peek that stops short of the end. `has_header` is set by sources that know their column names.
    """

    file: str
    separator: str
    cells: pd.Series
    starts: Longs
    lengths: Longs
    widths: Longs
    lines: Longs
    is_whole: bool = True
    has_header: bool | None = None

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, chosen: slice | Flags | Longs) -> Self:
        return replace(
            self,
            starts=self.starts[chosen],
            lengths=self.lengths[chosen],
            widths=self.widths[chosen],
            lines=self.lines[chosen],
        )

    def row(self, index: int) -> list[str]:
        start = self.starts[index]
        return self.cells.iloc[start : start + self.widths[index]].tolist()

    def column(self, index: int) -> pd.Series:
        """One cell from each row. A row that is too short gives an empty one."""
        return self._at(np.where(index < self.widths, self.starts + index, -1))

    def grid(self, width: int) -> pd.Series:
        """The first `width` cells of every row, row after row."""
        limits.check(self.file, len(self) * width, limits.MAX_CELLS, "cells")
        columns = np.arange(width)
        places = np.where(columns < self.widths[:, None], self.starts[:, None] + columns, -1)
        return self._at(places.ravel())

    def _at(self, places: Longs) -> pd.Series:
        return pd.Series(self.cells.array.take(places, allow_fill=True, fill_value=""))

    @cached_property
    def filled(self) -> tuple[pd.Series, Longs]:
        """The cells that are not empty, row after row, and how many each row has."""
        row = np.repeat(np.arange(len(self)), self.widths)
        before = np.cumsum(self.widths) - self.widths
        cells = self.cells.take(np.arange(len(row)) + (self.starts - before)[row])
        is_filled = (cells != "").to_numpy()
        return cells[is_filled], np.bincount(row[is_filled], minlength=len(self))

    def refuse(
        self, faulty: Flags | pd.Series, cause: str, values: pd.Series | None = None
    ) -> None:
        """Raise for the first faulty row, if any. `{}` in the cause shows its value."""
        if faulty.any():
            row = int(np.argmax(faulty))
            value = (
                (self.separator or ",").join(self.row(row)) if values is None else values.iloc[row]
            )
            shown = repr(value if len(value) <= 60 else value[:60] + "…")
            raise InputError(f"{self.file}, line {self.lines[row]}: {cause.replace('{}', shown)}")


def gather(file: str, separator: str, batches: Iterable[tuple[pa.Array, Longs]]) -> Rows:
    """From batches of cell lists and their lines. Empty rows and an empty left margin go."""
    cells, shapes, count = [], [], 0
    for rows, lines in batches:
        cells.append(pc.utf8_trim_whitespace(rows.flatten()).cast(pa.large_string()))
        count += len(cells[-1])
        limits.check(file, count, limits.MAX_CELLS, "cells")
        shapes.append((*_extents(cells[-1], rows.offsets.to_numpy().astype(np.int64)), lines))
    if not any(widths.any() for _, _, widths, _ in shapes):
        raise InputError(f"{file} is empty.")
    lengths, margins, widths, lines = map(np.concatenate, zip(*shapes, strict=True))
    progress.advance(1)
    margin = margins[widths > 0].min()
    joined = pd.Series(pa.concat_arrays(cells), dtype="str")
    starts = offsets_of(lengths)[:-1] + margin
    found = Rows(file, separator, joined, starts, lengths - margin, widths - margin, lines)
    progress.advance(1)
    return found[widths > 0]


def _extents(cells: pa.Array, offsets: Longs) -> tuple[Longs, Longs, Longs]:
    """Of each row: its length, its first filled column, and the one after its last."""
    lengths = np.diff(offsets)
    filled = np.flatnonzero(pc.binary_length(cells).to_numpy())
    row = np.repeat(np.arange(len(lengths)), lengths)[filled]
    column = filled - offsets[row]
    margins, widths = lengths.copy(), np.zeros(len(lengths), np.int64)
    np.minimum.at(margins, row, column)
    np.maximum.at(widths, row, column + 1)
    return lengths, margins, widths
