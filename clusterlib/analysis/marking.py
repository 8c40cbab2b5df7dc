"""What each cluster is about: the features that mark it out, and a name from them."""

import numpy as np
import pandas as pd
from scipy import special

from clusterlib.analysis.tallies import COUNT, largest_of_rows, membership
from clusterlib.features import gathered, usual_columns
from clusterlib.methods.method import Step
from clusterlib.methods.pics import PICSStep
from clusterlib.network import Features

IN_A_NAME = 2


def features_of(result: Step) -> Features:
    """Those that PICS used, or for another method those that it would have."""
    if isinstance(result, PICSStep):
        return result.features
    return gathered(result.network, usual_columns(result.network))


def marking_features(result: Step, count: int = 5) -> pd.DataFrame:
    """For each cluster, up to `count` features that its members have far more often than others.

    `inside` and `outside` are the shares of the nodes that have the feature. `bits` is what it
    saves to give the cluster a rate of its own, and must pay for naming the cluster and feature.
    """
    (names, matrix), sizes = features_of(result), np.bincount(result.clusters)
    held = (membership(result.clusters).T @ matrix).tocoo()
    size, n_nodes, holders = sizes[held.row], sizes.sum(), matrix.sum(axis=0)[held.col]
    inside, overall = held.data / size, holders / n_nodes
    outside = (holders - held.data) / np.maximum(n_nodes - size, 1)
    nats = sum(
        nodes * (special.rel_entr(share, overall) + special.rel_entr(1 - share, 1 - overall))
        for nodes, share in ((size, inside), (n_nodes - size, outside))
    )
    table = pd.DataFrame(
        {
            "cluster": held.row,
            "feature": names[held.col],
            "inside": inside,
            "outside": outside,
            "bits": nats / np.log(2),
        }
    )
    table = table[(inside > outside) & (table["bits"] > np.log2(len(sizes) * len(names) or 1))]
    best, _ = largest_of_rows(
        table["cluster"].to_numpy(), table["bits"].to_numpy(), COUNT.check("count", count)
    )
    return table.iloc[best].reset_index(drop=True)


def suggested_names(result: Step) -> pd.Series:
    """A name for each cluster that some feature marks out."""
    marks = marking_features(result, IN_A_NAME)
    return marks.groupby("cluster")["feature"].agg(", ".join).rename("name")
