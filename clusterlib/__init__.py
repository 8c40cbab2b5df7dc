"""See how a graph or hypergraph clusters.

>>> import clusterlib as cl
>>> cl.fit(cl.load("karate"), "dcsbm", gamma=0.5).n_clusters
2
"""

import lazy_loader

# The names are listed in __init__.pyi, and each is imported when first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
