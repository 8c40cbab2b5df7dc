from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import clusterlib as cl
from clusterlib.render import lettering, notes
from clusterlib.render.looks import Appearance
from clusterlib.render.palette import DARK
from clusterlib.render.scene import Scene, Window
from clusterlib.render.subject import Subject
from tests.networks import graph


def scene_of(network, **forces):
    positions = cl.layout(network, **forces).to_numpy(np.float32)
    return Scene(network, positions, Window(726, 568).view(positions))


def overlaps(scene):
    gaps = squareform(pdist(scene.points)) - scene.radii - scene.radii[:, None]
    return np.count_nonzero(np.triu(gaps < 0, 1))


@pytest.mark.parametrize("exponent", [None, 0.01])
def test_marks_are_sized_by_degree_and_do_not_overlap(exponent):
    scene = scene_of(cl.load("les-miserables"), exponent=exponent)
    assert not overlaps(scene)
    assert (np.diff(scene.radii[np.argsort(scene.network.degrees)]) >= 0).all()
    assert scene.radii.max() > 2 * scene.radii.min()


@pytest.mark.parametrize("name", ["polblogs.gml", "house-committees", "email-Eu-core"])
def test_marks_of_real_networks_do_not_overlap(data, name):
    assert not overlaps(scene_of(cl.load(data / name)))


def test_coincident_nodes_part():
    positions = np.zeros((50, 2), np.float32)
    assert not overlaps(Scene(graph([], n_nodes=50), positions, Window(400, 400).view(positions)))


def test_labels_touch_neither_each_other_nor_the_nodes():
    scene = scene_of(cl.load("les-miserables"))
    subject = Subject(
        scene.network, cl.fit(scene.network, "dcsbm", gamma=1), names={0: "Barricade"}
    )
    labels = notes.cluster_labels(scene, subject.style(1).titles) + notes.node_labels(
        scene, scene.exposed
    )
    texts = lettering.placed(labels, np.column_stack((scene.points, scene.radii)), scene.view)
    assert len(texts) > 25 and "0 Barricade" in [text.text for text in texts]
    for one, other in combinations(texts, 2):
        assert abs(one.x - other.x) > (one.room + other.room) / 2 or abs(one.y - other.y) > 11
    for text in (text for text in texts if not text.badge):
        beyond = np.abs(scene.points - (text.x, text.y)) - (text.room / 2, 5.5)
        assert (np.hypot(*beyond.clip(0).T) >= scene.radii).all()


def test_a_collapsed_cluster_is_a_disc_by_its_size_until_it_is_opened():
    result = cl.fit(cl.blockmodel(600, 6000, 4, size_ratio=4), "blackhole")
    sizes, flat = np.bincount(result.clusters), result.motion.drawn
    _, closed = Subject(result.network, result).arranged(flat)
    areas = closed.circles[:, 2] ** 2
    assert areas / areas.sum() == pytest.approx(sizes[:4] / sizes[:4].sum(), rel=1e-4)
    assert closed.is_covered.mean() > 0.95

    positions, bodies = Subject(result.network, result, lit=1).arranged(flat)
    assert bodies.clusters.tolist() == [0, 2, 3]
    assert pdist(positions[result.clusters == 1]).min() > 0.02
    everything = Subject(result.network, result, appearance=Appearance(open_clusters=True))
    assert not everything.arranged(flat)[1].is_covered.any()


def test_a_node_that_has_just_moved_is_ringed_and_named():
    network = cl.load("les-miserables")
    run = [*cl.moves(network, "dcsbm", gamma=1)]
    step, scene = next(each for each in run if each.moved is not None), scene_of(network)
    flags = Subject(network, step, appearance=Appearance(node_names=False)).flags
    (ring,) = notes.outlines(scene, flags, DARK)
    assert np.mean(ring[0], axis=0) == pytest.approx(scene.points[step.moved[0]], abs=0.1)
    assert ring[1] == DARK.accent
    (label,) = notes.node_labels(scene, np.empty(0, np.int64), flags)
    assert label.text == network.names.iloc[step.moved[0]]
    assert not Subject(network, run[-1]).flags
