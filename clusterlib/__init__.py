"""See how a graph or hypergraph clusters.

>>> import clusterlib as cl
>>> cl.fit(cl.load("karate"), "dcsbm", gamma=0.5).n_clusters
2
"""

from clusterlib.analysis.affinities import affinity_table, size_table
from clusterlib.analysis.blocks import description_lengths
from clusterlib.analysis.links import held_out_auc, mismatches, missing_links
from clusterlib.errors import InputError
from clusterlib.files.load import load
from clusterlib.filters import filtered
from clusterlib.forces.layout import layout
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
    "blockmodel",
    "description_lengths",
    "filtered",
    "fit",
    "held_out_auc",
    "hypergraph_blockmodel",
    "layout",
    "lfr",
    "load",
    "mismatches",
    "missing_links",
    "mixed_blockmodel",
    "size_table",
    "steps",
]
