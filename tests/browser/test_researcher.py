"""A researcher's work from end to end, and the views that it passes through."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import clusterlib as cl

LONG = {"timeout": 120_000}


@pytest.fixture
def authorship(tmp_path):
    """Four fields of two laboratories each, and some papers that stand apart."""
    rng, rows = np.random.default_rng(0), []
    for paper in range(1500):
        width = rng.choice([20, 40, 160], p=[0.45, 0.5, 0.05])
        authors = width * rng.integers(160 // width) + rng.choice(width, 3, replace=False)
        rows += [(f"paper {paper}", f"Author {author}") for author in authors]
    rows += [
        (f"alone {paper}", f"Hermit {2 * paper + each}") for paper in range(5) for each in (0, 1)
    ]
    pd.DataFrame(rows, columns=["paper", "author"]).to_csv(tmp_path / "papers.csv", index=False)
    return tmp_path / "papers.csv"


def test_from_a_table_of_authors_to_a_figure(page, authorship, tmp_path):
    page.upload(authorship)
    page.has_open("170 nodes")
    page.press("Filter")
    page.switch("filters-largest_component", "On")
    page.has_open("Filtered to 160 nodes")
    network = cl.filtered(cl.load(authorship), largest_component=True)

    page.choose_method("DCSBM")
    page.show("Sweep")
    page.analysed()
    card = page.hover_until(
        "γ = 1\n", [(x, 150) for x in range(280, 380, 10)] + [(310, y) for y in range(60, 250, 20)]
    )
    assert "Stable\nyes" in card
    page.click_here()
    expect(page.box("gamma")).to_have_value("1")
    page.show("Network")
    page.settle()
    fields = cl.fit(network, "dcsbm", gamma=1)
    assert page.shows(fields) and fields.n_clusters == 4

    page.find("author 57")
    expect(page.tab.locator("#selection h2")).to_have_text("Author 57")
    assert f"Cluster {fields.labels['Author 57']}" in page.text("#selection .share >> nth=0")
    page.press("Pick out its cluster")
    page.tab.get_by_label("The cluster's name").fill("=Optics")
    page.tab.keyboard.press("Enter")
    expect(page.tab.locator("#clusters .is-lit")).to_contain_text("=Optics")
    page.press("Open as a network")
    page.has_open("40 nodes")
    expect(page.tab.locator("#trail")).to_contain_text("=Optics")
    page.settle()
    page.tab.locator("#trail").get_by_role("button").click()
    page.has_open("160 nodes")
    page.settle()
    assert page.shows(fields)

    page.choose_method("BlackHole")
    page.tab.get_by_text("4×").click()
    page.settle()
    page.show("Compare")
    ari = cl.compare(fields, cl.fit(network, "blackhole")).ari
    expect(page.tab.locator("#below")).to_contain_text(f"ARI {ari:.3f}", **LONG)
    page.press("Undo")
    page.show("Network")
    page.settle()
    assert page.shows(fields)

    figure, table = page.export("PNG", tmp_path), page.export("Nodes as CSV", tmp_path)
    exported = pd.read_csv(table, index_col=0)
    assert exported["cluster"].to_dict() == fields.labels.to_dict()
    assert exported.loc["Author 57", "cluster name"] == "'=Optics"
    page.tab.mouse.move(0, 0)
    page.settle()
    screen = page.pixels()
    drawn, (height, width, _) = Image.open(figure).convert("RGB"), screen.shape
    drawn = drawn.resize(
        (width, height), Image.Resampling.BOX, (0, 0, width * drawn.height / height, drawn.height)
    )
    assert (np.abs(np.asarray(drawn, int) - screen).max(axis=2) > 90).mean() < 0.01

    page.press("Export")
    page.press("Copy as Python")
    expect(page.tab.locator("#copied")).to_contain_text("largest_component=True")
    script = page.text("#copied") + "\nprint(result.labels.tolist())"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.strip() == str(fields.labels.tolist())


def test_a_saved_workspace_opens_as_it_was_left(page, tmp_path):
    page.choose_data("Papers and keywords")
    page.settle()
    page.choose_method("PICS")
    page.settle()
    page.tab.locator("#clusters [row-index='2']").click()
    page.tab.get_by_label("The cluster's name").fill("Third")
    page.tab.keyboard.press("Enter")
    page.press("Zoom in")
    page.settle()
    before, saved = page.pixels(), page.export("Workspace file", tmp_path)

    page.choose_data("Karate club")
    page.has_open("34 nodes")
    page.upload(saved)
    page.has_open("800 nodes")
    page.settle()
    expect(page.tab.locator("#clusters .is-lit")).to_contain_text("Third")
    assert (np.abs(page.pixels() - before).max(axis=2) > 60).mean() < 0.003
    page.press("Runs")
    page.press("1. HMLL")
    page.settle()
    assert page.shows(cl.fit(cl.load("papers")))


def test_the_table_sorts_and_a_lasso_is_scored(page):
    network = cl.load("les-miserables")
    page.choose_data("Les Misérables")
    page.settle()
    page.press("Select with a lasso")
    page.draw_through([(5, 5), (363, 5), (363, 560), (5, 560)])
    expect(page.tab.locator("#selection h2")).to_contain_text("nodes selected")
    names, x = page.text("#selection .members").split(", "), cl.layout(network)["x"]
    assert x[names].max() < x.drop(names).min() + 0.05
    assert f"Conductance\n{cl.set_scores(network, names)['conductance']:.3g}" in page.text(
        "#selection"
    )

    page.show("Table")
    page.tab.locator("#scores").get_by_text("Conductance").click()
    best = cl.cluster_table(network, cl.fit(network))["conductance"].idxmin()
    first = page.tab.locator("#scores [row-index='0'] [col-id=cluster]")
    expect(first).to_have_text(str(best))
    first.click()
    expect(page.tab.locator("#selection h2")).to_have_text(f"Cluster {best}")
    page.show("Overview")
    page.settle()
    page.tab.locator("#picture").hover(position=page.middle_of("#ffa90e"))
    expect(page.tab.get_by_role("tooltip")).to_contain_text("weight to others")


def test_the_profile_the_checks_and_every_method(page):
    page.choose_data("Les Misérables")
    page.show("Profile")
    page.analysed()
    card = page.hover_until("found by", [(560, y) for y in range(60, 400, 25)])
    size, *_, score, _, _ = card.split("\n")
    page.click_here()
    expect(page.tab.locator("#selection h2")).to_have_text(f"{size} selected")
    assert f"Conductance\n{score}" in page.text("#selection")

    page.show("Checks")
    expect(page.tab.locator("#below")).to_contain_text("Is it real?", **LONG)
    page.analysed()
    assert cl.null_check(cl.load("les-miserables"), shuffles=12).verdict in page.text("#below")
    page.show("Compare")
    page.press("Run every method")
    expect(page.tab.locator("#below tbody tr")).to_have_count(8, **LONG)


def test_a_guess_can_be_changed_and_a_refusal_mended(page, tmp_path):
    (tmp_path / "trips.csv").write_text(
        "from,to,weight,km\na,b,heavy,3\nb,c,light,4\nc,a,light,5\n"
    )
    page.upload(tmp_path / "trips.csv")
    page.tab.get_by_role("alert").get_by_role("button", name="Change how it is read…").click()
    dialog = page.tab.get_by_role("dialog")
    expect(dialog).to_contain_text("'heavy'")
    expect(dialog.get_by_role("textbox", name="Separator")).to_have_value("Guess: Comma")
    dialog.get_by_role("textbox", name="Weight", exact=True).click()
    page.tab.get_by_role("option", name="km").click()
    expect(dialog.get_by_role("alert")).to_have_count(0)
    page.choose("Directed", "Yes")
    expect(dialog.get_by_role("textbox", name="Directed")).to_have_value("Yes")
    page.press("Open it this way")
    page.has_open("3 nodes, 3 arcs")
    expect(page.tab.locator("#report")).to_contain_text("'km'")
