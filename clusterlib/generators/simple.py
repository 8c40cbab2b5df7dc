"""Graphs that mislead modularity: a ring of cliques, pure noise, and noise with whiskers."""

from dataclasses import replace

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Longs
from clusterlib.generators.blockmodels import blockmodel
from clusterlib.generators.checks import MAX_MEMBERS, checked, seeded
from clusterlib.generators.planted import is_repeat, numbered
from clusterlib.listing import Listing, assemble
from clusterlib.network import Network

WHISKER_SIZES = 4, 20


def ring_of_cliques(cliques: int, size: int) -> Network:
    """Cliques, each joined to the next by one edge. They are the node attribute "group".

    >>> ring_of_cliques(30, 5).n_edges
    330
    """
    size = checked("size", size, 2, 1000, whole=True)
    cliques = checked("cliques", cliques, 3, MAX_MEMBERS // size**2, whole=True)
    firsts = size * np.arange(cliques)
    inside = firsts[:, None, None] + np.column_stack(np.triu_indices(size, 1))
    between = np.column_stack((firsts + size - 1, np.roll(firsts, -1)))
    table = pd.DataFrame({"group": np.arange(cliques).repeat(size) + 1}, numbered(cliques * size))
    members = np.append(inside, between).astype(np.int32)
    return assemble(Listing(table.index, members, nodes=table, known_groups="group"))


def random_graph(nodes: int, edges: int, *, seed: int = 0) -> Network:
    """A simple graph in which every pair is as likely to be linked, so that it has no groups."""
    drawn = blockmodel(nodes, edges, 1, degree_spread=0, seed=seed)
    return replace(drawn, nodes=drawn.nodes[[]], known_groups=None)


def core_with_whiskers(core: int, whiskers: int, *, ties: int = 1, seed: int = 0) -> Network:
    """A random core of so many nodes, and small groups that each hang from it by `ties` edges.

    The whiskers have 4 to 20 nodes. Inside every part a node has up to about eight edges. The node
    attribute "group" is "core", "whisker 1" and so on.

    >>> core_with_whiskers(1000, 10).nodes["group"].nunique()
    11
    """
    core = checked("core", core, 10, MAX_MEMBERS // 100, whole=True)
    whiskers = checked("whiskers", whiskers, 1, MAX_MEMBERS // 1000, whole=True)
    ties, rng = checked("ties", ties, 1, 100, whole=True), seeded(seed)
    sizes = np.append(core, np.geomspace(*WHISKER_SIZES, whiskers).round()).astype(int)
    part = np.arange(len(sizes)).repeat(sizes)
    firsts, nodes = np.cumsum(sizes) - sizes, np.arange(len(part))

    def member_of(parts: Longs) -> Longs:
        return firsts[parts] + rng.integers(sizes[parts])

    following = firsts[part] + (nodes - firsts[part] + 1) % sizes[part]  # keeps a part in one piece
    tied = np.arange(1, len(sizes)).repeat(ties)
    ends = (
        (nodes, following),
        (nodes.repeat(3), member_of(part.repeat(3))),
        (member_of(tied), member_of(0 * tied)),
    )
    pairs = np.sort(np.vstack([np.column_stack(each) for each in ends]).astype(np.int32))
    pairs = pairs[~is_repeat(pairs) & (pairs[:, 0] != pairs[:, 1])]
    names = np.array(["core", *(f"whisker {each + 1}" for each in range(whiskers))])
    table = pd.DataFrame({"group": names[part]}, numbered(len(part)))
    return assemble(Listing(table.index, pairs.ravel(), nodes=table, known_groups="group"))
