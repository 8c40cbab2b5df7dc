from dataclasses import replace

import pytest

import clusterlib as cl
from clusterlib.render.scene import Window
from clusterlib.study.analyses import ANALYSES, Findings
from clusterlib.study.links import Link, parsed
from clusterlib.study.study import Study
from clusterlib.study.views import charted
from clusterlib.ui.changes import CHANGES

WINDOW = Window(768, 576)
SMALL_MAP = "generator=hypergraph&generator.nodes=60&method=dcsbm&gamma=0.9"


def opened(address, is_run=True):
    link = Link.read(parsed(f"{address}&view=recovery"))
    whole = link.settings.draw.network() if link.settings.draw else cl.load("karate")
    settings, network = link.arranged(whole)
    result, found = cl.fit(network, settings.method, **settings.given), {}
    for _, news in ANALYSES["recovery"].run(result, settings) if is_run else ():
        found |= news
    return Study(whole, network, settings, result, findings=Findings(**found))


def words(study):
    return [text.text for text in charted(study, WINDOW)[0].texts]


@pytest.mark.parametrize("address", ["generator=planted&method=dcsbm&gamma=2", SMALL_MAP])
def test_a_click_draws_the_network_that_its_card_tells_of(address):
    study = opened(address)
    chart = charted(study, WINDOW)[1]
    for card in chart.cards[::20]:
        assert chart.card_at(*card.at).click == card.click
        intent, point = card.click
        settings = CHANGES[intent](study, point)
        network = settings.draw.network()
        result = cl.fit(network, "dcsbm", **settings.given)
        ari = cl.compare(result, network.nodes["group"]).ari
        assert card.facts[0][1].startswith(f"ARI {ari:z.2f}, {result.n_clusters} cluster")


def test_the_map_stays_while_its_own_sliders_move():
    before = charted(opened(SMALL_MAP), WINDOW)[1]
    after = charted(opened(f"{SMALL_MAP}&generator.pairs=0.33", is_run=False), WINDOW)[1]
    other = charted(opened(f"{SMALL_MAP}&generator.degree=6", is_run=False), WINDOW)[1]
    assert len(before.cards) == 242 and after.cards == before.cards and not other.cards


def test_the_axes_are_drawn_before_the_first_result():
    assert "Mixing μ" in words(opened("generator=lfr&seed=77", is_run=False))


def test_thresholds_are_drawn_only_for_two_groups():
    for groups, count in ((2, 2), (3, 0)):
        study = opened(f"generator=hypergraph&generator.groups={groups}", is_run=False)
        assert sum("threshold" in each for each in words(study)) == count


@pytest.mark.parametrize("address", ["sample=karate", "generator=random"])
def test_without_planted_groups_it_says_what_to_do(address):
    study = opened(address)
    assert words(study)[0].startswith("Choose a generator")
    assert CHANGES["redraw"](study, {"mixing": 0.5}) == study.settings


def test_points_that_could_not_be_fitted_leave_a_gap():
    study = opened("generator=ring&method=spectral&groups=20")
    failed = [card for card in charted(study, WINDOW)[1].cards if not card.click]
    assert {card.name for card in failed} == {"Cliques = 3"}
    with pytest.raises(cl.InputError, match="cliques"):
        CHANGES["redraw"](study, {"cliques": "many"})


def test_it_exports_as_a_figure(tmp_path):
    study = replace(opened(SMALL_MAP), findings=Findings())
    cl.export(study, tmp_path / "map.svg", view="recovery")
    assert "Louvain on the projection" in (tmp_path / "map.svg").read_text("utf-8")
