"""Tables that are matrices, with labels along the top and down the side, or with none."""

import numpy as np
import pandas as pd
from scipy import sparse

from clusterlib.engine.kernel import Floats
from clusterlib.errors import InputError
from clusterlib.files import headers, matrices, numbers, progress
from clusterlib.files.reading import Shape
from clusterlib.files.rows import Rows
from clusterlib.files.table import Table
from clusterlib.listing import Listing
from clusterlib.network import counted

PEEKED_CELLS = 50_000
BATCH_CELLS = 500_000
UNNAMED = "unnamed"
UNKNOWN = ("NA", "NaN", "nan")
GAPS = ("", "-", *UNKNOWN)


def guess_matrix(rows: Rows, has_header: bool | None) -> tuple[Shape, bool] | None:
    """The kind of matrix that the rows are and whether it has labels, if they are one."""
    width = int(rows.widths.max())
    if len(rows) < 2 or width < 3 or headers.names_both_ends(rows.row(0)):
        return None
    if has_header is not False and (shape := _labelled_shape(rows, width)):
        return shape, True
    if not has_header and (shape := _unlabelled_shape(rows, width)):
        return shape, False
    return None


def has_labels(rows: Rows) -> bool:
    return not numbers.is_number(pd.Series(rows.row(0))).all()


def _labelled_shape(rows: Rows, width: int) -> Shape | None:
    top, body = rows.row(0), rows[1:]
    if _lacks_row_labels(top, body):
        return "adjacency"
    values = _peek(body, width)[:, 1:]
    if np.isnan(values[:, 0]).mean() > 0.5:  # every row of members has a second one
        return None
    across, down = _labels(top, body), body.column(0)
    names = pd.Series(across, dtype="str").str.lower()
    if len(names) > 2 and (names.isin(down.str.lower()) & ~numbers.is_number(names)).mean() > 0.5:
        return "adjacency"  # perhaps with a slip, which the reading then names
    if np.isnan(values).mean() > 0.1 or np.isnan(values).all(axis=0).any():
        return None
    has_corner = len(across) < len(top)
    could_be_ids = numbers.is_number(pd.Series(top[:1])).all() and (has_corner or values.all())
    if could_be_ids or not down.is_unique:
        return None
    if down.isin(across).all() and (len(down) == len(across) or not rows.is_whole):
        return "adjacency"
    if len(across) < 3 or (headers.matching_pair(top) and len(top) < 5):
        return None
    if headers.find(top, headers.WEIGHT) is not None:
        return None
    is_binary = np.isin(values, (0, 1)).all() and not values.all()
    is_keyed = headers.NODE_ID.fullmatch(headers.plain(top[0]))
    is_headed = not numbers.is_number(pd.Series(top[1:])).any()
    if top[0] == "":
        return "bipartite" if is_binary or (values == 0).mean() > 0.3 else None
    return "bipartite" if is_binary and is_headed and not is_keyed else None


def _unlabelled_shape(rows: Rows, width: int) -> Shape | None:
    if rows.widths.min() < width or np.isnan(values := _peek(rows, width)).any():
        return None
    # Rows of ids would be whole numbers, with at most one zero.
    are_amounts = width > 4 and ((values == 0).mean() > 0.3 or (values[:, :2] % 1).any())
    if len(rows) == width or (len(rows) < width and not rows.is_whole):
        return "adjacency" if are_amounts or not values.diagonal().any() else None
    return "incidence" if width > 3 and np.isin(values, (0, 1)).all() else None


def _peek(rows: Rows, width: int) -> Floats:
    cells = rows[: PEEKED_CELLS // width + 1].grid(width)
    values = numbers.parse(cells.mask(cells.isin(GAPS), "0")).reshape(-1, width)
    return np.where(np.isfinite(values), values, np.nan)


def _lacks_row_labels(top: list[str], body: Rows) -> bool:
    """A square of numbers under names, as pandas writes it with index=False."""
    is_named = all(top) and not numbers.is_number(pd.Series(top)).any()
    is_even = body.widths.max() == len(top) > 2
    return is_named and is_even and _unlabelled_shape(body, len(top)) == "adjacency"


def _labels(top: list[str], body: Rows) -> list[str]:
    """R writes no cell above the labels of the rows."""
    lacks_corner = top[0] != "" and (body.widths == len(top) + 1).all()
    return top if lacks_corner else top[1:]


def read_matrix(table: Table) -> Listing:
    rows, file = table.rows, table.rows.file
    if unknown := int(rows.cells.isin(UNKNOWN).sum()):
        table.notes.append(f"Took NA as no edge, in {counted(unknown, 'cell')}.")
    if not table.header:
        width = int(rows.widths.max())
        down, across = numbers.numbered(len(rows)), numbers.numbered(width)
        return matrices.from_matrix(_entries(rows, 0, width), down, across, table.reading, file)
    is_bare = len(rows) == len(table.header) and _lacks_row_labels(table.header, rows)
    labels = table.header if is_bare else _labels(table.header, rows)
    margin = int(not is_bare)
    width = len(labels) + margin
    rows.refuse(rows.widths > width, f"expected {width} values, but found more in {{}}.")
    down, across = (
        pd.Index([label or UNNAMED for label in each], dtype="str")
        for each in (labels if is_bare else rows.column(0), labels)
    )
    rows.refuse(down.duplicated(), "a second row is labelled {}.", down.to_series())
    if not across.is_unique:
        raise InputError(f"{file} has two columns labelled {across[across.duplicated()][0]!r}.")
    if "" in labels or (rows.column(0) == "").any():
        table.notes.append(f"Called the node with a blank label {UNNAMED!r}.")
    return matrices.from_matrix(_entries(rows, margin, width), down, across, table.reading, file)


def _entries(rows: Rows, margin: int, width: int) -> sparse.csr_array:
    if rows.separator and np.median(rows.lengths) >= width:  # a triangle may stop rows short
        is_triangle = (np.diff(rows.lengths) == 1).all()
        rows.refuse((rows.lengths < width) & ~is_triangle, f"expected {width} values in {{}}.")
    found, step = [], BATCH_CELLS // width + 1
    for start in progress.tracked(range(0, len(rows), step), len(rows) // step, stride=1):
        cells = rows[start : start + step].grid(width)
        is_entry = ~cells.isin([*GAPS, "0"]) & (np.arange(len(cells)) % width >= margin)
        found.append(cells[is_entry].set_axis(np.flatnonzero(is_entry) + start * width))
    cells = pd.concat(found)
    row, column = np.divmod(cells.index.to_numpy(), width)
    values = numbers.parse_weights(rows[row], cells)
    return sparse.csr_array((values, (row, column - margin)), (len(rows), width - margin))
