from playwright.sync_api import expect

import clusterlib as cl
from tests.browser.driving import changed_share

BLUE = "#3f90da"


def test_a_node_is_dragged_pinned_and_released(page):
    page.choose_data("Karate club")
    page.settle()
    picture, card, start = (
        page.tab.locator("#picture"),
        page.tab.locator("#hover-card strong"),
        page.middle_of(BLUE),
    )
    picture.hover(position=start)
    expect(picture).to_have_css("cursor", "move")
    name = card.inner_text()
    page.draw_through([start.values(), (60, 60)])
    page.settle()
    picture.hover(position={"x": 61, "y": 60})
    expect(page.tab.get_by_role("tooltip")).to_contain_text("pinned")
    assert card.inner_text() == name
    page.press("Release pinned nodes")
    page.settle()
    picture.hover(position={"x": 60, "y": 60})
    expect(page.tab.get_by_role("tooltip")).to_be_hidden()


def test_presets_and_pulling_together_act_on_the_layout(page):
    page.choose_data("Les Misérables")
    page.settle()
    plain = page.pixels()
    page.press("Layout and seed")
    page.press("LinLog")
    expect(page.box("layout-exponent")).to_have_value("1")
    page.settle()
    linlog, warning = page.pixels(), page.tab.get_by_text("Clusters are pulled together")
    expect(warning).to_be_hidden()
    page.switch("together", "On")
    page.settle()
    expect(warning).to_be_visible()
    assert min(changed_share(plain, linlog), changed_share(linlog, page.pixels())) > 0.01


def test_blackhole_reclusters_opens_out_turns_and_has_baselines(page):
    papers = cl.load("papers")
    page.choose_data("Papers and keywords")
    page.tab.get_by_text("4×").click()
    page.choose_method("BlackHole")
    page.type("dimensions", "3")
    page.settle()
    learnt = cl.fit(papers, "blackhole", dimensions=3)
    assert page.shows(learnt) and f"radius {learnt.knee:g}" in page.text(".chart")
    with page.dragging("radius", 0.02):
        expect(page.tab.locator(".headline")).not_to_have_text(f"{learnt.n_clusters} clusters")
    page.press("Learn from the data")
    page.settle()

    closed = page.pixels()
    page.tab.locator("#clusters [row-index='0'] [col-id=size]").click()
    page.settle()
    opened = page.pixels()
    page.draw_through([(20, 20), (220, 20)])
    page.settle()
    assert min(changed_share(closed, opened), changed_share(opened, page.pixels())) > 0.005

    for title, method in (
        ("Spectral", "spectral"),
        ("k-means", "kmeans"),
        ("Label propagation", "propagation"),
    ):
        page.press(title)
        expect(page.tab.locator("#method-controls h3")).to_have_text(title)
        page.settle()
        assert page.shows(cl.fit(papers, method))
