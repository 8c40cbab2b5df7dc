"""Graphs from the degree-corrected and the mixed-membership blockmodels."""

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Floats, Ints, Longs
from clusterlib.errors import InputError
from clusterlib.generators.checks import MAX_MEMBERS, checked, seeded
from clusterlib.generators.planted import is_repeat, numbered, uneven_groups
from clusterlib.listing import Listing, assemble
from clusterlib.network import Network
from clusterlib.parameters import Choice

STRUCTURE = Choice(
    "Structure", "Which groups link.", ("assortative", "bipartite", "core-periphery")
)
MAX_GROUPS = 2000
MAX_DRAWS = 30


def blockmodel(
    nodes: int,
    edges: int,
    groups: int,
    structure: str = "assortative",
    *,
    mixing: float = 0.1,
    degree_spread: float = 0.5,
    size_ratio: float = 1,
    seed: int = 0,
) -> Network:
    """A simple graph around planted groups, which are its node attribute "group".

    Args:
        structure: "assortative" groups link inside. The others pair the groups off: "bipartite"
            pairs link only across, and in "core-periphery" the first also links to itself.
        mixing: The share of the edges that ignore the groups.
        degree_spread: The standard deviation of the logarithm of a node's expected degree.
        size_ratio: How many times larger the largest group is than the smallest.

    >>> blockmodel(1000, 8000, 4, "bipartite").n_edges
    8000
    """
    nodes, edges, groups = _counts(nodes, edges, groups)
    rng = seeded(seed)
    labels = uneven_groups(nodes, groups, checked("size_ratio", size_ratio, 1, 1000), rng)
    activity = rng.lognormal(0, checked("degree_spread", degree_spread, 0, 3), nodes)
    order = np.argsort(labels, kind="stable")
    pairs = _draw(
        order, labels[order], activity[order], _pattern(structure, groups), mixing, edges, rng
    )
    table = pd.DataFrame({"group": labels + 1}, numbered(nodes))
    return assemble(Listing(table.index, pairs.ravel(), nodes=table, known_groups="group"))


def mixed_blockmodel(
    nodes: int,
    edges: int,
    groups: int,
    structure: str = "assortative",
    *,
    overlap: float = 0.1,
    mixing: float = 0.02,
    seed: int = 0,
) -> Network:
    """A simple graph whose nodes have a share in each group: "share 1", "share 2" and so on.

    `overlap` is the Dirichlet's α: near 0 each node has one group, and at 1 any mix is as likely.
    The attribute "group" is the largest share. The other arguments are as in `blockmodel`.
    """
    nodes, edges, groups = _counts(nodes, edges, groups)
    checked("nodes × groups", nodes * groups, 1, MAX_MEMBERS)
    rng = seeded(seed)
    shares = rng.dirichlet(np.full(groups, checked("overlap", overlap, 1e-3, 100)), nodes)
    group, node = np.nonzero(shares.T > 1e-6)
    pairs = _draw(node, group, shares[node, group], _pattern(structure, groups), mixing, edges, rng)
    table = pd.DataFrame(shares, numbered(nodes), [f"share {each + 1}" for each in range(groups)])
    table.insert(0, "group", shares.argmax(axis=1) + 1)
    return assemble(Listing(table.index, pairs.ravel(), nodes=table, known_groups="group"))


def _counts(nodes: int, edges: int, groups: int) -> tuple[int, int, int]:
    nodes = checked("nodes", nodes, 2, MAX_MEMBERS // 4, whole=True)
    edges = checked("edges", edges, 1, min(nodes * (nodes - 1) // 2, MAX_MEMBERS // 2), whole=True)
    return nodes, edges, checked("groups", groups, 1, min(nodes, MAX_GROUPS), whole=True)


def _pattern(structure: str, groups: int) -> Floats:
    """The relative rate of links between each two groups."""
    if STRUCTURE.check("structure", structure) == "assortative":
        return np.eye(groups)
    if groups % 2:
        raise InputError(f"A {structure} structure needs an even number of groups.")
    pair = [[0.0 if structure == "bipartite" else 2.0, 1.0], [1.0, 0.0]]
    return np.kron(np.eye(groups // 2), pair).astype(np.float64)


def _draw(
    node: Longs,
    group: Longs,
    weight: Floats,
    pattern: Floats,
    mixing: float,
    count: int,
    rng: np.random.Generator,
) -> Ints:
    """Distinct pairs: first a block, and then each end from its group by weight.

    The three arrays list how much each node belongs to each group, sorted by group.
    """
    volumes = np.bincount(group, weight, len(pattern))
    by_chance, mixing = np.outer(volumes, volumes), checked("mixing", mixing, 0, 1)
    planted = pattern * np.sqrt(by_chance)
    shares = (1 - mixing) * planted / planted.sum() + mixing * by_chance / by_chance.sum()
    bounds, starts = np.cumsum(weight), np.cumsum(volumes) - volumes
    pairs = np.empty((0, 2), np.int32)
    for attempt in range(MAX_DRAWS):
        wanted = min(int((count - len(pairs)) * 1.2 * 1.5**attempt) + 10, 2 * count + 1000)
        blocks = np.repeat(np.arange(shares.size), rng.multinomial(wanted, shares.ravel()))
        ends = np.column_stack(np.divmod(blocks, len(pattern)))
        places = np.searchsorted(bounds, starts[ends] + rng.random(ends.shape) * volumes[ends])
        drawn = np.sort(node[places.clip(max=len(node) - 1)].astype(np.int32), axis=1)
        drawn = drawn[rng.permutation(len(drawn))]
        pairs = np.concatenate((pairs, drawn[drawn[:, 0] != drawn[:, 1]]))
        pairs = pairs[~is_repeat(pairs)]
        if len(pairs) >= count:
            return pairs[:count]
    raise InputError(f"These groups have no room for {count:,} distinct edges.")
