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
from .methods import fit, steps
from .methods.method import Objective, Step
from .network import Network
from .study.exports import export
from .study.retelling import methods_note, script
from .study.saved import open_workspace
from .study.tables import node_table

__all__ = ["affinity_table", "size_table", "description_lengths", "bound_steps", "conductance_bounds", "bridge_groups", "bridge_nodes", "cluster_table", "set_scores", "compactness", "compactness_steps", "compare", "held_out_auc", "mismatches", "missing_links", "marking_features", "suggested_names", "null_check", "null_check_steps", "outlier_edges", "outlier_nodes", "profile", "profile_steps", "compare_methods", "compare_methods_steps", "rewired", "stability", "stability_steps", "sweep", "sweep_steps", "InputError", "load", "filtered", "subnetwork", "layout", "attributed_graph", "blockmodel", "mixed_blockmodel", "hypergraph_blockmodel", "lfr", "fit", "steps", "Objective", "Step", "Network", "export", "methods_note", "script", "open_workspace", "node_table"]
