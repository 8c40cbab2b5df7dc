"""Which cluster of one partition became which of another."""

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Ints, Longs


def overlaps(one: Ints, other: Ints | Longs) -> tuple[Longs, Longs, Longs]:
    """The pairs of labels that share nodes, and how many they share, the most first."""
    keys, shared = np.unique((one.astype(np.int64) << 32) + other, return_counts=True)
    order = np.argsort(-shared, kind="stable")
    return keys[order] >> 32, keys[order] & 0xFFFFFFFF, shared[order]


def inherit(clusters: Ints, before: Ints | None) -> Ints:
    """An identity for each cluster: that of the one it most overlaps in `before`, or a free one.

    `before` holds an identity for each node, and each identity passes to one cluster at most.
    """
    identities = np.full(clusters.max() + 1, -1, np.int32)
    if before is not None:
        heirs, forebears, _ = overlaps(clusters, before)
        while len(heirs):  # pairs that are each other's best, which is the greedy matching
            is_mutual = ~(pd.Index(heirs).duplicated() | pd.Index(forebears).duplicated())
            identities[heirs[is_mutual]] = forebears[is_mutual]
            is_open = (identities[heirs] < 0) & ~np.isin(forebears, forebears[is_mutual])
            heirs, forebears = heirs[is_open], forebears[is_open]
    is_new = identities < 0
    identities[is_new] = np.setdiff1d(np.arange(len(identities)), identities)[: is_new.sum()]
    return identities
