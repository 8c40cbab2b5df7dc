"""A table whose header is told from its rows, with the choices that are settled so far."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from clusterlib.engine.kernel import Floats
from clusterlib.errors import InputError
from clusterlib.files import headers, numbers
from clusterlib.files.reading import NO_WEIGHT, Reading
from clusterlib.files.rows import Rows
from clusterlib.listing import on_lines
from clusterlib.network import counted


@dataclass(frozen=True)
class Table:
    """`header` is empty if there is none. `notes` grows as the table is read."""

    rows: Rows
    header: list[str]
    reading: Reading
    notes: list[str]

    @cached_property
    def width(self) -> int:
        return len(self.header) or max(2, int(np.median(self.rows.widths)))

    def column(self, choice: str | None) -> int | None:
        """The position of the column with that number or heading."""
        if choice is None or choice == NO_WEIGHT:
            return None
        width = len(self.header) or int(self.rows.lengths.max(initial=2))
        if choice.isdecimal() and 1 <= int(choice[:18]) <= width:
            return int(choice) - 1
        if choice in self.header:
            return self.header.index(choice)
        if choice.casefold() in (folded := [name.casefold() for name in self.header]):
            return folded.index(choice.casefold())
        known = ", ".join(self.header[:20]) or f"1 to {width}"
        raise InputError(f"{self.rows.file} has no column {choice!r}. It has: {known}.")

    def chosen(self, choice: str | None) -> int:
        """Like `column`, for one that the shape cannot do without."""
        if (column := self.column(choice)) is None:
            raise InputError(f"Choose the columns of {self.rows.file} that hold the nodes.")
        return column

    def title(self, column: int) -> str:
        heading = "".join(self.header[column : column + 1])
        return f"the column {heading!r}" if heading else f"column {column + 1}"

    def choosing(self, **columns: int | None) -> Self:
        """With these columns for the choices that are still open."""
        found: dict[str, Any] = {
            choice: self.name(column)
            for choice, column in columns.items()
            if getattr(self.reading, choice) is None
        }
        return replace(self, reading=replace(self.reading, **found))

    def name(self, column: int | None) -> str:
        """What to choose a column by: its heading if that is clear, or else its number."""
        if column is None:
            return NO_WEIGHT
        heading = "".join(self.header[column : column + 1])
        is_clear = heading and not heading.isdecimal() and self.column(heading) == column
        return heading if is_clear else str(column + 1)

    def named_weight(self, *taken: int) -> int | None:
        others = ["" if index in taken else name for index, name in enumerate(self.header)]
        named = headers.find(others, headers.PLAINLY_WEIGHT)
        return headers.find(others, headers.WEIGHT) if named is None else named

    def weights(self, rows: Rows) -> Floats | None:
        if (column := self.column(self.reading.weight)) is None:
            return None
        self.notes.append(f"Took the weights from {self.title(column)}.")
        return numbers.parse_weights(rows, rows.column(column))

    def body(self, key: int) -> Rows:
        """The rows, checked against the header. Files joined end to end repeat theirs."""
        rows = self.rows
        rows.refuse(
            rows.widths > self.width, f"expected {self.width} values, but found more in {{}}."
        )
        if key >= len(self.header) or not self.header[key]:
            return rows
        alike = np.flatnonzero(rows.column(key) == self.header[key])
        again = [row for row in alike if rows.row(int(row)) == self.header]
        if not again:
            return rows
        where = on_lines(rows.lines[again])
        self.notes.append(f"Left out {counted(len(again), 'repeated header')}{where}.")
        return rows[~np.isin(np.arange(len(rows)), again)]
