"""Parquet tables."""

from dataclasses import replace
from itertools import islice

import pandas as pd
import pyarrow as pa

from clusterlib.files import frames, limits
from clusterlib.files.packing import File
from clusterlib.files.reading import Reading
from clusterlib.files.rows import Rows

PEEKED_ROWS = 10_000


def read_rows(file: File, reading: Reading, notes: list[str], peek: bool) -> tuple[Rows, Reading]:
    frame = read_frame(file, peek)
    is_whole = not peek or len(frame) < PEEKED_ROWS
    return replace(frames.rows_of(frame, file.name), is_whole=is_whole), reading


def read_frame(file: File, peek: bool = False) -> pd.DataFrame:
    from pyarrow import parquet  # slow to import

    with file.seekable() as stream, limits.refusing_damage(file.name, "a Parquet file"):
        stored = parquet.ParquetFile(stream)
        about = stored.metadata
        limits.check(file.name, about.num_rows * about.num_columns, limits.MAX_CELLS, "cells")
        size = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
        limits.check(file.name, size, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")
        batches = islice(stored.iter_batches(PEEKED_ROWS, use_threads=False), 1 if peek else None)
        table = pa.Table.from_batches(batches, stored.schema_arrow)
        table.validate(full=True)
        return table.to_pandas(use_threads=False)
