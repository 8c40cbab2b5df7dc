"""Outliers: the nodes and edges that a clustering describes worst. Weights are ignored."""

import numpy as np
import pandas as pd
from scipy import sparse

from clusterlib.analysis.tallies import cells, largest_of_rows, membership, ones_by_group, ranked
from clusterlib.engine.coding import last_one_bits
from clusterlib.engine.kernel import Longs
from clusterlib.methods.method import Step
from clusterlib.methods.pics import PICSStep
from clusterlib.network import counted


def outlier_nodes(result: Step, count: int | None = 20) -> pd.DataFrame:
    """The nodes that fit their cluster worst, indexed by id.

    Knowing its cluster saves bits on each link and feature of a node. `bits` is how far it falls
    short of a median member with as many. A small cluster is held to the median of all nodes too,
    since it may be where the misfits were gathered.
    """
    clusters, (counts, widths, kinds) = result.clusters, _counts(result)
    by_cluster = sparse.csr_array(membership(clusters).T @ counts)
    listed, ones = counts.tocoo(), counts.sum(axis=1)
    node, own = listed.row, clusters[listed.row]
    chance = widths[listed.col] / widths.sum()
    among_others = cells(by_cluster, own, listed.col) - listed.data
    share = (among_others + chance) / (by_cluster.sum(axis=1)[own] - ones[node] + 1)
    saved = np.log2(share / chance)

    rates = pd.Series(np.bincount(node, listed.data * saved, len(ones))) / pd.Series(ones)
    sizes = np.bincount(clusters)
    trust = sizes / (sizes + sizes.mean())
    typical = (trust * rates.groupby(clusters).median() + (1 - trust) * rates.median()).to_numpy()
    excess = listed.data * (typical[own] - saved)
    bits = np.bincount(node, excess, len(ones)).astype(float)

    nodes = ranked(bits, count)
    places, _ = largest_of_rows(node, excess, 1)
    reasons = []
    for place in places[np.searchsorted(node[places], nodes)]:
        noun, where = kinds[listed.col[place]]
        usual = share[place] * ones[node[place]]
        expected = f"{usual:.1f}" if usual >= 0.05 else "next to none"
        reason = f"Has {counted(int(listed.data[place]), noun)} {where}; {expected} expected."
        if usual > listed.data[place] / 2:
            reason = "It keeps to no cluster in particular."
        reasons.append(reason)
    table = {"cluster": clusters[nodes], "bits": bits[nodes], "reason": pd.array(reasons, "str")}
    return pd.DataFrame(table, result.network.nodes.index[nodes])


def _counts(result: Step) -> tuple[sparse.csr_array, Longs, list[tuple[str, str]]]:
    """Each node's ones in each group of columns, its width, and what a one there is called."""
    links = result.network.links
    parts = [(links, result.clusters, "link", "to cluster")]
    if result.network.is_directed:
        parts.append((links.T, result.clusters, "link", "from cluster"))
    if isinstance(result, PICSStep):
        parts.append((result.features.matrix, result.feature_groups, "feature", "of feature group"))
    counts = sparse.hstack([ones_by_group(matrix, labels) for matrix, labels, *_ in parts], "csr")
    widths = np.concatenate([np.bincount(labels) for _, labels, *_ in parts])
    return (
        counts,
        widths,
        [
            (noun, f"{where} {group}")
            for _, labels, noun, where in parts
            for group in range(labels.max(initial=-1) + 1)
        ],
    )


def outlier_edges(result: Step, count: int | None = 20) -> pd.DataFrame:
    """The links in blocks that are sparser than the whole, by the bits that each costs its block.

    Within a block, links between nodes with few others come first.
    """
    network, clusters, sizes = result.network, result.clusters, np.bincount(result.clusters)
    links = network.links if network.is_directed else sparse.triu(network.links)
    sources, targets = links.tocoo().coords
    blocks = sparse.csr_array(membership(clusters).T @ ones_by_group(network.links, clusters))
    ends = clusters[sources], clusters[targets]
    ones, pairs = cells(blocks, *ends), (sizes[ends[0]] * sizes[ends[1]]).astype(float)
    bits = last_one_bits(ones, pairs) * (ones / pairs < network.links.nnz / network.n_nodes**2)
    degrees = np.diff(network.links.indptr)
    by_degree = np.argsort(degrees[sources] + degrees[targets], kind="stable")
    chosen = by_degree[ranked(bits[by_degree], count)]
    joiner = "from cluster {} to {}" if network.is_directed else "between clusters {} and {}"
    reasons = [
        f"{'The only link' if ones[edge] == 1 else f'One of {ones[edge]:,.0f} links'}"
        f" {joiner.format(ends[0][edge], ends[1][edge])}, among {pairs[edge]:,.0f} pairs."
        for edge in chosen
    ]
    source, target = (network.nodes.index[each[chosen]] for each in (sources, targets))
    return pd.DataFrame(
        {
            "source": source,
            "target": target,
            "bits": bits[chosen],
            "reason": pd.array(reasons, "str"),
        }
    )
