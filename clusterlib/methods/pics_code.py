"""PICS's code: the cost in bits of a grouping of nodes and features, and the moves between them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np
from scipy import sparse

from clusterlib.engine import coding
from clusterlib.engine.coding import Grid, Ones
from clusterlib.engine.edges import offsets_of
from clusterlib.engine.kernel import Floats, Ints, in_shards
from clusterlib.engine.partition import compact

Side = Literal["nodes", "features"]
ONES_A_SHARD = 50_000


def log_star(number: float) -> float:
    """The universal code length of a whole number: log x + log log x + …, while positive."""
    return math.log2(number) + log_star(math.log2(number)) if number > 1 else 0.0


class Bits(NamedTuple):
    """The cost of naming the groups and each block's ones, and then of saying where those are."""

    model: float
    data: float


class Matrices:
    """What each side's rows hold: [A F] for nodes, with Aᵀ between if directed; Fᵀ for features."""

    def __init__(self, links: sparse.csr_array, features: sparse.csr_array, directed: bool) -> None:
        parts = [links, links.T] if directed else [links]
        self.n_nodes, self.n_features = features.shape
        self.n_link_parts = len(parts)
        self.rows: dict[Side, Ones] = {
            "nodes": _ones(sparse.hstack([*parts, features], "csr")),
            "features": _ones(features.T.tocsr()),
        }


def _ones(matrix: sparse.csr_array) -> Ones:
    return Ones(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32))


@dataclass(frozen=True, eq=False)
class Grouping:
    """Node groups and feature groups, both numbered without gaps.

    `moved` has the nodes whose group was changed last.
    """

    matrices: Matrices
    nodes: Ints
    features: Ints
    moved: Ints | None = None

    @classmethod
    def single(cls, matrices: Matrices) -> Self:
        nodes, features = (np.zeros(n, np.int32) for n in (matrices.n_nodes, matrices.n_features))
        return cls(matrices, nodes, features)

    def labels(self, side: Side) -> Ints:
        return self.nodes if side == "nodes" else self.features

    def relabelled(self, side: Side, labels: Ints) -> "Grouping":
        if side == "features":
            return Grouping(self.matrices, self.nodes, compact(labels)[0], self.moved)
        moved = np.flatnonzero(labels != self.nodes).astype(np.int32)
        return Grouping(self.matrices, compact(labels)[0], self.features, moved)

    def count(self, side: Side) -> int:
        return int(self.labels(side).max(initial=-1)) + 1

    def _column_labels(self, side: Side) -> Ints:
        return self._node_columns if side == "nodes" else self.nodes

    @cached_property
    def _node_columns(self) -> Ints:
        parts = [self.nodes] * self.matrices.n_link_parts + [self.features]
        count = self.count("nodes")
        return np.concatenate([labels + place * count for place, labels in enumerate(parts)])

    @cached_property
    def _node_grid(self) -> Grid:
        heights = np.bincount(self.nodes).astype(float)
        widths = np.bincount(self._node_columns).astype(float)
        rows = self.matrices.rows["nodes"]
        ones = coding.count_ones(rows, self.nodes, self._node_columns, len(heights), len(widths))
        repeats = np.ones(len(widths))
        repeats[: len(heights)] = 2 / self.matrices.n_link_parts
        return Grid(ones, heights, widths, repeats)

    def grid(self, side: Side) -> Grid:
        ones, heights, widths, _ = grid = self._node_grid
        if side == "nodes":
            return grid
        start = self.matrices.n_link_parts * len(heights)
        return Grid(ones[:, start:].T.copy(), widths[start:], heights, np.ones(len(heights)))

    @cached_property
    def parts(self) -> Bits:
        ones, heights, widths, _ = self._node_grid
        start = self.matrices.n_link_parts * len(heights)
        once = np.r_[: len(heights), start : len(widths)]  # Aᵀ is not paid for again
        model = np.log2(np.outer(heights, widths[once]) + 1).sum()
        for sizes in (heights, widths[start:]):
            model += log_star(sizes.sum()) + log_star(len(sizes))
            model -= (sizes * np.log2(sizes / max(sizes.sum(), 1))).sum()
        return Bits(float(model), float(coding.block_bits(ones, heights, widths)[:, once].sum()))

    @property
    def bits(self) -> float:
        return sum(self.parts)

    def shuffled(self, side: Side) -> "Grouping":
        """Every row in its cheapest group, at the present block densities."""
        ones, heights, widths, repeats = self.grid(side)
        density = (ones + 0.5) / (np.outer(heights, widths) + 1)
        empty_costs = -(np.log2(1 - density) * widths * repeats).sum(axis=1)
        empty_costs -= np.log2(heights)  # a large group has a short name
        empty_costs = (empty_costs - empty_costs.min()).astype(np.float32)
        one_costs = np.ascontiguousarray((np.log2(1 / density - 1) * repeats).T, np.float32)
        rows, columns = self.matrices.rows[side], self._column_labels(side)
        parts = in_shards(
            lambda first, last: coding.cheapest_groups(
                rows, first, last, columns, empty_costs, one_costs
            ),
            len(self.labels(side)),
            min(8, 1 + len(rows.columns) // ONES_A_SHARD),
        )
        return self.relabelled(side, np.concatenate(parts))

    def split(self, side: Side, share: float, spectral: bool, rng: np.random.Generator) -> Ints:
        """The side's labels, with a share of the groups in two: peeled, or by a singular vector."""
        rows, columns, grid = self.matrices.rows[side], self._column_labels(side), self.grid(side)
        labels, groups = self.labels(side).copy(), np.flatnonzero(grid.heights > 1)
        by_group = np.split(np.argsort(labels, kind="stable"), offsets_of(np.bincount(labels))[1:])
        for group in rng.permutation(groups)[: math.ceil(share * len(groups))]:
            members = by_group[group]
            if spectral:
                direction: Floats = rng.standard_normal(len(members))
                coding.top_direction(rows, members, len(columns), direction)
                leaves = direction > 0
            else:
                leaves = coding.peel(rows, members, columns, grid, group)
            labels[members[leaves]] = len(grid.heights) + group
        return labels

    def merged(self, side: Side) -> "Grouping":
        """With those disjoint pairs of groups joined that look as if they would pay."""
        changes = coding.merge_changes(self.grid(side))
        pairs = np.argwhere(changes < 0)
        into, is_used = np.arange(len(changes), dtype=np.int32), np.zeros(len(changes), bool)
        for pair in pairs[np.argsort(changes[changes < 0], kind="stable")]:
            if not is_used[pair].any():
                into[pair[0]], is_used[pair] = pair[1], True
        return self.relabelled(side, into[self.labels(side)])

    def with_near_pair_joined(self, rng: np.random.Generator) -> "Grouping":
        """With one of the cheapest pairs of node groups joined, whether or not it pays."""
        changes = coding.merge_changes(self.grid("nodes"))
        rank = rng.integers(max(len(changes) // 2, 1))
        one, other = np.divmod(np.argsort(changes, None, "stable")[rank], len(changes))
        return self.relabelled("nodes", np.where(self.nodes == one, np.int32(other), self.nodes))
