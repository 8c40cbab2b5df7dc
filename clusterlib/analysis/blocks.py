"""How the blockmodels of a graph see a clustering."""

import numpy as np
import pandas as pd
from scipy import sparse

from clusterlib.analysis.affinities import clusters_of
from clusterlib.engine.kernel import Ints
from clusterlib.methods.dcsbm import DCSBMParameters
from clusterlib.methods.description_length import DescriptionLength, as_counts
from clusterlib.methods.method import Step
from clusterlib.network import Network


def description_lengths(network: Network, clustering: Step | pd.Series) -> pd.Series:
    """The nats that each model takes to describe the graph with these clusters. Lower fits better.

    "one group" is the length with no clusters at all.
    """
    labels, used = clusters_of(network, clustering), getattr(clustering, "parameters", None)
    counts = as_counts(
        used.graph_of(network) if isinstance(used, DCSBMParameters) else network.graph
    )
    length = DescriptionLength(counts)
    lengths = {
        "assortative": length.assortative(labels),
        "general": length.general(labels),
        "general without degree correction": DescriptionLength(counts, False).general(labels),
        "one group": length.general(np.zeros_like(labels)),
    }
    return pd.Series(lengths, name="nats").rename_axis("model")


def affinities(graph: Network, clusters: Ints) -> sparse.csr_array:
    """2M ω_rs: the weight between each two clusters, over what their degrees give by chance."""
    ends, count = clusters[graph.edges.members].reshape(-1, 2).T, int(clusters.max()) + 1
    between = sparse.csr_array((graph.edges.weights, tuple(ends)), shape=(count, count))
    volumes = np.bincount(clusters, graph.degrees)
    inverse = sparse.diags_array(np.divide(1, volumes, out=np.zeros(count), where=volumes > 0))
    return sparse.csr_array(inverse @ (between + between.T) @ inverse * volumes.sum())
