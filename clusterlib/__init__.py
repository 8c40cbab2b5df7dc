"""See how a graph or hypergraph clusters.

>>> import clusterlib as cl
>>> cl.fit(cl.load("karate"), "dcsbm", gamma=0.5).n_clusters
2
"""

from clusterlib.analysis.affinities import affinity_table, size_table
from clusterlib.analysis.blocks import description_lengths
from clusterlib.analysis.bridges import bridge_groups, bridge_nodes
from clusterlib.analysis.links import held_out_auc, mismatches, missing_links
from clusterlib.analysis.marking import marking_features, suggested_names
from clusterlib.analysis.outliers import outlier_edges, outlier_nodes
from clusterlib.errors import InputError
from clusterlib.files.load import load
from clusterlib.filters import filtered
from clusterlib.forces.layout import layout
from clusterlib.generators.attributed import attributed_graph
from clusterlib.generators.blockmodels import blockmodel, mixed_blockmodel
from clusterlib.generators.hypergraph import hypergraph_blockmodel
from clusterlib.generators.lfr import lfr
from clusterlib.methods import fit, steps
from clusterlib.methods.method import Objective, Step
from clusterlib.network import Network

__all__ = [
    "InputError",
    "Network",
    "Objective",
    "Step",
    "affinity_table",
    "attributed_graph",
    "blockmodel",
    "bridge_groups",
    "bridge_nodes",
    "description_lengths",
    "filtered",
    "fit",
    "held_out_auc",
    "hypergraph_blockmodel",
    "layout",
    "lfr",
    "load",
    "marking_features",
    "mismatches",
    "missing_links",
    "mixed_blockmodel",
    "outlier_edges",
    "outlier_nodes",
    "size_table",
    "steps",
    "suggested_names",
]
