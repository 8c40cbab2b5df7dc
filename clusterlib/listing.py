"""From edges as a source lists them to a `Network`: sorted, merged and reported on."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from scipy import sparse

from clusterlib.engine.edges import Edges, from_pairs, offsets_of, select
from clusterlib.engine.kernel import Flags, Floats, Ints, Longs
from clusterlib.errors import InputError
from clusterlib.network import Features, Network, Report, counted

WeightRule = Literal["keep", "positive", "ignore"]

LINES_SHOWN = 3


@dataclass(frozen=True)
class Listing:
    """What a reader or a generator found, in any order and with any repeats.

    Attributes:
        ids: Distinct node ids, as text.
        members: Positions in `ids`, edge after edge.
        sizes: How many members each hyperedge lists, or None for the pairs of a graph.
        nodes: Attributes indexed by distinct ids. It may lack nodes, or bring new ones.
        features: Two columns of text, node id and feature, with a row for each 1.
        notes: What the reader guessed or left out.
        lines: The line of the file on which each edge stands.
    """

    ids: pd.Index
    members: Ints
    sizes: Longs | None = None
    weights: Floats | None = None
    directed: bool = False
    nodes: pd.DataFrame | None = None
    features: pd.DataFrame | None = None
    known_groups: str | None = None
    name: str = "network"
    notes: tuple[str, ...] = ()
    lines: Longs | None = None
    may_be_empty: bool = False

    def where(self, chosen: Flags | Longs) -> str:
        return "" if self.lines is None else on_lines(self.lines[chosen])


def on_lines(lines: Longs) -> str:
    """' (line 4)', or ' (lines 4, 7, 9, …)'."""
    first = np.unique(lines[: 100 * LINES_SHOWN])
    shown = [*map(str, first[:LINES_SHOWN]), *["…"] * (len(first) > LINES_SHOWN)]
    return f" (line{'s' * (len(shown) > 1)} {', '.join(shown)})"


def assemble(listing: Listing) -> Network:
    """Put a listing in canonical order, so that the order of its rows changes no result."""
    ids = _all_ids(listing)
    if ids.empty and not listing.may_be_empty:
        raise InputError(f"{listing.name} holds no nodes.")
    members = ids.get_indexer(listing.ids).astype(np.int32)[listing.members]
    notes = list(listing.notes)
    if len(twins := ids[ids.str.lower().duplicated()]):
        notes.append(
            f"Kept apart {counted(len(twins), 'id')} that only letter case tells from another,"
            f" such as {twins[0]!r}."
        )
    arcs = None
    if listing.sizes is not None:
        edges = hyperedges(members, listing.sizes, listing, notes)
    else:
        edges, arcs = _graph_edges(members.reshape(-1, 2), listing, notes)
    with np.errstate(over="ignore", invalid="ignore"):
        if not np.isfinite(edges.weights.sum()):
            raise InputError(f"The weights of {listing.name} are too large to add up.")
    if isolated := int(np.count_nonzero(np.bincount(edges.members, minlength=len(ids)) == 0)):
        notes.append(f"Kept {counted(isolated, 'node')} with no edge.")
    nodes = pd.DataFrame(index=ids) if listing.nodes is None else listing.nodes.reindex(ids)
    features = None if listing.features is None else _features(listing.features, ids)
    network = Network(nodes, edges, arcs, features, listing.known_groups, listing.name)
    if network.weight_problem:
        notes.append(network.weight_problem)
    return replace(network, report=Report(notes))


def reweigh(network: Network, rule: WeightRule) -> Network:
    """The ways out of weights that no method can use: keep the positive ones, or ignore all."""
    if rule == "keep":
        return network
    listed = network.arcs or network.edges
    if rule == "positive":
        kept = select(listed, listed.weights > 0)
        dropped = len(listed.weights) - len(kept.weights)
        note = f"Left out {counted(dropped, 'edge')} whose weight is not positive."
    elif rule == "ignore":
        kept = listed._replace(weights=np.ones(len(listed.weights)))
        note = "Ignored the weights: each edge counts as 1."
    else:
        raise InputError(f"weights must be 'keep', 'positive' or 'ignore', not {rule!r}.")
    report = Report((*(line for line in network.report if line != network.weight_problem), note))
    if network.is_directed:
        return replace(network, edges=undirected(kept), arcs=kept, report=report)
    return replace(network, edges=kept, report=report)


def _all_ids(listing: Listing) -> pd.Index:
    """Every id once: in numeric order if all are digits, and otherwise in the order of text."""
    ids = listing.ids.astype("str")
    if listing.nodes is not None:
        ids = ids.append(listing.nodes.index.astype("str"))
    if listing.features is not None:
        ids = ids.append(pd.Index(listing.features.iloc[:, 0].unique(), dtype="str"))
    ids = ids.unique().sort_values()
    if ids.str.isdecimal().all():
        ids = ids[np.argsort(ids.str.len().to_numpy(), kind="stable")]
    return ids.rename("node")


def _graph_edges(pairs: Ints, listing: Listing, notes: list[str]) -> tuple[Edges, Edges | None]:
    """The undirected edges, and the arcs if there is a direction."""
    weights = np.ones(len(pairs)) if listing.weights is None else listing.weights
    ends, summed, is_repeat = _merge(_in_order(pairs), weights)
    edges, arcs = from_pairs(ends, summed), None
    is_loop = ends[:, 0] == ends[:, 1]
    if listing.directed:
        distinct, summed, is_repeat = _merge(pairs, weights)
        arcs = from_pairs(distinct, summed)
        notes.append("Directed. Methods that need it add up the two directions of an edge.")
    repeats = int(is_repeat.sum())
    is_plain = listing.weights is None and not listing.directed
    if repeats and is_plain and _lists_both_directions(pairs, edges.weights[~is_loop]):
        edges = edges._replace(weights=np.ones(len(ends)))
        notes.append("Each edge is listed once in each direction, and counts once.")
    elif repeats:
        notes.append(_merged("edge", is_repeat, listing))
    if loops := int(is_loop.sum()):
        where = listing.where(pairs[:, 0] == pairs[:, 1])
        notes.append(f"Kept {counted(loops, 'loop')}{where}. A loop adds 2 to its node's degree.")
    return edges, arcs


def _lists_both_directions(pairs: Ints, times_listed: Floats) -> bool:
    if not len(times_listed) or np.any(times_listed != 2):
        return False
    upward = pairs[pairs[:, 0] < pairs[:, 1]]
    return len(upward) == len(times_listed) == len(_merge(upward, np.ones(len(upward)))[0])


def _merged(noun: str, is_repeat: Flags, listing: Listing) -> str:
    repeats = counted(int(is_repeat.sum()), f"repeated {noun}")
    return f"Merged {repeats}{listing.where(is_repeat)}, adding up the weights."


def undirected(arcs: Edges) -> Edges:
    return from_pairs(*_merge(_in_order(arcs.members.reshape(-1, 2)), arcs.weights)[:2])


def _in_order(pairs: Ints) -> Ints:
    return np.column_stack((np.minimum(*pairs.T), np.maximum(*pairs.T)))


def hyperedges(members: Ints, sizes: Longs, listing: Listing, notes: list[str]) -> Edges:
    weights = np.ones(len(sizes)) if listing.weights is None else listing.weights
    keys = np.sort(np.repeat(np.arange(len(sizes), dtype=np.int64) << 32, sizes) | members)
    is_new = np.diff(keys, prepend=-1) != 0
    if twice := int(np.count_nonzero(~is_new)):
        where = listing.where(keys[~is_new] >> 32)
        notes.append(f"Counted {counted(twice, 'member')} repeated within a hyperedge once{where}.")
    keys = keys[is_new]
    members, sizes = keys.astype(np.int32), np.bincount(keys >> 32, minlength=len(sizes))
    if tiny := int(np.count_nonzero(sizes < 2)):
        where = listing.where(sizes < 2)
        notes.append(f"Left out {counted(tiny, 'hyperedge')} of fewer than two members{where}.")

    starts, is_repeat = offsets_of(sizes), np.zeros(len(sizes), bool)
    blocks = [(np.empty((0, 2), np.int32), np.empty(0))]
    for size in np.unique(sizes[sizes >= 2]):
        chosen = np.flatnonzero(sizes == size)
        listed = members[starts[chosen, None] + np.arange(size)]
        distinct, summed, is_repeat[chosen] = _merge(listed, weights[chosen])
        blocks.append((distinct, summed))
    edges = Edges(
        offsets_of(np.concatenate([np.full(*rows.shape) for rows, _ in blocks])),
        np.concatenate([rows.ravel() for rows, _ in blocks]),
        np.concatenate([summed for _, summed in blocks]),
    )
    if is_repeat.any():
        notes.append(_merged("hyperedge", is_repeat, listing))
    return edges


def _merge(rows: Ints, weights: Floats) -> tuple[Ints, Floats, Flags]:
    """The distinct rows in dictionary order, their summed weights, and which rows were repeats."""
    is_repeat = np.ones(len(rows), bool)
    if not len(rows):
        return rows, np.empty(0), is_repeat
    base = int(rows.max()) + 1
    keys = np.zeros(len(rows), np.int64)
    for column in rows.T:
        if (int(keys.max()) + 1) * base >= 2**63:
            distinct, keys = np.unique(keys, return_inverse=True)
            if len(distinct) == len(rows):
                break
        keys = keys * base + column
    order = np.argsort(keys)
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    if len(firsts) < len(rows) and weights.min() != weights.max():
        order = np.lexsort((weights, keys))  # a float sum depends on its order
    earliest = np.minimum.reduceat(order, firsts)
    is_repeat[earliest] = False
    with np.errstate(over="ignore", invalid="ignore"):
        summed = np.add.reduceat(weights[order], firsts, dtype=np.float64)
    return rows.take(earliest, axis=0), summed, is_repeat


def _features(table: pd.DataFrame, ids: pd.Index) -> Features:
    columns, names = pd.factorize(table.iloc[:, 1], sort=True)
    cells = (ids.get_indexer(table.iloc[:, 0]), columns)
    matrix = sparse.csr_array((np.ones(len(table), bool), cells), shape=(len(ids), len(names)))
    return Features(pd.Index(names, name="feature"), matrix)
