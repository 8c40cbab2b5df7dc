import numpy as np
import pytest

from clusterlib.analysis.rewiring import rewired
from tests.networks import graph, hypergraph, member_lists, random_groups

RNG = np.random.default_rng(0)
PAIRS = np.unique(np.sort(RNG.integers(200, size=(1500, 2))), axis=0)  # with some loops
NETWORKS = {
    "graph": graph(PAIRS),
    "weighted": graph(PAIRS, RNG.integers(1, 4, len(PAIRS))),
    "directed": graph([*PAIRS[::2], *PAIRS[1::2, ::-1]], directed=True),
    "hypergraph": hypergraph(random_groups(RNG, 200, 600, [3, 4, 9])),
}


def edge_set(network):
    return {tuple(members) for members in member_lists(network.arcs or network.edges)}


@pytest.mark.parametrize("network", NETWORKS.values(), ids=NETWORKS)
def test_rewiring_keeps_degrees_sizes_and_loops_and_little_else(network):
    shuffled = rewired(network, 1)
    before, after = edge_set(network), edge_set(shuffled)
    assert np.array_equal(shuffled.degrees, network.degrees)
    assert sorted(map(len, before)) == sorted(map(len, after))
    assert {e for e in before if e[0] == e[1]} == {e for e in after if e[0] == e[1]}
    assert len(before & after) < 0.15 * len(before)
    assert after == edge_set(rewired(network, 1)) != edge_set(rewired(network, 2))
    if network.is_directed:
        assert sorted(network.arcs.members[::2]) == sorted(shuffled.arcs.members[::2])


def test_weights_that_all_differ_keep_weighted_degrees_roughly():
    network = graph(PAIRS, np.random.default_rng(1).random(len(PAIRS)))
    shuffled = rewired(network)
    assert shuffled.degrees == pytest.approx(network.degrees, rel=0.05)
    assert len(edge_set(network) & edge_set(shuffled)) < 0.2 * len(PAIRS)
