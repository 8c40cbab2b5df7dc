"""Numbers as people write them, with a decimal point or a decimal comma."""

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Floats, Longs
from clusterlib.files.rows import Rows

_EXPONENT = r"([eE][-+]?\d+)?"
WITH_POINT = rf"[-+]?((\d+|[1-9]\d{{0,2}}(,\d{{3}})+)(\.\d*)?|\.\d+){_EXPONENT}"
WITH_COMMA = rf"[-+]?((\d+|[1-9]\d{{0,2}}([. ]\d{{3}})+)(,\d*)?|,\d+){_EXPONENT}"


def is_number(cells: pd.Series) -> pd.Series:
    return cells.str.fullmatch(f"(?:{WITH_POINT}|{WITH_COMMA})")


def are_numbers(cells: pd.Series) -> bool:
    """Whether a column is one of numbers, allowing for gaps and the odd slip."""
    cells = cells[cells != ""]
    return len(cells) > 0 and is_number(cells).mean() >= 0.5


def parse(cells: pd.Series) -> Floats:
    """The values, in the convention that more of them fit. What does not fit is NaN."""
    cells = cells.str.replace("−", "-")
    cells = cells.where(cells.str.isascii(), "")  # Arrow cannot convert other scripts' digits
    fits = cells.str.fullmatch(WITH_POINT)
    if not fits.all() and (fits_comma := cells.str.fullmatch(WITH_COMMA)).sum() > fits.sum():
        fits, cells = fits_comma, cells.str.replace("[. ]", "", regex=True).str.replace(",", ".")
    plain = cells.str.replace(",", "").str.removeprefix("+").where(fits)
    return plain.astype("float64[pyarrow]").to_numpy("float64", copy=True, na_value=float("nan"))


def parse_weights(rows: Rows, cells: pd.Series) -> Floats:
    rows.refuse(cells == "", "the weight is missing from {}.")
    weights = parse(cells)
    rows.refuse(~(abs(weights) < float("inf")), "the weight {} is not a finite number.", cells)
    has_comma = cells.str.contains(",", regex=False)
    if has_comma.any() and all(cells.str.fullmatch(way).all() for way in (WITH_POINT, WITH_COMMA)):
        rows.refuse(
            has_comma,
            "the comma in the weight {} could mark decimals or thousands."
            " Write it with a decimal point, or with no separator.",
            cells,
        )
    return weights


def parse_positions(rows: Rows, cells: pd.Series, count: int, noun: str) -> Longs:
    """Numbers from 1 to `count`, as positions from 0."""
    positions = cells.where(cells.str.fullmatch("[0-9]{1,18}"), "0").astype("int64[pyarrow]")
    found = positions.to_numpy(np.int64) - 1
    is_outside = (found < 0) | (found >= count)
    rows.refuse(is_outside, f"expected a {noun} from 1 to {count:,}, but found {{}}.", cells)
    return found


def counts_in_first_row(rows: Rows, least: int, meaning: str) -> list[int]:
    first = rows[:1]
    are_counts = first.widths[0] >= least and first.filled[0].str.fullmatch("[0-9]{1,30}").all()
    first.refuse(np.array([not are_counts]), f"expected {meaning}, but found {{}}.")
    return [int(cell) for cell in rows.row(0)]


def numbered(count: int, first: int = 1) -> pd.Index:
    """Ids for nodes that have only their position."""
    return pd.Index(pd.array(np.arange(first, first + count), "int64[pyarrow]")).astype("str")
