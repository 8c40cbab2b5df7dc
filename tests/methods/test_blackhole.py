from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_mutual_info_score

import clusterlib as cl
from clusterlib.methods.blackhole import BLACKHOLE
from tests.networks import as_networkx, cliques, graph, known_labels, nmi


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


SMALL = {"mean_degree": 20, "max_degree": 50, "sizes": (20, 100)}
BIG = {"mean_degree": 40, "max_degree": 200, "sizes": (200, 600)}


@pytest.mark.parametrize("seed", [11, 12])
@pytest.mark.parametrize(
    ("kind", "mixing", "dimensions", "least"),
    [(SMALL, 0.6, 2, 0.96), (BIG, 0.6, 2, 0.96), (SMALL, 0.7, 16, 0.95)],
)
def test_lfr_communities_come_back(kind, mixing, dimensions, least, seed):
    network = cl.lfr(5000, mixing, seed=seed, **kind)
    assert nmi(network, cl.fit(network, "blackhole", dimensions=dimensions)) >= least


def test_the_departments_come_back(data):
    network = cl.load(data / "email-Eu-core")
    labels = cl.fit(network, "blackhole").labels
    assert adjusted_mutual_info_score(known_labels(network), labels) >= 0.62


def test_noise_stands_alone_then_votes_and_the_polish_raises_modularity():
    network = cl.lfr(2000, 0.6, **SMALL)
    *_, spots, voted, polished = cl.steps(network, "blackhole", polish=True)
    peer = DBSCAN(spots.parameters.radius, min_samples=5).fit(spots.positions.astype(float))
    assert spots.noise.any() and spots.noise.tolist() == (peer.labels_ == -1).tolist()
    assert spots.labels[spots.noise].is_unique and voted.n_clusters == peer.labels_.max() + 1
    before, after = (
        nx.community.modularity(
            as_networkx(network),
            [np.flatnonzero(step.clusters == each) for each in range(step.n_clusters)],
        )
        for step in (voted, polished)
    )
    assert after > before and "polish" in polished.sentence


def test_label_propagation_ends_with_each_node_among_its_commonest_neighbours():
    network = cl.lfr(1000, 0.4, **SMALL)
    result = cl.fit(network, "propagation")
    ties = network.links @ np.eye(result.n_clusters)[result.clusters]
    assert (ties[np.arange(1000), result.clusters] == ties.max(axis=1)).all()
    assert nmi(network, result) > 0.95
