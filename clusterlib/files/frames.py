"""Values that have types, from DataFrames, Parquet or Excel, as the text that a CSV would hold."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api import types

from clusterlib.engine.kernel import Longs
from clusterlib.errors import InputError
from clusterlib.files import progress
from clusterlib.files.rows import CELL_LISTS, Rows, gather

BATCH_CELLS = 200_000


def cell_text(value: Any) -> str:
    """The id 7 is '7' even if it was stored as 7.0, and a list is joined by semicolons."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value).replace("\N{NO-BREAK SPACE}", " ")
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        return "; ".join(map(cell_text, value))
    if pd.isna(value) is True:
        return ""
    if isinstance(value, float | np.floating) and value.is_integer() and abs(float(value)) < 2**63:
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)


def as_text(values: pd.Series) -> pd.Series:
    if types.is_float_dtype(values):
        numbers = values.to_numpy("float64", na_value=np.nan)
        is_whole = (numbers == np.rint(numbers)) & (abs(numbers) < 2**63)
        whole = pd.Series(np.where(is_whole, numbers, 0).astype(np.int64))
        texts = pd.Series(pa.array(numbers, from_pandas=True).cast(pa.large_string()), dtype="str")
        return texts.where(~is_whole, as_text(whole)).fillna("")
    if types.is_integer_dtype(values):
        return pd.Series(pa.array(values).cast(pa.large_string()), dtype="str").fillna("")
    if isinstance(values.dtype, pd.StringDtype) and values.str.isascii().all():
        return values.astype("str").fillna("").reset_index(drop=True)
    return pd.Series([cell_text(value) for value in values.tolist()], dtype="str")


def rows_of(frame: pd.DataFrame, name: str) -> Rows:
    """An index that holds labels becomes the first column. Lines count as they would in a CSV."""
    if frame.empty:
        raise InputError(f"{name} is empty.")
    is_matrix = frame.index.equals(frame.columns)
    has_labels = any(frame.index.names) or not types.is_integer_dtype(frame.index)
    has_header = has_labels or not frame.columns.equals(pd.RangeIndex(frame.shape[1]))
    if has_labels or (is_matrix and has_header):
        levels = [level or "" for level in frame.index.names]
        frame = frame.reset_index(names=levels, allow_duplicates=True)
    return replace(gather(name, "", _batches(frame, has_header)), has_header=has_header)


def _batches(frame: pd.DataFrame, has_header: bool) -> Iterator[tuple[pa.Array, Longs]]:
    if has_header:
        yield pa.array([list(map(cell_text, frame.columns))], CELL_LISTS), np.array([1])
    width = frame.shape[1]
    step = max(BATCH_CELLS // width, 1000)
    for start in range(0, len(frame), step):
        progress.advance(start / len(frame))
        part = frame.iloc[start : start + step]
        cells = pd.concat([as_text(values) for _, values in part.items()])
        by_row = pa.array(cells.take(np.arange(len(cells)).reshape(width, -1).T.ravel()))
        by_row = by_row.combine_chunks() if isinstance(by_row, pa.ChunkedArray) else by_row
        rows = pa.LargeListArray.from_arrays(np.arange(len(part) + 1) * width, by_row)
        yield rows, np.arange(len(part)) + start + 1 + has_header
