import numpy as np
import pandas as pd
import pytest
from scipy.spatial import Delaunay

import clusterlib as cl
from clusterlib.render import edge_marks, palette
from clusterlib.render.painter import Painter, Style, smooth_ready
from clusterlib.render.scene import Scene, View
from clusterlib.workspace.compilation import warm_up
from tests.networks import graph, hypergraph

VIEW = View(0, 0, 100, 400, 300)
CORNERS = np.float32([[-1, 1], [1, 1], [0, -1]])


@pytest.fixture(autouse=True)
def warm():
    warm_up()
    assert smooth_ready.wait(300)


def three_colours():
    return palette.by_attribute(pd.Series(["a", "b", "c"]))


@pytest.mark.parametrize("theme", [palette.LIGHT, palette.DARK])
def test_shaded_nodes_and_edges_fall_where_they_should(theme):
    scene, colouring = Scene(graph([(0, 1)], n_nodes=3), CORNERS, VIEW), three_colours()
    picture = Painter().paint(scene, Style(colouring, theme, always_shade=True), refine=False)
    pixels = picture.image.astype(int)
    for code, (x, y) in zip(colouring.codes, [(100, 50), (300, 50), (200, 250)], strict=True):
        assert pixels[y, x] == pytest.approx(colouring.colours[code], abs=1)
    inked = np.abs(pixels[:, 200] - palette.rgb(theme.paper)).max(axis=1) > 12
    assert np.flatnonzero(inked[:200]).tolist() == [50]


def test_a_hyperedge_is_a_hull_when_few_and_spokes_when_many(monkeypatch):
    scene, style = (
        Scene(hypergraph([[0, 1, 2]]), CORNERS, VIEW),
        Style(three_colours(), palette.LIGHT),
    )
    picture = Painter().paint(scene, style, refine=False)
    assert picture.image is None and [text.text for text in picture.texts] == ["0", "1", "2"]
    (hull,), corners = picture.edges.hulls, [[100, 50], [300, 50], [200, 250]]
    margins = np.linalg.norm(hull[:, None] - corners, axis=2).min(axis=1)
    assert np.ptp(margins) < 1e-3 and (Delaunay(hull).find_simplex(corners) >= 0).all()
    assert not len(picture.edges.lines)

    monkeypatch.setattr(edge_marks, "MOST_HULLS", 0)
    spokes = Painter().paint(scene, style, refine=False).edges
    assert spokes.lines[:, :2] == pytest.approx(np.tile([200, 350 / 3], (3, 1)))
    assert spokes.lines[:, 2:].tolist() == corners and not len(spokes.hulls)


def test_hidden_sizes_are_neither_drawn_nor_lit():
    network = hypergraph([[0, 1, 2], [0, 1], [1, 2]])
    for hidden, n_lines, lit in (({3}, 2, [0, 1]), ({2}, 0, [0, 1, 2]), ({2, 3}, 0, [0])):
        scene = Scene(network, CORNERS, VIEW, frozenset(hidden))
        drawn = edge_marks.in_view(scene, three_colours(), palette.LIGHT)
        assert (len(drawn.lines), len(drawn.hulls)) == (n_lines, 3 not in hidden)
        assert edge_marks.around(scene, 0, three_colours(), palette.LIGHT)[1].tolist() == lit


def test_a_large_network_is_refined_at_rest_and_becomes_marks_up_close():
    network = cl.load("planted-10k")
    positions = cl.layout(network).to_numpy(np.float32)
    view, style = (
        View.fitting(positions, 600, 500),
        Style(palette.uniform(10_000), palette.LIGHT, 2),
    )
    scene, painter = Scene(network, positions, view), Painter()
    assert scene.n_in_view == 10_000
    pictures = [painter.paint(scene, style, refine=False)]
    assert painter.paint(scene, style, refine=False) is None
    while painter.is_rough:
        pictures.append(painter.paint(scene, style, refine=True))
    sizes = [each.image.shape[1::-1] for each in pictures if each]
    assert sizes[0] == (600, 500) and sizes[-1] == (1200, 1000)

    close = Scene(network, positions, View(*positions[0].tolist(), 20 * view.scale, 600, 500))
    picture = painter.paint(close, style, refine=False)
    assert len(picture.nodes.circles) == close.n_in_view and picture.edges and picture.image is None
    assert close.pick(300, 250) == 0


def test_attribute_colours_match_their_legend():
    values = pd.Series(["b", None, "a", "b"])
    colouring = palette.by_attribute(values)
    shown = [palette.css(colouring.colours[code]) for code in colouring.codes]
    assert shown == [dict(colouring.legend)[name] for name in values.fillna("no value")]
    assert len(set(shown)) == 3


def test_many_numbers_are_coloured_on_a_scale():
    codes = palette.by_attribute(pd.Series([*range(100), None], dtype="Int64")).codes
    assert codes[-1] == 0 and codes[0] == 1 and (np.diff(codes[:-1]) >= 0).all()
