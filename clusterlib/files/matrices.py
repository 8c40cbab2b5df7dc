"""Adjacency and incidence matrices, wherever they come from."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from clusterlib.errors import InputError
from clusterlib.files import limits, numbers
from clusterlib.files.reading import MATRICES, NO_WEIGHT, SHAPES, Reading
from clusterlib.listing import Listing


def from_unlabelled(matrix: Any, reading: Reading, name: str, first: int = 1) -> Listing:
    """Rows and columns are numbered from `first`. Only a square can be an adjacency matrix."""
    limits.check(name, max(matrix.shape), limits.MAX_DECLARED_NODES, "rows or columns")
    shape = reading.shape or ("adjacency" if len(set(matrix.shape)) == 1 else "incidence")
    if shape not in MATRICES:
        raise InputError(f"{name} is a matrix, so its shape is one of {', '.join(MATRICES)}.")
    rows, columns = (numbers.numbered(count, first) for count in matrix.shape)
    listing = from_matrix(matrix, rows, columns, replace(reading, shape=shape), name)
    return replace(listing, notes=(f"Read {SHAPES[shape]}.", *listing.notes))


def from_matrix(
    matrix: Any, rows: pd.Index, columns: pd.Index, reading: Reading, name: str
) -> Listing:
    matrix = sparse.csr_array(matrix, dtype=np.float64, copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if not np.isfinite(matrix.data).all():
        raise InputError(f"{name} has an entry that is not a finite number.")
    if reading.weight == NO_WEIGHT:
        matrix.data[:] = 1
    if reading.shape == "adjacency":
        return _adjacency(matrix, rows, columns, reading.directed, name)
    if reading.shape == "bipartite":
        return _bipartite(matrix.tocoo(), rows, columns)
    if reading.shape == "incidence":
        return _incidence(matrix.T.tocsr(), rows)
    return _incidence(matrix, columns)


def _adjacency(
    matrix: Any, rows: pd.Index, columns: pd.Index, directed: bool | None, name: str
) -> Listing:
    if len(rows) != len(columns) or len(rows.difference(columns, sort=False)):
        raise InputError(
            f"{name} is not an adjacency matrix: {rows.symmetric_difference(columns)[0]!r} is not"
            " both a row and a column. Mend that, or choose the shape 'bipartite' or 'incidence'."
        )
    if not rows.equals(columns):
        matrix = matrix[:, columns.get_indexer(rows)]
    upper, lower = sparse.triu(matrix, 1), sparse.tril(matrix, -1)
    # Computed similarities can differ from their mirror images in the last digits.
    is_symmetric = not (abs(upper - lower.T) > 1e-12 * abs(upper)).nnz
    notes: tuple[str, ...] = ()
    if directed is None:
        directed = not is_symmetric and bool(upper.nnz and lower.nnz)
    if is_symmetric and not directed:
        matrix, notes = sparse.triu(matrix), ("It is symmetric, so each edge counts once.",)
    elif not directed and not (upper.nnz and lower.nnz):
        notes = ("Only one triangle is filled, so its edges were taken as undirected.",)
    cells = matrix.tocoo()
    members = np.column_stack(cells.coords).astype(np.int32).ravel()
    return Listing(rows, members, None, cells.data, directed, notes=notes)


def _bipartite(cells: Any, rows: pd.Index, columns: pd.Index) -> Listing:
    notes = ["For a hypergraph, choose the shape 'incidence' or 'incidence-by-row'."]
    if len(rows.intersection(columns)):
        rows, columns = "row " + rows, "column " + columns
        notes.append("Rows and columns share labels, so 'row' or 'column' leads each id.")
    members = np.column_stack((cells.row, cells.col + len(rows))).astype(np.int32).ravel()
    return Listing(rows.append(columns), members, None, cells.data, notes=tuple(notes))


def _incidence(by_edge: Any, ids: pd.Index) -> Listing:
    sizes = np.diff(by_edge.indptr).astype(np.int64)
    weights = np.ones(len(sizes))
    weights[sizes > 0] = by_edge.data[by_edge.indptr[:-1][sizes > 0]]
    members = by_edge.indices.astype(np.int32)
    if np.array_equal(np.repeat(weights, sizes), by_edge.data):
        return Listing(ids, members, sizes, weights)
    note = "Entries vary within a hyperedge, so each that is not zero counts as one member."
    return Listing(ids, members, sizes, notes=(note,))
