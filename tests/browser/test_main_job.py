import numpy as np
import pytest
from playwright.sync_api import expect

import clusterlib as cl
from clusterlib.generators.planted import Layer, planted
from tests.browser.driving import PATIENCE, Page, changed_share


@pytest.fixture
def own_file(tmp_path):
    """Pairs follow one grouping and triples another, so that β chooses between them."""
    nodes = np.arange(2400)
    layers = [Layer(2, 12_000, nodes % 6, 0.95), Layer(3, 3000, nodes // 600, 0.95)]
    listing = planted(layers, np.random.default_rng(0))
    rows = np.split(listing.members, np.cumsum(listing.sizes)[:-1])
    path = tmp_path / "meetings.csv"
    path.write_text("".join(",".join(f"p{node}" for node in row) + "\n" for row in rows))
    return path


def moves_and_then_settles(page, ending="Settled at iteration"):
    page.tab.wait_for_selector("#stage.has-picture + #transport[data-state=moving]")
    early = page.pixels()
    page.settle()
    settled = page.pixels()
    page.tab.wait_for_timeout(400)
    assert ending in page.text("#step-text")
    return changed_share(early, settled) > 0.01 and changed_share(settled, page.pixels()) < 0.001


def test_upload_a_file_run_each_method_and_move_the_sliders(page, own_file):
    assert moves_and_then_settles(page)
    assert page.n_clusters == 12 and "ARI 1.00" in page.text("#summary")

    page.upload(own_file)
    expect(page.tab.locator("#network-summary")).to_contain_text("2,400 nodes", timeout=PATIENCE)
    network = cl.load(own_file)
    assert moves_and_then_settles(page) and page.shows(cl.fit(network, "hmll"))

    before, count = page.pixels(), page.n_clusters
    with page.dragging("gamma", 0.85):
        page.settle()
        assert page.n_clusters > count and changed_share(before, page.pixels()) > 0.01
    page.tab.get_by_role("button", name="Learn from the data").click()
    page.settle()
    assert page.n_clusters == count == 6

    before = page.pixels()
    for knob, share in (("beta-3", 0.9), ("beta-2", 0.0)):
        with page.dragging(knob, share):
            pass
    page.settle()
    assert changed_share(before, page.pixels()) > 0.01
    beta = {size: float(page.box(f"beta-{size}").input_value()) for size in (2, 3)}
    assert page.shows(cl.fit(network, gamma=cl.fit(network).parameters.gamma, beta=beta))
    assert page.n_clusters != count

    page.choose_method("DCSBM")
    page.settle()
    assert page.shows(cl.fit(network, "dcsbm", model="assortative"))
    count = page.n_clusters
    with page.dragging("gamma", 0.8):
        pass
    page.settle()
    assert page.shows(cl.fit(network, "dcsbm", gamma=float(page.box("gamma").input_value())))
    assert page.n_clusters > count

    page.choose_method("PICS")
    page.settle()
    assert page.shows(cl.fit(network, "pics")) and "no parameters" in page.text("#left")

    page.choose_method("BlackHole")
    assert moves_and_then_settles(page, "DBSCAN found")
    assert page.shows(cl.fit(network, "blackhole"))


def test_one_cluster_is_explained_and_can_be_split(page):
    page.choose_data("Karate club")
    page.choose_method("DCSBM")
    page.tab.get_by_text("General", exact=True).click()
    page.settle()
    assert page.n_clusters == 1 and "shortest description" in page.text(".callout")
    page.tab.get_by_role("button", name="Split in two anyway").click()
    page.settle()
    assert page.n_clusters == 2 and page.box("groups").input_value() == "2"


def test_a_value_can_be_typed_or_stepped_by_key(page):
    page.choose_method("DCSBM")
    page.settle()
    page.type("gamma", "0,25")
    page.settle()
    assert page.shows(cl.fit(cl.load("campus"), "dcsbm", gamma=0.25))
    page.tab.get_by_role("slider", name="Resolution γ").press("ArrowRight")
    expect(page.box("gamma")).to_have_value("0.263")
    page.type("gamma", "many")
    expect(page.tab.get_by_role("alert")).to_contain_text("must be a number")
    expect(page.box("gamma")).to_have_value("0.263")


def test_each_tab_has_its_own_state_and_a_reload_keeps_it(page, browser, address):
    page.choose_data("Les Misérables")
    page.choose_method("DCSBM")
    page.settle()
    page.press_slider("gamma", 0.7)
    page.settle()
    count, gamma, picture = page.n_clusters, page.box("gamma").input_value(), page.pixels()

    other = Page(browser, address, page.context)
    other.settle(layout=False)
    assert "3,000 nodes" in other.text("#network-summary")

    page.tab.reload()
    page.settle()
    assert (page.n_clusters, page.box("gamma").input_value()) == (count, gamma)
    assert changed_share(picture, page.pixels()) < 0.001
    expect(page.tab.get_by_role("textbox", name="Data set")).to_have_value("Les Misérables")
    expect(page.tab.get_by_role("radio", name="DCSBM")).to_be_checked()
