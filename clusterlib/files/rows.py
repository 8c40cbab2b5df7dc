"""A text file as rows of cells, each row knowing its line. Every cell stays text."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Self

import charset_normalizer
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from clusterlib.engine.kernel import Flags, Longs
from clusterlib.errors import InputError
from clusterlib.network import counted

MAX_FILE_BYTES = 1_000_000_000
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
SNIFFED_LINES = 60

# A name may start with #, so below the leading block only "# " starts a comment.
LEADING_COMMENTS = re.compile(r'(?:[ \t]*(?:"?[#%].*|sep=.|[,;\t|]*)\n)*')
LATER_COMMENT = re.compile(r"\n# .*")
# NetworkX's write_edgelist ends each line with a dictionary.
ATTRIBUTE_DICTIONARY = re.compile(r"\{(?:.*'weight': (?:np\.\w+\()?([^,})]+))?.*\}$", re.MULTILINE)


def read_text(path: Path, most_bytes: int = -1) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path.name} is over the limit of {MAX_FILE_BYTES // 10**9} GB.")
        with path.open("rb") as file:
            data = file.read(most_bytes)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{path.name} is not text in UTF-8, UTF-16 or Windows-1252.")
    # Names that look the same should be the same.
    text = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True)
class Rows:
    """Row `r` is `cells[starts[r]:starts[r] + lengths[r]]`, and stands on line `lines[r]`.

    `widths` counts a row's cells up to the last one that is not empty.
    """

    file: str
    separator: str
    cells: pd.Series
    starts: Longs
    lengths: Longs
    widths: Longs
    lines: Longs

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, chosen: slice | Flags) -> Self:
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
        places = np.where(index < self.widths, self.starts + index, -1)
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
            value = self.separator.join(self.row(row)) if values is None else values.iloc[row]
            shown = repr(value if len(value) <= 60 else value[:60] + "…")
            raise InputError(f"{self.file}, line {self.lines[row]}: {cause.replace('{}', shown)}")


def read_rows(path: Path, notes: list[str], most_bytes: int = -1) -> Rows:
    """Split a file into rows, leaving out comments, empty rows and an empty left margin."""
    text = read_text(path, most_bytes) + "\n"
    comments = LEADING_COMMENTS.match(text)
    assert comments  # the pattern matches the empty string
    if n_comments := len(re.findall("(?m)^[ \t]*[#%]", comments.group())):
        notes.append(f"Left out {counted(n_comments, 'comment line')} at the top of {path.name}.")
    text = LATER_COMMENT.sub("\n", "\n" * comments.group().count("\n") + text[comments.end() :])
    if re.match(r"\s*\S+ \S+ \{.*\}\n", text):
        text = ATTRIBUTE_DICTIONARY.sub(r"\1", text)
    separator = _separator(text)
    rows, lines = _split(text, separator, path.name)
    cells = pd.Series(pc.utf8_trim_whitespace(rows.flatten()), dtype="str")
    offsets = rows.offsets.to_numpy().astype(np.int64)
    lengths = np.diff(offsets)

    filled = np.flatnonzero(cells != "")
    if not len(filled):
        raise InputError(f"{path.name} is empty.")
    row = np.repeat(np.arange(len(lengths)), lengths)[filled]
    column = filled - offsets[row]
    widths = np.zeros(len(lengths), np.int64)
    np.maximum.at(widths, row, column + 1)
    margin = column.min()
    found = Rows(
        path.name, separator, cells, offsets[:-1] + margin, lengths - margin, widths - margin, lines
    )
    return found[widths > 0]


def _separator(text: str) -> str:
    lines = (match.group()[:400] for match in re.finditer(r"\S.*", text))
    top = list(islice(lines, SNIFFED_LINES))
    sample = "\n".join(line.rstrip(" ") for line in top[len(top) // 3 :])  # past any title
    # Names hold spaces far more often than they hold any of the others.
    candidates = [mark for mark in ",;\t|" if 2 * sample.count(mark) > sample.count("\n")]
    if " " in sample and set(candidates) <= {","} and re.search(r" \d+,\d+$", sample):
        candidates.append(" ")  # a weight with a decimal comma
    if len(candidates) < 2:
        return next(iter(candidates), " ")
    import clevercsv  # slow to import

    dialect = clevercsv.Sniffer().sniff(sample, delimiters=candidates)
    return (dialect and dialect.delimiter) or candidates[0]


def _split(text: str, separator: str, file: str) -> tuple[pa.Array, Longs]:
    """Each row as a list of cells, and the line on which it starts."""
    if '"' not in text:  # then a row is a line, and Arrow splits ten times as fast
        lines = pc.split_pattern(pa.array([text], pa.large_string()), "\n").flatten()
        if separator == " ":
            rows = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
        else:
            rows = pc.split_pattern(lines, separator)
        return rows, np.arange(1, len(rows) + 1)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    parsed, starts = [], [1]
    try:
        for row in reader:
            parsed.append(row)
            starts.append(reader.line_num + 1)
    except csv.Error:
        raise InputError(
            f'{file}, line {starts[-1]}: a value that opens with " does not close with it.'
        ) from None
    return pa.array(parsed, pa.list_(pa.large_string())), np.array(starts[:-1])
