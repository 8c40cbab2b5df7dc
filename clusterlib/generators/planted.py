"""Graphs and hypergraphs drawn around planted groups."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Flags, Floats, Ints, Longs
from clusterlib.errors import InputError
from clusterlib.listing import Listing


@dataclass(frozen=True)
class Layer:
    """`count` edges of one size. A share of them lies inside a group, and the rest anywhere.

    With `others_cross`, the rest never fall inside one by chance. Nodes whose group is negative
    take no part.
    """

    size: int
    count: int
    groups: Longs
    inside: float = 1.0
    others_cross: bool = False


def numbered(n_nodes: int) -> pd.Index:
    return pd.Index(np.arange(1, n_nodes + 1)).astype("str")


def is_repeat(pairs: Ints) -> Flags:
    return pd.Index(pairs.view(np.int64).ravel()).duplicated()


def uneven_groups(n_nodes: int, n_groups: int, spread: float, rng: np.random.Generator) -> Longs:
    """A group for each node, the largest being about `spread` times the smallest."""
    shares = np.geomspace(spread, 1, n_groups)
    bounds = np.cumsum(shares) / shares.sum() * n_nodes
    return rng.permutation(np.searchsorted(bounds, np.arange(n_nodes) + 0.5))


def planted(
    layers: Sequence[Layer], rng: np.random.Generator, activity: Floats | None = None
) -> Listing:
    """Draw the layers, picking nodes in proportion to `activity`.

    The first layer's groups become the known groups.
    """
    groups = layers[0].groups
    activity = np.ones(len(groups)) if activity is None else activity
    blocks = [_draw(layer, activity, rng) for layer in layers]
    sizes = np.concatenate([np.full(*block.shape) for block in blocks])
    ids = numbered(len(groups))
    return Listing(
        ids,
        np.concatenate([block.ravel() for block in blocks]),
        None if np.all(sizes == 2) else sizes,
        nodes=pd.DataFrame({"group": groups + 1}, ids),
        known_groups="group",
    )


def planted_features(
    listing: Listing, groups: Longs, topics: int, words: int, rng: np.random.Generator
) -> pd.DataFrame:
    """Features in `topics` of `words` each. Every group favours two of the topics."""
    chance = np.full((groups.max() + 1, topics), 0.01)
    for group, favoured in enumerate(chance):
        favoured[[group % topics, (group + 1 + group // topics) % topics]] = 0.4, 0.2
    nodes, columns = np.nonzero(
        rng.random((len(groups), topics * words)) < np.repeat(chance, words, axis=1)[groups]
    )
    names = [f"topic{column // words + 1}-{column % words + 1}" for column in columns]
    return pd.DataFrame({"node": listing.ids[nodes], "feature": names})


def _draw(layer: Layer, activity: Floats, rng: np.random.Generator) -> Ints:
    """One edge a row, its members distinct and in order."""
    nodes = np.argsort(layer.groups, kind="stable").astype(np.int32)
    nodes = nodes[layer.groups[nodes] >= 0]
    # Each node holds tickets by its activity, and a group's tickets lie together.
    tickets = np.repeat(nodes, np.ceil(8 * activity[nodes] / activity.mean()).astype(int))
    held = np.bincount(layer.groups[tickets])
    ends = np.cumsum(held)
    home = layer.groups[tickets[rng.integers(len(tickets), size=layer.count)]]
    is_inside = rng.random(layer.count) < layer.inside
    low = np.where(is_inside, (ends - held)[home], 0)
    high = np.where(is_inside, ends[home], len(tickets))
    if layer.inside and np.bincount(layer.groups[nodes])[held > 0].min() < layer.size:
        raise InputError(f"An edge of size {layer.size} does not fit inside the smallest group.")
    rows = np.empty((layer.count, layer.size), np.int32)
    unfinished, is_due = np.arange(layer.count), np.ones(rows.shape, bool)
    must_cross = ~is_inside & layer.others_cross
    while len(unfinished):  # draw again just the members that repeat
        members, row = rows[unfinished], unfinished[np.nonzero(is_due)[0]]
        members[is_due] = tickets[rng.integers(low[row], high[row])]
        members.sort(axis=1)
        rows[unfinished], is_due = members, np.diff(members, axis=1, prepend=-1) == 0
        if layer.others_cross:
            is_due[must_cross[unfinished] & (np.ptp(layer.groups[members], axis=1) == 0)] = True
        is_open = is_due.any(axis=1)
        unfinished, is_due = unfinished[is_open], is_due[is_open]
    return rows
