"""Writing tables as CSV and Excel, so that no text in them is taken for a formula."""

import csv
import io
from collections.abc import Mapping
from typing import Any

import pandas as pd
from pandas.api import types

from clusterlib.errors import InputError
from clusterlib.files import excel, markup
from clusterlib.files.numbers import WITH_POINT

SUFFIXES = (".csv", ".xlsx")
MAX_CELL_CHARACTERS = 32_767


def table_bytes(frames: Mapping[str, pd.DataFrame], suffix: str) -> bytes:
    """One table as CSV, or a sheet for each. An index is written unless it only numbers rows."""
    tables = {title: _flat(frame) for title, frame in frames.items()}
    if suffix.lower() == ".xlsx":
        return _workbook(tables)
    if suffix.lower() != ".csv":
        raise InputError(f"A table is saved as {' or '.join(SUFFIXES)}, not {suffix!r}.")
    if len(tables) != 1:
        raise InputError(f"A CSV file holds one table, not {len(tables)}. Save them as .xlsx.")
    return _csv(*tables.values())


def _flat(frame: pd.DataFrame) -> list[tuple[str, pd.Series]]:
    """Headings with their columns, each of numbers or of text."""
    if any(frame.index.names) or not isinstance(frame.index, pd.RangeIndex):
        frame = frame.reset_index(allow_duplicates=True)
    return [
        (str(name), values if types.is_numeric_dtype(values) else values.astype("str"))
        for name, values in frame.reset_index(drop=True).items()
    ]


def _texts(columns: list[tuple[str, pd.Series]]) -> pd.Series:
    headings = pd.Series([name for name, _ in columns], dtype="str")
    return pd.concat([headings, *(values for _, values in columns if values.dtype == "str")])


def _csv(columns: list[tuple[str, pd.Series]]) -> bytes:
    table = pd.DataFrame({index: _defused(values) for index, (_, values) in enumerate(columns)})
    table.columns = _defused(pd.Series([name for name, _ in columns], dtype="str"))
    # Python leaves a carriage return unquoted, and a spreadsheet would start a row there.
    has_return = _texts(columns).str.contains("\r").any()
    quoting = csv.QUOTE_NONNUMERIC if has_return else csv.QUOTE_MINIMAL
    return table.to_csv(index=False, lineterminator="\n", quoting=quoting).encode()


def _defused(values: pd.Series) -> pd.Series:
    """Text that a spreadsheet would run gets an apostrophe."""
    if values.dtype != "str":
        return values
    is_formula = values.str.match(r" *[-=+@\t\r]") & ~values.str.fullmatch(WITH_POINT)
    return values.mask(is_formula, "'" + values)


def _workbook(tables: dict[str, list[tuple[str, pd.Series]]]) -> bytes:
    import openpyxl  # slow to import

    for title, columns in tables.items():
        _check_fits(title, columns)
    book, stream = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, columns in tables.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for row in zip(*([name, *values.tolist()] for name, values in columns), strict=True):
            sheet.append([_cell(sheet, value) for value in row])
    book.save(stream)
    return stream.getvalue()


def _check_fits(title: str, columns: list[tuple[str, pd.Series]]) -> None:
    texts = _texts(columns)
    markup.refuse_control_characters(texts, "Excel")
    for amount, limit, what in (
        (max((len(values) for _, values in columns), default=0), excel.MAX_ROWS - 1, "rows"),
        (len(columns), excel.MAX_COLUMNS, "columns"),
        (texts.str.len().max(), MAX_CELL_CHARACTERS, "characters in a cell"),
    ):
        if amount > limit:
            raise InputError(
                f"Excel holds {limit:,} {what}, and the table {title!r} has {int(amount):,}."
                " Save it as CSV."
            )


def _cell(sheet: Any, value: Any) -> Any:
    if pd.isna(value):
        return None
    is_too_long = isinstance(value, int) and abs(value) >= 10**15  # Excel keeps 15 digits
    if is_too_long or value in (float("inf"), float("-inf")):
        return str(value)
    if not (isinstance(value, str) and value.startswith(("=", "#"))):
        return value
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, value)
    cell.data_type = "s"  # rather than a formula or an error
    return cell
