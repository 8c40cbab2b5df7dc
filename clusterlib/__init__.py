"""See how a graph or hypergraph clusters.

>>> import clusterlib as cl
>>> cl.fit(cl.load("karate"), "dcsbm", gamma=0.5).n_clusters
2
"""

from clusterlib.analysis.affinities import affinity_table, size_table
from clusterlib.analysis.blocks import description_lengths
from clusterlib.analysis.bounds import bound_steps, conductance_bounds
from clusterlib.analysis.clusters import cluster_table, set_scores
from clusterlib.analysis.compactness import compactness, compactness_steps
from clusterlib.analysis.comparison import compare
from clusterlib.analysis.links import held_out_auc, mismatches, missing_links
from clusterlib.analysis.null_model import null_check, null_check_steps
from clusterlib.analysis.profiles import profile, profile_steps
from clusterlib.analysis.ranking import compare_methods, compare_methods_steps
from clusterlib.analysis.rewiring import rewired
from clusterlib.analysis.stability import stability, stability_steps
from clusterlib.analysis.sweeps import sweep, sweep_steps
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
    "bound_steps",
    "cluster_table",
    "compactness",
    "compactness_steps",
    "compare",
    "compare_methods",
    "compare_methods_steps",
    "conductance_bounds",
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
    "null_check",
    "null_check_steps",
    "profile",
    "profile_steps",
    "rewired",
    "set_scores",
    "size_table",
    "stability",
    "stability_steps",
    "steps",
    "sweep",
    "sweep_steps",
]
