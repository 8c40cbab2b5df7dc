from playwright.sync_api import expect

import clusterlib as cl
from tests.browser.driving import changed_share


def test_the_matrix_sorts_again_and_shares_the_selection(page):
    page.choose_data("Cores and peripheries")
    page.choose_method("DCSBM")
    page.show("Matrix")
    page.settle()
    communities = page.pixels()
    page.tab.get_by_text("General", exact=True).click()
    page.settle()
    assert page.n_clusters == 6 and changed_share(communities, page.pixels()) > 0.01
    assert "General model\nfits these clusters better" in page.text("#summary")

    page.show("Affinities")
    page.tab.locator("#picture").hover(position={"x": 300, "y": 60})
    expect(page.tab.get_by_role("tooltip")).to_contain_text("Clusters 0 and 2")
    page.click_here()
    expect(page.tab.locator("#clusters .is-lit")).to_have_attribute("row-index", "0")

    page.switch("degree_correction", "Off")
    page.settle()
    assert page.shows(cl.fit(cl.load("cores"), "dcsbm", degree_correction=False))


def test_beta_runs_a_chain_and_shows_confidence(page):
    page.choose_data("Overlapping groups")
    page.choose_method("DCSBM")
    page.settle()
    expect(page.box("beta")).to_have_value("best fit")
    page.type("beta", "1")
    expect(page.tab.locator("#summary")).to_contain_text("Sample", timeout=60_000)
    page.settle()
    result = cl.fit(cl.load("overlapping"), "dcsbm", model="assortative", beta=1)
    sure = result.confidence[result.labels == 0].mean()
    assert (
        page.shows(result) and page.text("#clusters [row-index='0'] [col-id=sure]") == f"{sure:.0%}"
    )
    page.show("How the model sees it")
    expect(page.tab.locator("#families")).to_contain_text(f"{result.confidence.min():.0%}")
    with page.dragging("beta", 1.05):
        pass
    expect(page.box("beta")).to_have_value("best fit")


def test_mixed_membership(page):
    page.choose_data("Overlapping groups")
    page.choose_method("MMSB")
    page.settle()
    result = cl.fit(cl.load("overlapping"), "mmsb")
    assert page.shows(result) and page.box("groups").input_value() == "4"
    page.show("How the model sees it")
    likeliest = cl.missing_links(result)["probability"][0]
    expect(page.tab.locator("#families")).to_contain_text(f"{likeliest:.1%}")
    page.show("Matrix")
    page.show("Predicted")
    page.tab.locator("#picture").hover(position={"x": 500, "y": 250})
    expect(page.tab.get_by_role("tooltip")).to_contain_text("predicted")
