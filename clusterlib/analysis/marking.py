"""What each cluster is about: the features that mark it out, and a name from them."""

import numpy as np
import pandas as pd
from scipy import special

from clusterlib.analysis.tallies import COUNT, largest_of_rows, membership
from clusterlib.engine.kernel import Ints
from clusterlib.features import descriptive_columns, gathered
from clusterlib.methods.method import Step
from clusterlib.methods.pics import PICSStep
from clusterlib.network import Features, Network

IN_A_NAME = 2


def marking_features(result: Step, count: int = 5) -> pd.DataFrame:
    """For each cluster, up to `count` features that its members have far more often than others.

    They are among those that PICS used, or for another method, all features and attribute values.
    `inside` and `outside` are the shares of the nodes that have the feature. `bits` is what it
    saves to give the cluster a rate of its own, and must pay for naming the cluster and feature.
    """
    features = result.features if isinstance(result, PICSStep) else described(result.network)
    return marks(features, result.clusters, count)


def described(network: Network) -> Features:
    return gathered(network, descriptive_columns(network))


def in_brief(marked: pd.DataFrame) -> pd.Series:
    """A phrase for each cluster in a table of marks."""
    phrases = [
        f"{row.feature} ({row.inside:.0%} against {row.outside:.0%})" for row in marked.itertuples()
    ]
    return pd.Series(phrases, marked["cluster"], "str").groupby(level=0).agg(", ".join)


def marks(features: Features, clusters: Ints, count: int) -> pd.DataFrame:
    (names, matrix), sizes = features, np.bincount(clusters)
    held = (membership(clusters).T @ matrix).tocoo()
    size, n_nodes, holders = sizes[held.row], sizes.sum(), matrix.sum(axis=0)[held.col]
    inside, overall = held.data / size, holders / n_nodes
    outside = np.where(
        size < n_nodes, (holders - held.data) / np.maximum(n_nodes - size, 1), inside
    )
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
    return (
        marking_features(result, IN_A_NAME)
        .groupby("cluster")["feature"]
        .agg(", ".join)
        .rename("name")
    )
