"""Counting a sparse matrix by groups of its rows or columns, and ranking what comes of it."""

import numpy as np
from scipy import sparse

from clusterlib.engine.kernel import Floats, Ints, Longs
from clusterlib.parameters import Number

COUNT = Number("Count", "How many to list.", 0, np.inf, whole=True)


def membership(labels: Ints) -> sparse.csr_array:
    """A row for each item, with a 1 in the column of its group."""
    shape = len(labels), int(labels.max(initial=-1)) + 1
    return sparse.csr_array((np.ones(len(labels)), labels, np.arange(len(labels) + 1)), shape)


def ones_by_group(matrix: sparse.csr_array, column_labels: Ints) -> sparse.csr_array:
    """For each row, how many of its cells in each group of columns are not zero."""
    return matrix.astype(bool) @ membership(column_labels)


def cells(matrix: sparse.csr_array, rows: Longs | Ints, columns: Longs | Ints) -> Floats:
    """`matrix[rows, columns]`, which SciPy would make sparse if there were none."""
    return matrix.sorted_indices()[rows, columns] if len(rows) else np.empty(0)


def largest_of_rows(rows: Ints, values: Floats, most: int) -> tuple[Longs, Longs]:
    """The places of each row's largest values, row by row and largest first, and their ranks."""
    order = np.lexsort((-values, rows))
    ranks = np.arange(len(order)) - np.searchsorted(rows[order], rows[order])
    return order[ranks < most], ranks[ranks < most]


def ranked(scores: Floats, count: int | None) -> Longs:
    """The places of the highest scores that are above zero, highest first."""
    above = np.flatnonzero(scores > 0)
    order = above[np.argsort(-scores[above], kind="stable")]
    return order if count is None else order[: COUNT.check("count", count)]
