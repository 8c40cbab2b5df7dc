"""Graphs whose nodes have features, with planted groups of both, bridges and outliers."""

from dataclasses import replace

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Floats, Longs
from clusterlib.generators.checks import MAX_MEMBERS, checked, seeded
from clusterlib.generators.planted import is_repeat, numbered
from clusterlib.listing import Listing, assemble
from clusterlib.network import Network

ANYWHERE = -1
SECOND_TOPIC = 0.3  # the share of a node's features that come from its group's second topic


def attributed_graph(
    nodes: int = 1000,
    groups: int = 5,
    features: int = 200,
    feature_groups: int = 5,
    *,
    degree: float = 20,
    features_each: float = 15,
    mixing: float = 0.05,
    bridges: int = 0,
    outliers: int = 0,
    seed: int = 0,
) -> Network:
    """A graph in which each group links inside itself and favours two groups of features.

    The node attribute "group" is a node's planted group, or "bridge" or "outlier". A feature
    named topic3-7 is in feature group 3.

    Args:
        degree: About how many links a node has, and `features_each` how many features.
        mixing: The share of the links and features that ignore the groups.
        bridges: How many nodes divide their links and features between two groups.
        outliers: How many nodes draw theirs from anywhere.

    >>> attributed_graph(bridges=10).nodes["group"].value_counts()["bridge"].item()
    10
    """
    nodes = checked("nodes", nodes, 2, MAX_MEMBERS // 4, whole=True)
    bridges = checked("bridges", bridges, 0, nodes // 4, whole=True)
    outliers = checked("outliers", outliers, 0, nodes // 4, whole=True)
    groups = checked("groups", groups, 1 + bool(bridges), nodes // 2, whole=True)
    features = checked("features", features, 1, MAX_MEMBERS // 4, whole=True)
    topics = checked("feature_groups", feature_groups, 1, features, whole=True)
    degree = checked("degree", degree, 0, min(nodes, MAX_MEMBERS / nodes))
    features_each = checked("features_each", features_each, 0, min(features, MAX_MEMBERS / nodes))
    mixing, rng = checked("mixing", mixing, 0, 1), seeded(seed)

    # Members come first, and node i is in group i modulo their number. So is a feature.
    n_members = nodes - bridges - outliers
    role = np.repeat(["member", "bridge", "outlier"], [n_members, bridges, outliers])
    home = np.arange(nodes) % groups
    second = np.where(
        role == "bridge", (home + rng.integers(1, max(groups, 2), nodes)) % groups, home
    )

    def wishes(means: Floats) -> tuple[Longs, Longs]:
        """A node for each link or feature that it draws, and the group that it draws from."""
        owners = np.repeat(np.arange(nodes), rng.poisson(means))
        wanted = np.where(np.arange(len(owners)) % 2, home[owners], second[owners])
        is_loose = (role == "outlier")[owners] | (rng.random(len(owners)) < mixing)
        return owners, np.where(is_loose, ANYWHERE, wanted)

    def one_of(wanted: Longs, n_groups: int, count: int) -> Longs:
        within = wanted + n_groups * rng.integers(np.maximum(-((wanted - count) // n_groups), 1))
        return np.where(wanted == ANYWHERE, rng.integers(count, size=len(wanted)), within)

    # Only members are linked to, so they draw half of their links and the others draw all.
    sources, wanted = wishes(np.where(role == "member", degree / 2, degree))
    pairs = np.sort(np.column_stack((sources, one_of(wanted, groups, n_members))).astype(np.int32))
    pairs = pairs[~is_repeat(pairs) & (pairs[:, 0] != pairs[:, 1])]

    owners, wanted = wishes(np.full(nodes, features_each))
    shift = (1 + wanted // topics) * (rng.random(len(owners)) < SECOND_TOPIC)
    held = one_of(
        np.where(wanted == ANYWHERE, ANYWHERE, (wanted + shift) % topics), topics, features
    )
    names = pd.Index([f"topic{each % topics + 1}-{each // topics + 1}" for each in range(features)])

    ids = numbered(nodes)[rng.permutation(nodes)]
    table = pd.DataFrame({"node": ids[owners], "feature": names[held]})
    planted = pd.DataFrame({"group": np.where(role == "member", (home + 1).astype(str), role)}, ids)
    listing = Listing(ids, pairs.ravel(), nodes=planted, features=table, known_groups="group")
    return replace(assemble(listing), name="attributed graph")
