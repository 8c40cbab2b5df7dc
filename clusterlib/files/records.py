"""Gathering nodes and edges one by one, for the formats that list them with their attributes."""

import math
from array import array
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Longs
from clusterlib.errors import InputError
from clusterlib.files import limits, progress
from clusterlib.files.reading import NO_WEIGHT, Reading
from clusterlib.listing import Listing, on_lines
from clusterlib.network import counted

USUAL_WEIGHTS = ("weight", "value")
SCALARS = (str, Real, np.bool_)


class Records:
    """`line` is where the reader stands, or 0 for a source that has no lines."""

    def __init__(self, file: str, reading: Reading) -> None:
        self.file, self.line = file, 0
        self.notes: list[str] = []
        self.attributes: dict[str, dict[str, Any]] = {}
        self._positions: dict[str, int] = {}
        self._members, self._sizes, self._lines = array("i"), array("q"), array("q")
        self._n_arcs = 0
        self._chosen = reading.weight
        wanted = USUAL_WEIGHTS if self._chosen is None else (self._chosen.lower(),)
        self._weights: dict[str, dict[int, Any]] = {name: {} for name in wanted}

    def error(self, cause: str, line: int | None = None) -> InputError:
        line = self.line if line is None else line
        return InputError(f"{self.file}{f', line {line}' if line else ''}: {cause}")

    def node(self, node: str | None, attributes: dict[str, Any]) -> None:
        if not node:
            raise self.error("a node has no id.")
        if self.attributes.setdefault(node, attributes) is not attributes:
            raise self.error(f"two nodes have the id {node!r}.")
        self._positions.setdefault(node, len(self._positions))

    def edge(self, members: Iterable[str | None], directed: bool = False) -> int:
        """Add an edge, and give its number."""
        positions, before = self._positions, len(self._members)
        for member in members:
            if not member:
                raise self.error("an edge lacks the id of one of its nodes.")
            self._members.append(positions.setdefault(member, len(positions)))
        self._sizes.append(len(self._members) - before)
        self._lines.append(self.line)
        self._n_arcs += directed
        return len(self._lines) - 1

    def edges(self, ids: list[str], members: Longs, sizes: Longs, directed: bool) -> None:
        """Add many edges at once. Their `members` are positions in `ids`."""
        places = [self._positions.setdefault(node, len(self._positions)) for node in ids]
        self._members.frombytes(np.array(places, np.int32)[members].tobytes())
        self._sizes.extend(sizes.tolist())
        self._lines.extend([self.line] * len(sizes))
        self._n_arcs += directed * int(np.count_nonzero(sizes))

    def describe(self, edge: int, attributes: Mapping[Any, Any]) -> None:
        """Of an edge's attributes, only what may be its weight is kept."""
        for name, value in attributes.items():
            if (found := self._weights.get(str(name).lower())) is not None and value is not None:
                found[edge] = value

    def describe_all(self, name: str | None, by_edge: Mapping[int, Any]) -> None:
        self._weights.get(str(name).lower(), {}).update(by_edge)

    def __len__(self) -> int:
        return len(self._lines)

    def listing(self, is_graph: bool = True, must_declare: bool = False) -> Listing:
        ids = pd.Index(list(self._positions), dtype="str")
        members, sizes = np.array(self._members, np.int32), np.array(self._sizes, np.int64)
        lines = np.array(self._lines, np.int64) if any(self._lines[:1]) else None
        is_graph = is_graph and bool((sizes == 2).all())
        if is_graph and (self.attributes or must_declare) and len(self.attributes) < len(ids):
            self._report_undeclared(ids, members, must_declare)
        directed = is_graph and 0 < self._n_arcs == len(sizes)
        if self._n_arcs and not directed:
            self.notes.append(
                f"Dropped the direction of {counted(self._n_arcs, 'edge')}, since"
                f" {'the others have none' if is_graph else 'hyperedges have none here'}."
            )
        weights, nodes = self._chosen_weights(), attribute_table(self.attributes)
        return Listing(
            *(ids, members, None if is_graph else sizes, weights, directed, nodes),
            notes=tuple(self.notes),
            lines=lines,
        )

    def _report_undeclared(self, ids: pd.Index, members: Any, refuse: bool) -> None:
        is_new = ~ids.isin(list(self.attributes))
        lines = np.array(self._lines)[np.flatnonzero(is_new[members]) // 2]
        if refuse:
            raise self.error(f"the node {ids[is_new][0]!r} is not declared.", lines[0])
        count, where = int(is_new.sum()), on_lines(lines) if lines[0] else ""
        self.notes.append(f"Added {counted(count, 'node')} that only edges name{where}.")

    def _chosen_weights(self) -> Any:
        name = next((name for name, found in self._weights.items() if found), None)
        if self._chosen == NO_WEIGHT or (name is None and self._chosen is None):
            return None
        if name is None:
            raise InputError(f"No edge of {self.file} has the attribute {self._chosen!r}.")
        weights, found = np.ones(len(self._lines)), self._weights[name]
        weights[list(found)] = list(map(_number, progress.tracked(found.values(), len(found))))
        if not np.isfinite(weights[edge := int(np.argmin(np.isfinite(weights)))]):
            cause = f"an edge has the {name} {str(found[edge])[:60]!r}, not a finite number."
            raise self.error(cause, self._lines[edge])
        without = len(weights) - len(found)
        rest = f", and 1 for {counted(without, 'edge')} without it" if without else ""
        self.notes.append(f"Took the weights from the edge attribute {name!r}{rest}.")
        return weights


def _number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def attribute_table(attributes: Mapping[str, Mapping[Any, Any]]) -> pd.DataFrame:
    """A column for each attribute that holds text, numbers or lists of them."""
    columns: dict[str, dict[int, Any]] = {}
    for row, values in enumerate(progress.tracked(attributes.values(), len(attributes))):
        for name, value in values.items():
            if isinstance(value, list | tuple) and all(isinstance(each, SCALARS) for each in value):
                value = "; ".join(map(str, value))
            if isinstance(value, SCALARS) and value == value:  # NaN is a gap
                columns.setdefault(str(name), {})[row] = value
    limits.check("The table of nodes", len(attributes) * len(columns), limits.MAX_CELLS, "cells")
    table = pd.DataFrame(
        {name: _column(values) for name, values in columns.items()}, pd.RangeIndex(len(attributes))
    )
    return table.set_axis(pd.Index(list(attributes), dtype="str"))


def _column(by_row: dict[int, Any]) -> pd.Series:
    values, rows = list(by_row.values()), list(by_row)
    kinds = set(map(type, values))
    if kinds <= {bool, np.bool_}:
        return pd.Series(values, rows, "boolean")
    is_numeric = bool not in kinds and all(issubclass(kind, Real) for kind in kinds)
    if is_numeric and all(abs(value) < 2**63 for value in values if isinstance(value, int)):
        is_whole = all(issubclass(kind, Integral) for kind in kinds)
        return pd.Series(values, rows, "Int64" if is_whole else "float64")
    return pd.Series(list(map(str, values)), rows, "str")
