"""The one data type."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from clusterlib.engine import edges as edge_arrays
from clusterlib.engine.edges import Adjacency, Edges, Incidence
from clusterlib.engine.kernel import Flags, Floats, Ints, Longs
from clusterlib.engine.partition import by_size, connected_pieces
from clusterlib.errors import InputError
from clusterlib.recipe import Recipe

MAX_PROJECTED_PAIRS = 50_000_000
NAME_COLUMNS = ("name", "label", "title")


class Report(tuple[str, ...]):
    """What was guessed, merged or left out: one sentence each."""

    def __str__(self) -> str:
        return "\n".join(self)


class Features(NamedTuple):
    """Binary features: a row for each node and a column for each name."""

    names: pd.Index
    matrix: sparse.csr_array


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """An immutable graph or hypergraph, in a canonical order. `clusterlib.load` makes one.

    Attributes:
        nodes: Node attributes, indexed by id. Arrays refer to a node by its row here.
        edges: The undirected edges, smallest size first, with repeats merged.
        arcs: Source and target pairs, if the network is directed.
        known_groups: The column of `nodes` that results are compared with. No method reads it.
        recipe: How a script can make it again, if it came from files.
    """

    nodes: pd.DataFrame
    edges: Edges
    arcs: Edges | None = None
    features: Features | None = None
    known_groups: str | None = None
    name: str = "network"
    report: Report = Report()  # noqa: RUF009 (a tuple)
    recipe: Recipe | None = None

    def __repr__(self) -> str:
        return f"<Network {self.name!r}: {self.summary}>"

    @property
    def n_nodes(self) -> int:
        return len(self.nodes)

    @property
    def n_edges(self) -> int:
        """Edges, or arcs if directed, after repeats are merged. Loops count."""
        return len((self.arcs or self.edges).weights)

    @property
    def is_directed(self) -> bool:
        return self.arcs is not None

    @property
    def is_hypergraph(self) -> bool:
        return len(self.edges.members) > 2 * len(self.edges.weights)

    @property
    def summary(self) -> str:
        kind = "hyperedge" if self.is_hypergraph else "arc" if self.is_directed else "edge"
        return f"{counted(self.n_nodes, 'node')}, {counted(self.n_edges, kind)}"

    @cached_property
    def edge_sizes(self) -> Longs:
        """The number of members of each edge."""
        return np.diff(self.edges.offsets)

    @cached_property
    def size_counts(self) -> dict[int, int]:
        """How many edges there are of each size that occurs, smallest size first."""
        counts = np.bincount(self.edge_sizes)
        return {int(size): int(counts[size]) for size in np.flatnonzero(counts)}

    @cached_property
    def size_weights(self) -> Floats:
        """The total weight of the edges of each size, indexed by size."""
        return np.bincount(self.edge_sizes, self.edges.weights, 3).astype(np.float64)

    @cached_property
    def degrees(self) -> Floats:
        return edge_arrays.degrees(self.edges, self.n_nodes)

    @cached_property
    def names(self) -> pd.Series:
        """What to call each node: a column of names if there is one, or else its id."""
        ids = self.nodes.index.to_series()
        for ending in NAME_COLUMNS:
            for column, values in self.nodes.items():
                is_naming = str(column).lower().endswith(ending) and column != self.known_groups
                if is_naming and 2 * values.nunique() > values.count():
                    return values.astype("str").fillna(ids)
        return ids

    @cached_property
    def has_whole_weights(self) -> bool:
        """Whether the weights can be read as counts of repeated edges."""
        weights = self.edges.weights
        return bool(np.all(weights == np.rint(weights)) and weights.sum() < 2**50)

    @property
    def graph(self) -> "Network":
        """What a graph method sees: the network itself, or a hypergraph's clique projection."""
        return self._projection if self.is_hypergraph else self

    @cached_property
    def _projection(self) -> "Network":
        largest = max(self.size_counts)
        if largest * (largest - 1) // 2 <= MAX_PROJECTED_PAIRS:
            pairs = edge_arrays.project(self.edges, self.incidence, largest, MAX_PROJECTED_PAIRS)
            if len(pairs.weights) <= MAX_PROJECTED_PAIRS:
                return replace(self, edges=pairs)
        raise InputError(
            f"This method works on pairs, and these hyperedges make over {MAX_PROJECTED_PAIRS:,}"
            " of them. HMLL takes the hyperedges as they are."
        )

    @cached_property
    def unweighted_graph(self) -> "Network":
        """Like `graph`, but each pair within a hyperedge gets its whole weight, not a share."""
        scaled = self.edges._replace(weights=self.edges.weights * (self.edge_sizes - 1))
        return replace(self, edges=scaled).graph if self.is_hypergraph else self

    @cached_property
    def incidence(self) -> Incidence:
        return edge_arrays.incidence(self.edges, self.n_nodes)

    @cached_property
    def adjacency(self) -> Adjacency:
        """The neighbour lists of `graph`."""
        return edge_arrays.adjacency(self.graph.edges, self.n_nodes)

    @cached_property
    def components(self) -> Ints:
        """Each node's connected component. 0 is the largest."""
        return by_size(connected_pieces(self.edges, np.zeros(self.n_nodes, np.int32)))

    @cached_property
    def links(self) -> sparse.csr_array:
        """The weight from each node to each: the arcs, or else the edges of `graph` both ways."""
        _, members, weights = self.arcs or self.graph.edges
        one_way = sparse.csr_array((weights, (members[::2], members[1::2])), (self.n_nodes,) * 2)
        links = one_way if self.is_directed else one_way.maximum(one_way.T)
        links.eliminate_zeros()
        return links

    @cached_property
    def weight_problem(self) -> str | None:
        """Why these weights cannot be clustered or laid out, if they cannot."""
        weights = (self.arcs or self.edges).weights
        if negative := int(np.count_nonzero(weights < 0)):
            return f"There is a negative weight on {counted(negative, 'edge')}."
        if len(weights) and not weights.any():
            return "Every edge has a weight of zero."
        return None

    def keeping_edges(self, kept: Flags) -> "Network":
        """The same nodes with some of the undirected edges."""
        return (
            self
            if kept.all()
            else replace(self, edges=edge_arrays.select(self.edges, kept), arcs=None)
        )

    def ties_of(self, node: int) -> pd.Series:
        """The weight to each neighbour in `graph`, by its row, heaviest first."""
        held = self.incidence
        own = edge_arrays.take(self.edges, held.edges[held.offsets[node] : held.offsets[node + 1]])
        sizes = np.diff(own.offsets)
        ties = pd.Series(np.repeat(own.weights / (sizes - 1), sizes)).groupby(own.members).sum()
        return ties.drop(node, errors="ignore").sort_values(ascending=False, kind="stable")

    def column(self, name: str | None) -> pd.Series:
        if name not in self.nodes:
            known = ", ".join(self.nodes.columns) or "none"
            raise InputError(f"The nodes have no column {name!r}. They have: {known}.")
        return self.nodes[name]

    def rows_of(self, node_ids: Iterable[Any]) -> Ints:
        """The distinct rows of those nodes, in rising order."""
        if isinstance(node_ids, str) or not isinstance(node_ids, Iterable):
            raise InputError(f"Expected a collection of node ids, not {node_ids!r}.")
        ids = pd.Index(node_ids if isinstance(node_ids, pd.Index) else list(node_ids)).astype("str")
        if ids.empty:
            raise InputError("The set holds no node.")
        rows = self.nodes.index.get_indexer(ids)
        if rows.min() < 0:
            raise InputError(f"There is no node {ids[rows.argmin()]!r}.")
        return np.flatnonzero(np.bincount(rows)).astype(np.int32)

    def codes_of(self, labels: pd.Series) -> Ints:
        """A Series of any labels by node id, as numbers in the order of the nodes."""
        if not isinstance(labels, pd.Series) or not labels.index.is_unique:
            raise InputError("Expected a result, or a Series with one label for each node id.")
        codes, _ = pd.factorize(
            labels.set_axis(labels.index.astype("str")).reindex(self.nodes.index)
        )
        if (codes < 0).any():
            raise InputError(f"The node {self.nodes.index[np.argmin(codes)]!r} has no cluster.")
        return codes.astype(np.int32)

    def check_nodes(self) -> None:
        if not self.n_nodes:
            raise InputError(f"{self.name} holds no nodes.")

    def check_weights(self) -> None:
        self.check_nodes()
        if self.weight_problem:
            raise InputError(
                f"{self.weight_problem} Load with weights='positive' (--weights positive) to keep"
                " only the edges of positive weight, or weights='ignore' to count each edge as 1."
            )


def counted(count: int, noun: str) -> str:
    """'1 edge', '1,200 edges'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def check_network(network: Network) -> None:
    """For what a person has passed as a network to work on."""
    if not isinstance(network, Network):
        kind = type(network).__name__
        raise InputError(f"Expected a network from clusterlib.load, not a {kind}.")
    network.check_weights()
