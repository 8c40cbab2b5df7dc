"""Two graphs that mislead modularity: a ring of cliques, and pure noise."""

from dataclasses import replace

import numpy as np
import pandas as pd

from clusterlib.generators.blockmodels import blockmodel
from clusterlib.generators.checks import MAX_MEMBERS, checked
from clusterlib.generators.planted import numbered
from clusterlib.listing import Listing, assemble
from clusterlib.network import Network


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
