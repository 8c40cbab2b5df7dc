import re

from playwright.sync_api import expect

import clusterlib as cl
from tests.browser.driving import changed_share


def open_papers(page):
    page.choose_data("Papers and keywords")
    page.choose_method("PICS")
    page.settle()
    return cl.fit(cl.load("papers"), "pics")


def test_choosing_the_features_and_replaying_the_search(page):
    result = open_papers(page)
    assert page.shows(result) and f"model {result.bits.model:,.0f}" in page.text("#summary")
    assert page.text("#clusters [row-index='0'] [col-id=about]") == cl.suggested_names(result)[0]
    page.press("Replay")
    expect(page.tab.locator("#step-text")).to_contain_text(re.compile("Step [1-9]"), timeout=60_000)

    page.choose("Columns as features", "topic")
    page.tab.keyboard.press("Tab")
    page.switch("feature_file", "Off")
    page.settle()
    assert page.shows(cl.fit(result.network, "pics", columns=["topic"], feature_file=False))
    assert "topic was one of the features" in page.text("#summary")


def test_a_block_lists_its_nodes_and_features(page):
    result = open_papers(page)
    page.show("Matrix")
    page.settle()
    page.tab.locator("#picture").hover(position={"x": 455, "y": 100})
    expect(page.tab.get_by_role("tooltip")).to_contain_text("feature group")
    page.click_here()
    expect(page.tab.locator("#selection h2")).to_have_text("Cluster 0 and feature group 0")
    lists = page.tab.locator("#selection .members").all_inner_texts()
    for listed, labels in zip(lists, (result.labels, result.feature_labels), strict=True):
        assert set(listed.split(", ")) == set(labels.index[labels == 0])


def test_bridges_and_outliers_are_listed_and_marked(page):
    result = open_papers(page)
    expect(page.tab.locator("#legend")).to_contain_text("outlier edge")
    page.press("Bridges, outliers and features")
    for ranking in (cl.bridge_nodes, cl.outlier_nodes, cl.outlier_edges):
        expect(page.tab.locator("#families")).to_contain_text(ranking(result)["reason"].iloc[0])
    page.tab.get_by_role("button", name="Show", exact=True).first.click()
    bridge = cl.bridge_nodes(result).index[0]
    expect(page.tab.locator("#selection h2")).to_have_text(f"Node {bridge}")
    page.settle()
    marked = page.pixels()
    page.press("Appearance")
    page.switch("appearance-flags", "Off")
    page.settle()
    assert changed_share(marked, page.pixels()) > 0.002
