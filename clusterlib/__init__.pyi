from .analysis.affinities import affinity_table, size_table
from .analysis.blocks import description_lengths
from .analysis.bounds import bound_steps, conductance_bounds
from .analysis.bridges import bridge_groups, bridge_nodes
from .analysis.clusters import cluster_table, set_scores
from .analysis.compactness import compactness, compactness_steps
from .analysis.comparison import compare
from .analysis.links import held_out_auc, mismatches, missing_links
from .analysis.marking import marking_features, suggested_names
from .analysis.null_model import null_check, null_check_steps
from .analysis.outliers import outlier_edges, outlier_nodes
from .analysis.profiles import profile, profile_steps
from .analysis.ranking import compare_methods, compare_methods_steps
from .analysis.recovery import recovery
from .analysis.rewiring import rewired
from .analysis.stability import stability, stability_steps
from .analysis.sweeps import sweep, sweep_steps
from .errors import InputError
from .files.load import load
from .filters import filtered, subnetwork
from .forces.layout import layout
from .generators.attributed import attributed_graph
from .generators.blockmodels import blockmodel, mixed_blockmodel
from .generators.hypergraph import hypergraph_blockmodel
from .generators.lfr import lfr
from .generators.simple import core_with_whiskers, random_graph, ring_of_cliques
from .methods import fit, move_gains, moves, steps
from .methods.method import Objective, Step
from .network import Network
from .study.exports import export
from .study.retelling import methods_note, script
from .study.saved import open_workspace
from .study.tables import node_table
from .ui.explorer import explore

__all__ = [
    "InputError",
    "Network",
    "Objective",
    "Step",
    "affinity_table",
    "attributed_graph",
    "blockmodel",
    "bound_steps",
    "bridge_groups",
    "bridge_nodes",
    "cluster_table",
    "compactness",
    "compactness_steps",
    "compare",
    "compare_methods",
    "compare_methods_steps",
    "conductance_bounds",
    "core_with_whiskers",
    "description_lengths",
    "explore",
    "export",
    "filtered",
    "fit",
    "held_out_auc",
    "hypergraph_blockmodel",
    "layout",
    "lfr",
    "load",
    "marking_features",
    "methods_note",
    "mismatches",
    "missing_links",
    "mixed_blockmodel",
    "move_gains",
    "moves",
    "node_table",
    "null_check",
    "null_check_steps",
    "open_workspace",
    "outlier_edges",
    "outlier_nodes",
    "profile",
    "profile_steps",
    "random_graph",
    "recovery",
    "rewired",
    "ring_of_cliques",
    "script",
    "set_scores",
    "size_table",
    "stability",
    "stability_steps",
    "steps",
    "subnetwork",
    "suggested_names",
    "sweep",
    "sweep_steps",
]
