"""What each cluster holds."""

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Ints
from clusterlib.engine.matching import overlaps
from clusterlib.network import Network


def describe_clusters(network: Network, clusters: Ints, groups: pd.Series | None) -> pd.DataFrame:
    """A row a cluster: its size, its best-connected member, and its commonest group and share."""
    sizes = np.bincount(clusters)
    leaders = pd.Series(network.degrees).groupby(clusters).idxmax()
    table = pd.DataFrame({"size": sizes, "leader": network.names.iloc[leaders].to_numpy()})
    if groups is not None:
        codes, values = pd.factorize(groups)
        if pd.api.types.is_numeric_dtype(values):  # a bare number would say little
            values = f"{groups.name} " + values.astype("str")
        cluster, group, shared = overlaps(clusters[codes >= 0], codes[codes >= 0])
        commonest = pd.DataFrame(
            {"group": values[group], "share": shared / sizes[cluster]}, cluster
        )
        table = table.join(commonest[~commonest.index.duplicated()].astype({"group": "str"}))
    return table
