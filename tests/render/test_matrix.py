import numpy as np
import pytest

import clusterlib as cl
from clusterlib.render import matrix, palette
from clusterlib.render.arrangement import Arrangement
from clusterlib.render.scene import Window
from clusterlib.render.subject import Subject
from tests.networks import TWO_TRIANGLES, cliques, graph


def drawn(result, mode, lit=None, zoom=1):
    """The picture, and for each matrix in it the colour at the middle of every cell."""
    arranged, window = Arrangement(result.network, result), Window(700, 500)
    style = matrix.MatrixStyle.of(Subject(result.network, result, lit=lit), mode, window)
    view = window.view(arranged.corners(mode))
    picture, cells = matrix.paint(arranged, style, view._replace(scale=zoom * view.scale)), []
    for _, *axes in arranged.panels(mode, view):
        rows, columns = (
            axis.pixel(np.argsort(axis.sorting.order) + 0.5).astype(int) for axis in axes
        )
        cells.append(picture.image[rows][:, columns].astype(int))
    return picture, cells


@pytest.mark.parametrize("directed", [False, True])
def test_the_inked_cells_are_the_links_in_their_clusters_colour(directed):
    pairs = np.random.default_rng(0).permutation(6)[TWO_TRIANGLES]
    result = cl.fit(graph(pairs, directed=directed), "dcsbm", gamma=1)
    picture, (cells,) = drawn(result, "links")
    expected = np.zeros((6, 6), bool)
    expected[tuple(pairs.T)] = True
    assert np.array_equal(cells.min(axis=2) < 200, expected if directed else expected | expected.T)
    colour = palette.rgb(palette.FIRST_COLOURS[result.clusters[pairs[0, 0]]])
    assert cells[tuple(pairs[0])] == pytest.approx(colour, abs=5)
    assert sorted(text.text for text in picture.texts) == list("012345")


def test_affinities_are_against_chance():
    result = cl.fit(graph(TWO_TRIANGLES), "dcsbm", gamma=1)
    assert Arrangement(result.network, result).affinities.toarray() == pytest.approx(
        np.array([[6, 1], [1, 6]]) * 14 / 49
    )
    assert [text.text for text in drawn(result, "affinities")[0].texts[-4:]] == [
        "1.7",
        "0.3",
        "0.3",
        "1.7",
    ]


def test_mismatches_are_marked_beside_the_prediction():
    pairs = [pair for pair in cliques(2, 8) if pair != (3, 2)] + [(0, 9)]
    _, (observed, predicted) = drawn(cl.fit(graph(pairs), "mmsb", groups=2), "predicted")
    for cell, colour in (
        ((3, 2), matrix.FALSE),
        ((0, 9), matrix.MISSED),
        ((5, 4), palette.LIGHT.ink),
    ):
        assert observed[cell] == pytest.approx(palette.rgb(colour), abs=8)
    assert predicted[3, 2].sum() < 500 < 700 < predicted[5, 12].sum()


def test_a_picked_out_cluster_stands_out_and_any_zoom_draws():
    result = cl.fit(cl.load("papers"), "dcsbm", gamma=1)
    plain, lit = (255 - drawn(result, "links", each)[1][0] for each in (None, 0))
    is_other = result.clusters > 0
    assert lit[is_other][:, is_other].sum() < 0.4 * plain[is_other][:, is_other].sum()
    assert all(
        drawn(result, mode, zoom=zoom)[0].image.size
        for mode in ("links", "affinities")
        for zoom in (1e-4, 1e4)
    )


def test_features_stand_beside_the_links_on_the_same_rows():
    network = cl.attributed_graph(60, 3, 24, 3, degree=12, features_each=6)
    result = cl.fit(network, "pics")
    _, (links, features) = drawn(result, "links")
    assert np.array_equal(links.min(axis=2) < 200, network.links.toarray() > 0)
    assert np.array_equal(features.min(axis=2) < 200, network.features.matrix.toarray())


def test_the_blocks_show_at_thirty_thousand_features():
    network = cl.attributed_graph(6000, 4, 30_000, 4, features_each=60)
    result = cl.fit(network, "pics")
    _, (_, features) = drawn(result, "links")
    ink = (255 - features[:, ::50]).sum(axis=2)
    for cluster in range(4):
        rows, groups = result.clusters == cluster, result.feature_groups
        held = np.bincount(groups, network.features.matrix[rows].sum(axis=0))
        tones = [ink[rows][:, groups[::50] == group].mean() for group in np.argsort(held)]
        assert tones[-1] > 3 * tones[0]
