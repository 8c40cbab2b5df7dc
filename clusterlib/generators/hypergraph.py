"""The hypergraph blockmodel."""

import math
from collections.abc import Mapping

from clusterlib.errors import InputError
from clusterlib.generators.checks import MAX_MEMBERS, checked, seeded
from clusterlib.generators.planted import Layer, planted, uneven_groups
from clusterlib.listing import assemble
from clusterlib.network import Network


def hypergraph_blockmodel(
    nodes: int,
    groups: int,
    edges: Mapping[int, tuple[int, float]],
    *,
    degree_spread: float = 0,
    size_ratio: float = 1,
    others_cross: bool = False,
    seed: int = 0,
) -> Network:
    """A random hypergraph around planted groups, which are its node attribute "group".

    Args:
        edges: For each size, how many edges to draw and the chance that each is drawn inside one
            group. The others are drawn from all nodes. Repeats merge, adding up their weights.
        degree_spread: The standard deviation of the logarithm of a node's expected degree.
        size_ratio: How many times larger the largest group is than the smallest.
        others_cross: Whether an edge that is not drawn inside a group must span two or more.

    >>> hypergraph_blockmodel(1000, 5, {3: (2000, 0.9), 40: (10, 0.0)}).size_counts
    {3: 2000, 40: 10}
    """
    nodes = checked("nodes", nodes, 2, MAX_MEMBERS // 4, whole=True)
    groups = checked("groups", groups, 1 + others_cross, nodes, whole=True)
    rng = seeded(seed)
    planted_groups = uneven_groups(nodes, groups, checked("size_ratio", size_ratio, 1, 1000), rng)
    layers = [
        Layer(
            checked("An edge size", size, 2, nodes, whole=True),
            checked("A number of edges", count, 0, math.inf, whole=True),
            planted_groups,
            checked("A chance", inside, 0, 1),
            others_cross,
        )
        for size, (count, inside) in sorted(edges.items())
    ]
    if not layers or sum(layer.size * layer.count for layer in layers) > MAX_MEMBERS:
        raise InputError(f"edges needs at least one size, and at most {MAX_MEMBERS:,} members.")
    activity = rng.lognormal(0, checked("degree_spread", degree_spread, 0, 3), nodes)
    return assemble(planted(layers, rng, activity))
