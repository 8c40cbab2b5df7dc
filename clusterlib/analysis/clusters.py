"""What each cluster holds."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from clusterlib.analysis.affinities import clusters_of
from clusterlib.analysis.marking import described, in_brief, marks
from clusterlib.analysis.scores import score_table
from clusterlib.engine.edges import degrees, offsets_of
from clusterlib.engine.kernel import Floats, Ints
from clusterlib.engine.matching import overlaps
from clusterlib.engine.partition import by_size, collapse_edges
from clusterlib.methods.method import Step
from clusterlib.network import Network, check_network

LEADERS, MARKS = 3, 3


def cluster_table(network: Network, clustering: Step | pd.Series) -> pd.DataFrame:
    """A row a cluster, the largest first: its size, the twelve scores, and its leading members.

    `marked_by` has the features and attribute values that mark it out.
    A hypergraph is scored on its projection, and `kept_whole` is the share, by weight, of the
    hyperedges that touch a cluster which lie wholly inside it.

    >>> from clusterlib import fit, load
    >>> karate = load("karate")
    >>> cluster_table(karate, fit(karate, "dcsbm", gamma=1))["size"].tolist()
    [12, 11, 6, 5]
    """
    check_network(network)
    if isinstance(clustering, Step) and clustering.network.nodes.index.equals(network.nodes.index):
        clusters, names = clustering.clusters, pd.RangeIndex(clustering.n_clusters)
    else:
        clusters = by_size(clusters_of(network, clustering))
        labels = clustering.labels if isinstance(clustering, Step) else clustering
        firsts = network.nodes.index[np.unique(clusters, return_index=True)[1]]
        names = pd.Index(labels.set_axis(labels.index.astype("str")).loc[firsts])
    table = _scored(network, clusters, len(names))
    table["leaders"] = _leaders(network, clusters)
    table["marked_by"] = in_brief(marks(described(network), clusters, MARKS))
    return table.fillna({"marked_by": ""}).set_axis(names.rename("cluster"))


def set_scores(network: Network, node_ids: Iterable[Any]) -> pd.Series:
    """The size and the scores of any set of nodes, as in `cluster_table`."""
    check_network(network)
    sides = np.ones(network.n_nodes, np.int32)
    sides[network.rows_of(node_ids)] = 0
    return _scored(network, sides, 2).iloc[0].rename("score")


def _scored(network: Network, clusters: Ints, count: int) -> pd.DataFrame:
    table = score_table(network, clusters, count)
    if network.is_hypergraph:
        table["kept_whole"] = _kept_whole(network, clusters, count)
    return table


def _kept_whole(network: Network, clusters: Ints, count: int) -> Floats:
    edges = network.edges
    spanning, sources = collapse_edges(edges, clusters, count)
    weights = edges.weights.copy()
    weights[sources] = 0
    whole = np.bincount(clusters[edges.members[edges.offsets[:-1]]], weights, count)
    with np.errstate(invalid="ignore"):
        return whole / (whole + degrees(spanning, count))


def _leaders(network: Network, clusters: Ints) -> list[tuple[str, ...]]:
    """The names of the members of highest degree."""
    order, sizes = np.lexsort((-network.degrees, clusters)), np.bincount(clusters)
    ranks = np.arange(len(order)) - np.repeat(offsets_of(sizes)[:-1], sizes)
    names = network.names.iloc[order[ranks < LEADERS]].tolist()
    bounds = offsets_of(np.minimum(sizes, LEADERS)).tolist()
    return [tuple(names[start:stop]) for start, stop in pairwise(bounds)]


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
