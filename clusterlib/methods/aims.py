"""The aims of Louvain's searches: each objective, and the moves that its kernel tries."""

from functools import partial

import numpy as np

from clusterlib.engine import edges
from clusterlib.engine.edges import Edges
from clusterlib.engine.kernel import Floats, Ints, Longs
from clusterlib.methods.tally import Tally
from clusterlib.methods.trail import Aim
from clusterlib.network import Network


def modularity_aim(graph: Network, gamma: float, name: str = "modularity") -> Aim:
    return Aim(name, partial(_modularity, graph, gamma), partial(_completing, graph, None))


def all_or_nothing_aim(network: Network, sizes: Longs, beta: Floats, gamma: Floats) -> Aim:
    """J, with a β and a γ for each of `sizes`."""
    targets = partial(_completing, network, sizes[beta > 0])
    return Aim("J", partial(_all_or_nothing, network, beta, gamma), targets)


def _modularity(graph: Network, gamma: float, labels: Ints) -> float:
    return Tally.of(graph, labels).modularity(gamma)


def _all_or_nothing(network: Network, beta: Floats, gamma: Floats, labels: Ints) -> float:
    return Tally.of(network, labels).value(beta, gamma)


def _edges_of(network: Network, node: int) -> Edges:
    held = network.incidence
    return edges.take(network.edges, held.edges[held.offsets[node] : held.offsets[node + 1]])


def neighbouring(network: Network, labels: Ints, node: int) -> Ints:
    """The other clusters that a node's edges touch."""
    return np.setdiff1d(labels[_edges_of(network, node).members], labels[node])


def _completing(network: Network, sizes: Longs | None, labels: Ints, node: int) -> Ints:
    """The clusters in which a node would make an edge whole; and on a graph, being alone."""
    own, found = _edges_of(network, node), set()
    for members, weight in zip(np.split(own.members, own.offsets[1:]), own.weights, strict=False):
        counts = weight > 0 and (sizes is None or len(members) in sizes)
        if counts and len(others := set(labels[members[members != node]].tolist())) == 1:
            found |= others
    if not network.is_hypergraph and np.count_nonzero(labels == labels[node]) > 1:
        found.add(labels.max() + 1)
    return np.array(sorted(found - {labels[node]}), np.int32)
