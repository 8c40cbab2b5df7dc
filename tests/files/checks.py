import numpy as np

from tests.networks import member_lists


def edges_of(network):
    members = (tuple(network.nodes.index[each]) for each in member_lists(network.edges))
    return dict(zip(members, network.edges.weights.tolist(), strict=True))


def assert_same(one, other):
    assert one.nodes.index.equals(other.nodes.index) and one.is_directed == other.is_directed
    assert all(map(np.array_equal, one.arcs or one.edges, other.arcs or other.edges))
