import re
from urllib.parse import urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect

import clusterlib as cl
from tests.browser.driving import Page, changed_share, running_app


def test_a_shared_link_gives_the_same_labels_and_picture(address, page, visit, tmp_path):
    page.choose_data("Hypergraph blockmodel")
    page.has_open("500 nodes")
    page.type("generator-nodes", "300")
    page.has_open("300 nodes")
    page.settle()
    with page.dragging("beta-3", 0.2):
        pass
    page.press("Layout and seed")
    page.type("seed", "4")
    page.switch("together", "On")
    expect(page.tab).to_have_url(re.compile("seed=4.*pulls_together=on"))
    page.settle()
    made = pd.read_csv(page.export("Nodes as CSV", tmp_path))["cluster"]
    page.press("Share")
    expect(page.tab.locator("#share-link")).to_contain_text("generator.nodes=300")
    query, pictures = page.text("#share-link").removeprefix(address), []
    for _ in range(2):
        (fresh := visit(query)).settle()
        pictures.append(fresh.pixels())
        assert pd.read_csv(fresh.export("Nodes as CSV", tmp_path))["cluster"].equals(made)
    assert changed_share(*pictures) == 0


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("?sample=karate&gamma=<b>much</b>", "not '<b>much</b>'"),
        ("?generator=planted&generator.groups=3&generator.structure=bipartite", "even number"),
        ("?lesson=astrology", "no lesson 'astrology'"),
    ],
)
def test_a_malformed_link_gives_a_message_and_the_default_scene(visit, query, cause):
    page = visit(query)
    expect(page.tab.get_by_role("alert")).to_contain_text(cause)
    page.has_open("3,000 nodes")
    expect(page.tab).to_have_url(re.compile(r"\?sample=campus"))


def test_sharing_ones_own_file_offers_the_workspace(page, tmp_path):
    (path := tmp_path / "triangle.csv").write_text("a,b\nb,c\nc,a\n")
    page.upload(path)
    page.has_open("3 nodes")
    page.settle()
    page.press("Share")
    expect(page.tab.get_by_role("dialog")).to_contain_text("A link cannot hold your own file")
    expect(page.tab.locator("#share-link")).to_be_hidden()
    with page.tab.expect_download() as download:
        page.press("Save the workspace file")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    assert cl.open_workspace(saved).network.n_nodes == 3


def test_a_page_outlives_its_server(browser):
    with running_app() as address:
        page = Page(browser, address, query="?sample=karate&method=dcsbm")
        page.type("gamma", "0.5")
        expect(page.tab).to_have_url(re.compile("gamma=0.5"))
    expect(page.tab.locator("#activity")).to_contain_text("not answering")
    with running_app(port=urlsplit(address).port):
        expect(page.tab.get_by_role("alert")).to_contain_text("server started again")
        page.settle()
        assert page.shows(cl.fit(cl.load("karate"), "dcsbm", gamma=0.5))
    page.close()
