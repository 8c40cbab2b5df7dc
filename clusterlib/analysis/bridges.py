"""Bridges: nodes and clusters with many links to two clusters that have few to each other.

Linking to both is scored by the lesser of two surprises: that of the links to one cluster in a
member of the other, and the reverse. A surprise is a Poisson log-likelihood ratio in bits.
"""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy import sparse, special

from clusterlib.analysis.tallies import cells, largest_of_rows, membership, ones_by_group, ranked
from clusterlib.engine.kernel import Floats, Longs
from clusterlib.methods.method import Step
from clusterlib.network import counted

LEAST_RATE = 0.25  # of chance, so that a stray link or two is no great surprise
CANDIDATES = 4  # the clusters that a row links to most
LEAST_GROUP_BITS = 0.1  # for each link of a bridge group


def bridge_nodes(result: Step, count: int | None = 20) -> pd.DataFrame:
    """The nodes that bridge two clusters, best first, indexed by id. Weights are ignored."""
    by_node, by_cluster = _links(result)
    table = _bridging(by_node, by_cluster)
    table.insert(0, "cluster", result.clusters)
    nodes = ranked(table["bits"].to_numpy(), count)
    return _explained(table.iloc[nodes].set_axis(result.network.nodes.index[nodes]))


def bridge_groups(result: Step, count: int | None = 20) -> pd.DataFrame:
    """The clusters that bridge two others, indexed by cluster. The best has most bits a link."""
    _, by_cluster = _links(result)
    outward = by_cluster - sparse.diags_array(by_cluster.diagonal())
    table = _bridging(sparse.csr_array(outward), by_cluster, by_cluster.sum(axis=1))
    per_link = (table["bits"] / table["links"].clip(1)).to_numpy()
    chosen = ranked(per_link - LEAST_GROUP_BITS, count)
    return _explained(table.iloc[chosen].rename_axis("cluster"))


def _links(result: Step) -> tuple[sparse.csr_array, sparse.csr_array]:
    """The links to each cluster, in either direction, from each node and from each cluster."""
    links = result.network.links
    by_node = ones_by_group(links + links.T, result.clusters)
    return by_node, sparse.csr_array(membership(result.clusters).T @ by_node)


def _bridging(
    rows: sparse.csr_array, by_cluster: sparse.csr_array, totals: Floats | None = None
) -> pd.DataFrame:
    """For each row of links to clusters, the two that it bridges best."""
    listed, volumes = rows.tocoo(), np.maximum(by_cluster.sum(axis=1), 1)
    links = rows.sum(axis=1) if totals is None else totals
    places, ranks = largest_of_rows(listed.row, listed.data, CANDIDATES)
    ends, counts = np.zeros((2, CANDIDATES, len(links)), np.int64)
    ends[ranks, listed.row[places]] = listed.col[places]
    counts[ranks, listed.row[places]] = listed.data[places]

    def surprise(seen: Longs, towards: Longs, between: Floats, start: Longs) -> Floats:
        expected = links * np.maximum(
            between / volumes[start], LEAST_RATE * volumes[towards] / volumes.sum()
        )
        return special.kl_div(np.maximum(seen, expected), expected) / np.log(2)

    best = np.zeros((5, len(links)))
    for one, other in combinations(range(CANDIDATES), 2):
        between = cells(by_cluster, ends[one], ends[other])
        bits = np.minimum(
            surprise(counts[one], ends[one], between, ends[other]),
            surprise(counts[other], ends[other], between, ends[one]),
        )
        found = np.array([bits, ends[one], ends[other], counts[one], counts[other]])
        are_apart = between * volumes.sum() < volumes[ends[one]] * volumes[ends[other]]
        best = np.where(are_apart & (bits > best[0]), found, best)
    names = ["one", "other", "links_to_one", "links_to_other"]
    return (
        pd.DataFrame(best[1:].T, columns=names).assign(links=links).astype(int).assign(bits=best[0])
    )


def _explained(table: pd.DataFrame) -> pd.DataFrame:
    reasons = [
        f"Of its {counted(row.links, 'link')}, {row.links_to_one:,} to cluster {row.one} and"
        f" {row.links_to_other:,} to cluster {row.other}, which have few between them."
        for row in table.itertuples()
    ]
    return table.assign(reason=pd.array(reasons, "str"))
