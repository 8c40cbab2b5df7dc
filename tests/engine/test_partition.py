import networkx as nx
import numpy as np

from clusterlib.engine.partition import connected_pieces
from tests.networks import as_networkx, random_multigraph


def test_connected_pieces_are_the_components_within_clusters():
    rng = np.random.default_rng(0)
    network, labels = random_multigraph(rng, 80, 150), rng.integers(3, size=80, dtype=np.int32)
    clusters = [np.flatnonzero(labels == cluster).tolist() for cluster in range(3)]
    expected = {
        frozenset(piece)
        for members in clusters
        for piece in nx.connected_components(as_networkx(network).subgraph(members))
    }
    pieces = connected_pieces(network.edges, labels)
    assert {frozenset(np.flatnonzero(pieces == each).tolist()) for each in pieces} == expected
