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
