"""A quick look at how files would be read, from the start of the one that holds the edges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from clusterlib.errors import InputError
from clusterlib.files import archive, excel, formats, roles, shapes, text
from clusterlib.files.packing import File
from clusterlib.files.reading import GUESS, MATRICES, Reading
from clusterlib.files.table import Table

SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_CHARACTERS = 8, 100, 200


@dataclass(frozen=True)
class Preview:
    """What was found, as far as the reading got.

    Attributes:
        file: The name of the file that holds the edges.
        headings: One for each column: what to choose it by. Empty unless it was split.
        rows: The first rows. If there are no headings, each is one line of the file.
        reading: The choices that were given, with the guesses filled in.
        choices: The fields of `reading` that apply to this file.
        sheets: The sheets of a workbook.
        is_whole: Whether all of the file was seen. If not, the rest may hold an error.
        error: Why it cannot be read with these choices.
    """

    file: str = ""
    format: str = ""
    is_table: bool = False
    headings: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    reading: Reading = GUESS
    choices: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    is_whole: bool = False
    error: str | None = None


def preview(paths: Sequence[Path], reading: Reading = GUESS) -> Preview:
    """Never raises `InputError`: the message is in the result, beside what could be shown."""
    found = Preview(reading=replace(reading, weights=reading.weights or "keep"))
    try:
        for step in _steps(paths, found):
            found = step
    except InputError as error:
        return replace(found, error=str(error))
    return found


def _steps(paths: Sequence[Path], found: Preview) -> Iterator[Preview]:
    """Ever fuller previews, so that a failure leaves the last one standing."""
    if len(paths) == 1 and paths[0].suffix.lower() == archive.SUFFIX:
        yield replace(found, file=paths[0].name, format="Workspace")
        return
    files = roles.opened(paths)
    file = roles.assign_roles(files)["edges"]
    kind = formats.format_of(file)
    found = replace(found, file=file.name, format=kind.name, choices=_ordered(*kind.choices))
    if "encoding" in kind.choices:
        found = replace(found, rows=_first_lines(file, found.reading.encoding))
    if isinstance(kind, formats.TableFormat):
        yield from _table_steps(file, kind, found, is_alone=len(files) == 1)
        return
    yield found
    if file.is_small:
        directed = kind.read(file, found.reading).directed
        yield replace(found, reading=_with_direction(found.reading, directed), is_whole=True)


def _table_steps(
    file: File, kind: formats.TableFormat, found: Preview, is_alone: bool
) -> Iterator[Preview]:
    yield (found := replace(found, is_table=True, choices=_ordered("shape", *kind.choices)))
    if kind is formats.EXCEL:
        yield (found := replace(found, sheets=tuple(excel.sheet_names(file))))
    table = shapes.headed(*kind.rows(file, found.reading, [], True), [])
    found = _showing(found, table)
    yield replace(found, choices=_ordered(*found.choices, *shapes.READERS["pairs"].choices))
    table = shapes.settled(table, is_alone)
    assert table.reading.shape
    choices = _ordered(*found.choices, *shapes.READERS[table.reading.shape].choices)
    yield (found := replace(found, reading=table.reading, choices=choices))
    if table.rows.is_whole or table.reading.shape not in MATRICES:
        directed = shapes.read_table(table).directed
        yield replace(found, reading=_with_direction(table.reading, directed))


def _ordered(*choices: str) -> tuple[str, ...]:
    return tuple(name for name in Reading.controls() if name in (*choices, "weights"))


def _with_direction(reading: Reading, directed: bool) -> Reading:
    return replace(reading, directed=directed) if reading.directed is None else reading


def _showing(found: Preview, table: Table) -> Preview:
    top = [table.rows.row(index) for index in range(min(SHOWN_ROWS, len(table.rows)))]
    width = min(max(map(len, [table.header, *top])), SHOWN_COLUMNS)
    rows = tuple(
        tuple(cell[:SHOWN_CHARACTERS] for cell in [*row, *[""] * width][:width]) for row in top
    )
    headings = tuple(map(table.name, range(width)))
    is_whole = table.rows.is_whole
    return replace(found, headings=headings, rows=rows, reading=table.reading, is_whole=is_whole)


def _first_lines(file: File, encoding: str | None) -> tuple[tuple[str], ...]:
    data = text.whole_lines(file)
    try:
        content = text.decode(file.name, data, encoding)[0]
    except InputError:  # the reading says why
        content = data.decode(errors="replace")
    return tuple((line[:SHOWN_CHARACTERS],) for line in content.splitlines()[:SHOWN_ROWS])
