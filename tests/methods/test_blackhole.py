from dataclasses import replace

import numpy as np
import pytest

import clusterlib as cl
from clusterlib.methods.blackhole import BLACKHOLE
from tests.networks import cliques, graph, nmi


@pytest.mark.parametrize("seed", range(5))
def test_it_finds_the_conferences(data, seed):
    network = cl.load(data / "football.gml")
    assert nmi(network, cl.fit(network, "blackhole", seed)) >= 0.85


def test_no_cluster_spans_two_components_however_large_the_radius():
    labels = cl.fit(graph(cliques(3, 6), n_nodes=28), "blackhole", radius=100).labels
    assert labels.tolist() == sorted([0, 1, 2] * 6) + list(range(3, 13))


def test_the_clusters_are_the_points_of_the_layout():
    result = cl.fit(cl.load("papers"), "blackhole", dimensions=3)
    assert result.positions.shape == (800, 3)
    largest = result.positions[result.clusters == 0]
    assert np.median(np.linalg.norm(largest - np.median(largest, axis=0), axis=1)) < 0.02


def test_a_new_radius_needs_no_new_layout_but_new_gravity_does():
    network = cl.load("les-miserables")
    result = cl.fit(network, "blackhole")
    revised = BLACKHOLE.revise(result, replace(result.parameters, radius=1.0, min_points=3))
    assert revised.labels.equals(cl.fit(network, "blackhole", radius=1, min_points=3).labels)
    assert not revised.labels.equals(result.labels)
    assert BLACKHOLE.revise(result, replace(result.parameters, gravity=1.0)) is None
