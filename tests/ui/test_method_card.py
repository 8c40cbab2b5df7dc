"""The method cards, and the panel of a node's gains."""

from base64 import b64decode
from itertools import islice
from xml.etree import ElementTree

import pytest
from dash import html

import clusterlib as cl
from clusterlib.methods import METHODS, moves
from clusterlib.render.formula import typeset
from clusterlib.render.palette import css
from clusterlib.study.study import Study
from clusterlib.ui import gains, method_card


def parts(children):
    return list(html.Div(children)._traverse())


def words(children):
    texts = (getattr(part, "children", part) for part in parts(children))
    return [text for text in texts if isinstance(text, str)]


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_a_card_has_every_control_and_a_spoken_picture_of_each_formula(method):
    contents = method_card.contents(method)
    assert (
        method.card.assumes and method.card.fails and (method.card.formulas or method.baseline_of)
    )
    expected = [control.help for control in method.parameters.controls().values()]
    assert {*expected, *method.card.fails, *method.reference.splitlines()} <= {*words(contents)}
    pictures = [part for part in parts(contents) if getattr(part, "role", "") == "img"]
    assert len(pictures) == sum(1 + len(each.symbols) for each in method.card.formulas)
    for picture in pictures:
        svg = b64decode(picture.style["maskImage"].partition(",")[2][:-1])
        assert getattr(picture, "aria-label") and ElementTree.fromstring(svg)[0].get("d")


def test_a_formula_knows_how_far_it_hangs_below_the_line():
    plain, lowered, fraction = map(typeset, ("x", "x_k", r"\dfrac{x}{x}"))
    assert plain.depth < 0.05 < lowered.depth < fraction.depth
    assert fraction.height > 2 * plain.height


def test_the_panel_lists_the_best_moves_with_their_clusters_colours():
    step = next(islice(moves(cl.load("karate"), "dcsbm", gamma=1), 12, None))
    study, table = Study.of(step), cl.methods.move_gains(step, "33")
    rows = [part for part in parts(gains.panel(study, 33)) if isinstance(part, html.Li)]
    assert len(rows) == gains.MOST_SHOWN < len(table)
    for row, move in zip(rows, table.itertuples(), strict=False):
        label, amount = words(row)
        assert label == f"Join {move.member}"
        assert float(amount.replace("−", "-")) == pytest.approx(move.gain, rel=0.05)
        assert row.style["--swatch"] == css(study.subject.cluster_colours[move.cluster])


def test_the_panel_says_when_no_move_pays_and_is_empty_when_there_are_none_to_weigh():
    karate = cl.load("karate")
    said = words(gains.panel(Study.of(cl.fit(karate, "dcsbm", gamma=1)), 2))
    assert "Stand alone" in said and "Change in modularity. No move pays." in said
    assert "No move is open to it." in words(gains.panel(Study.of(cl.fit(karate, "dcsbm")), 2))
    assert gains.panel(Study.of(cl.fit(karate, "mmsb", groups=2)), 2) == []
