import numpy as np
import pytest

import clusterlib as cl
from clusterlib.generators.planted import Layer, planted, uneven_groups
from tests.networks import member_lists


def test_the_asked_share_of_edges_lies_inside_a_group():
    rng = np.random.default_rng(0)
    groups = uneven_groups(2000, 20, 4, rng)
    edges = planted([Layer(4, 5000, groups, inside=0.7)], rng).members.reshape(-1, 4)
    assert len(edges) == 5000 and (np.diff(edges, axis=1) > 0).all()
    assert (np.ptp(groups[edges], axis=1) == 0).mean() == pytest.approx(0.7, abs=0.02)
    assert np.bincount(groups).max() / np.bincount(groups).min() == pytest.approx(4, rel=0.05)


def test_degrees_follow_activity():
    rng, activity = np.random.default_rng(0), np.repeat([1.0, 3.0], 500)
    degrees = np.bincount(planted([Layer(2, 40_000, np.arange(1000) % 5)], rng, activity).members)
    assert degrees[500:].mean() / degrees[:500].mean() == pytest.approx(3, rel=0.05)


def test_the_blockmodel_takes_any_size_and_uneven_degrees():
    network = cl.hypergraph_blockmodel(
        400, 4, {2: (4000, 0), 95: (8, 1)}, degree_spread=1, others_cross=True
    )
    groups = network.nodes["group"].to_numpy()
    assert network.size_weights[[2, 95]].tolist() == [4000, 8]
    assert all(
        (np.ptp(groups[each]) == 0) == (len(each) == 95) for each in member_lists(network.edges)
    )
    assert network.degrees.max() > 5 * np.median(network.degrees)
    with pytest.raises(cl.InputError, match="size 101 does not fit"):
        cl.hypergraph_blockmodel(400, 4, {101: (1, 0.5)})


@pytest.mark.parametrize(
    ("structure", "linked"),
    [
        ("assortative", [[1, 0], [0, 1]]),
        ("bipartite", [[0, 1], [1, 0]]),
        ("core-periphery", [[1, 1], [1, 0]]),
    ],
)
def test_a_blockmodel_links_only_the_blocks_of_its_structure(structure, linked):
    network = cl.blockmodel(400, 3000, 4, structure, mixing=0)
    ends, seen = network.nodes["group"].to_numpy()[network.edges.members] - 1, np.zeros((4, 4))
    seen[ends[::2], ends[1::2]] = seen[ends[1::2], ends[::2]] = 1
    assert np.array_equal(seen, np.kron(np.eye(2), linked))
    assert network.n_edges == 3000 and network.edges.weights.max() == 1


def test_mixed_links_follow_the_shares():
    network = cl.mixed_blockmodel(500, 6000, 3, overlap=0.3, mixing=0)
    shares = network.nodes.filter(like="share").to_numpy()
    alike = (shares @ shares.T)[np.triu_indices(500, 1)]
    ends = network.edges.members
    seen = (shares[ends[::2]] * shares[ends[1::2]]).sum(axis=1).mean()
    assert seen == pytest.approx(np.average(alike, weights=alike), rel=0.04)


@pytest.mark.parametrize("mixing", [0.1, 0.6])
def test_lfr_keeps_to_its_arguments(mixing):
    network = cl.lfr(5000, mixing, mean_degree=15, sizes=(80, 200))
    groups, ends = network.nodes["group"].to_numpy(), network.edges.members
    assert network.nodes["group"].value_counts().between(80, 200).all()
    assert (
        network.degrees.mean() == pytest.approx(15, rel=0.03) and 45 < network.degrees.max() <= 50
    )
    assert (groups[ends[::2]] != groups[ends[1::2]]).mean() == pytest.approx(mixing, abs=0.01)
    assert network.edges.weights.max() == 1 and (ends[::2] != ends[1::2]).all()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: cl.lfr(1000, 0.1, sizes=(5, 10)), "too small for these degrees"),
        (lambda: cl.blockmodel(20, 150, 4, mixing=0), "no room for 150"),
        (lambda: cl.blockmodel(20, 30, 3, "bipartite"), "even number"),
    ],
)
def test_what_cannot_be_drawn_is_refused(make, cause):
    with pytest.raises(cl.InputError, match=cause):
        make()
