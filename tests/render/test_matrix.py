import io

import numpy as np
import pytest
from PIL import Image

import clusterlib as cl
from clusterlib.render import matrix, palette
from clusterlib.render.arrangement import Arrangement, Axis
from tests.networks import TWO_TRIANGLES, cliques, graph


def drawn(result, mode, lit=None, zoom=1):
    """The picture, and for each matrix in it the colour at the middle of every cell."""
    colours = palette.by_cluster(result.clusters, np.arange(result.n_clusters)).colours
    arranged, style = (
        Arrangement(result.network, result),
        matrix.MatrixStyle(mode, colours, lit, palette.LIGHT, 1),
    )
    view = matrix.fitting(style, 700, 500)
    picture = matrix.paint(arranged, style, view._replace(scale=zoom * view.scale))
    pixels, cells = np.asarray(Image.open(io.BytesIO(picture.image)), int), []
    for middle in style.middles:
        axes = Axis.pair(view, middle, result.network.n_nodes)
        rows, columns = (axis.pixel(np.argsort(arranged.order) + 0.5).astype(int) for axis in axes)
        cells.append(pixels[rows][:, columns])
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
    assert [text.text for text in drawn(result, "affinities")[0].texts[:4]] == [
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
        drawn(result, mode, zoom=zoom)[0].image for mode in matrix.MODES[:2] for zoom in (1e-4, 1e4)
    )
