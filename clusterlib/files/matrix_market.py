"""Matrix Market, in its coordinate and array forms."""

import numpy as np
import pandas as pd
from scipy import sparse

from clusterlib.engine.kernel import Floats, Longs
from clusterlib.errors import InputError
from clusterlib.files import delimited, limits, matrices, numbers
from clusterlib.files.packing import File
from clusterlib.files.reading import Reading
from clusterlib.files.rows import Rows
from clusterlib.listing import Listing


def read_matrix_market(file: File, reading: Reading) -> Listing:
    rows, banner = delimited.read_numbers(file, reading.encoding)
    words = set(banner.lower().split())
    if not words & {"coordinate", "array"} or words & {"complex", "hermitian", "skew-symmetric"}:
        raise InputError(
            f"{file.name}, line 1: expected %%MatrixMarket and a real matrix that is general or"
            f" symmetric, but found {banner[:80]!r}."
        )
    is_array, is_symmetric = "array" in words, "symmetric" in words
    counts = numbers.counts_in_first_row(rows, 3 - is_array, "the size of the matrix")
    height, width = counts[:2]
    limits.check(file.name, max(height, width), limits.MAX_DECLARED_NODES, "rows or columns")
    if is_symmetric and height != width:
        raise InputError(f"{file.name} is marked symmetric, but is not square.")
    n_cells = height * (height + 1) // 2 if is_symmetric else height * width
    if len(body := rows[1:]) != (declared := n_cells if is_array else counts[2]):
        raise InputError(f"{file.name} declares {declared:,} entries, but has {len(body):,}.")
    n_values = 1 if is_array else 2 if "pattern" in words else 3
    body.refuse(body.widths != n_values, f"expected {n_values} values, but found {{}}.")
    values = np.ones(len(body))
    if n_values != 2:
        values = numbers.parse_weights(body, body.column(n_values - 1))
    row, column = _places(body, height, width, is_array, is_symmetric)
    if is_symmetric:
        row, column, values = _mirrored(body, row, column, values)
    matrix = sparse.coo_array((values, (row, column)), (height, width))
    return matrices.from_unlabelled(matrix, reading, file.name)


def _places(
    body: Rows, height: int, width: int, is_array: bool, is_symmetric: bool
) -> tuple[Longs, Longs]:
    if not is_array:
        row = numbers.parse_positions(body, body.column(0), height, "row")
        return row, numbers.parse_positions(body, body.column(1), width, "column")
    if is_symmetric:
        column, row = np.triu_indices(height)
    else:
        column, row = np.divmod(np.arange(len(body)), max(height, 1))
    return row, column


def _mirrored(body: Rows, row: Longs, column: Longs, values: Floats) -> tuple[Longs, Longs, Floats]:
    is_mirror = row < column
    if is_mirror.any():
        is_mirror &= pd.Index(column << 32 | row).isin((row << 32 | column)[row > column])
    body.refuse(is_mirror, "a symmetric matrix lists each pair once, but {} mirrors another entry.")
    off = row != column
    return np.append(row, column[off]), np.append(column, row[off]), np.append(values, values[off])
