"""A network as the plain graph that cuts are sought in."""

import numpy as np
from scipy import sparse

from clusterlib.engine.edges import Adjacency
from clusterlib.engine.kernel import Ints
from clusterlib.engine.subgraphs import Graph, induced
from clusterlib.network import Network, check_network


def as_matrix(lists: Adjacency | Graph) -> sparse.csr_array:
    n_nodes = len(lists.offsets) - 1
    return sparse.csr_array((lists.weights, lists.neighbours, lists.offsets), (n_nodes, n_nodes))


def plain_graph(network: Network) -> Graph:
    """The undirected edges, or a hypergraph's projection, without those of no weight."""
    check_network(network)
    matrix = as_matrix(network.adjacency).sorted_indices()
    matrix.eliminate_zeros()
    offsets, neighbours = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32)
    return Graph(offsets, neighbours, matrix.data, matrix.sum(axis=1), network.graph.degrees)


def largest_component(network: Network) -> tuple[Graph, Ints]:
    """The plain graph of the component with the most nodes, and their rows in the network."""
    graph = plain_graph(network)
    rows = np.flatnonzero(network.components == 0).astype(np.int32)
    return induced(graph, rows)[0], rows
