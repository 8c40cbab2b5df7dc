"""See how a graph or hypergraph clusters.

>>> import clusterlib as cl
>>> cl.fit(cl.load("karate"), "dcsbm", gamma=0.5).n_clusters
2
"""

from clusterlib.errors import InputError
from clusterlib.files.load import load
from clusterlib.forces.layout import layout
from clusterlib.methods import fit, steps
from clusterlib.methods.method import Objective, Step
from clusterlib.network import Network

__all__ = ["InputError", "Network", "Objective", "Step", "fit", "layout", "load", "steps"]
