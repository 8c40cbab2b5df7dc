import re
import subprocess
import sys
import xml.etree.ElementTree as ElementTree
from dataclasses import replace

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
import xgi
from PIL import Image

import clusterlib as cl
from clusterlib.render import palette
from clusterlib.study.settings import VIEWS
from clusterlib.study.study import Study
from tests.networks import cliques, graph, hypergraph

FORMULA, MARKUP = "=1+1", "<b>$x$ & y"


@pytest.fixture(scope="module")
def result():
    return cl.fit(cl.load("les-miserables"), "dcsbm", gamma=1)


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB"), int)


def words(path):
    return [each.text for each in ElementTree.parse(path).iterfind(".//{*}text")]


def test_a_png_has_the_size_asked_for_and_each_node_in_its_place_and_colour(result, tmp_path):
    cl.export(result, tmp_path / "sized.png", width=6, height=4, dpi=150)
    with Image.open(tmp_path / "sized.png") as image:
        assert image.size == (900, 600) and image.info["dpi"] == pytest.approx((150, 150), abs=0.1)
    cl.export(result, tmp_path / "plain.png", dpi=192, node_names=False, cluster_labels=False)
    study = Study.of(result)
    x, y = (2 * study.subject.scene(study.layout, study.window).points).astype(int).T
    expected = study.subject.cluster_colours[result.clusters]
    assert np.abs(pixels(tmp_path / "plain.png")[y, x] - expected).max() <= 2


def test_svg_and_pdf_have_real_text_and_a_legend(result, tmp_path):
    for ending in ("svg", "pdf"):
        cl.export(result, tmp_path / f"figure.{ending}", names={1: MARKUP})
    found = words(tmp_path / "figure.svg")
    assert "Valjean" in found and f"1 {MARKUP} (17)" in found
    assert b"/ToUnicode" in (tmp_path / "figure.pdf").read_bytes()
    assert "<image" not in (tmp_path / "figure.svg").read_text()


def test_many_edges_are_one_image_inside_an_svg(tmp_path):
    cl.export(cl.fit(cl.load("campus")), tmp_path / "campus.svg", dpi=96)
    text = (tmp_path / "campus.svg").read_text()
    assert text.count("<image") == 1 and text.count("<path") < 200
    assert "0 (343)" in words(tmp_path / "campus.svg")


@pytest.mark.parametrize("view", [view for view in VIEWS if view != "recovery"])
@pytest.mark.parametrize(
    "network",
    [graph(cliques(3, 5), n_nodes=17, directed=True), hypergraph([range(4), [3, 4], range(4, 9)])],
    ids=["graph", "hypergraph"],
)
def test_every_view_is_a_figure(network, view, tmp_path):
    cl.export(cl.fit(network), tmp_path / "view.svg", view=view, dpi=48)
    assert len(words(tmp_path / "view.svg")) >= 3


def test_the_gif_runs_from_a_scatter_to_the_layout(result, tmp_path):
    cl.export(result, tmp_path / "run.gif", width=3, height=3)
    with Image.open(tmp_path / "run.gif") as gif:
        first = np.asarray(gif.convert("RGB"), int)
        gif.seek(gif.n_frames - 1)
        last = np.asarray(gif.convert("RGB"), int)
        assert gif.n_frames > 20 and gif.size == (288, 288)
    assert (np.abs(first - last).max(axis=2) > 60).mean() > 0.02


def test_the_tables_keep_ids_attributes_and_text(tmp_path):
    nodes = pd.DataFrame({"id": [FORMULA, "007"], "cluster": ["mine", "-2+3"]})
    found = cl.fit(cl.load([[FORMULA, "007"], ["007", "b"]], nodes=nodes), "dcsbm", gamma=1, beta=1)
    for name, table in (("n.csv", "nodes"), ("c.csv", "clusters"), ("both.xlsx", "nodes")):
        cl.export(found, tmp_path / name, table, names={0: "@home"})
    table = pd.read_csv(tmp_path / "n.csv", dtype={"node": str}, index_col=0)
    assert table.columns.tolist() == [
        "cluster",
        "cluster name",
        "x",
        "y",
        "colour",
        "confidence",
        "cluster (original)",
    ]
    assert table.index.tolist() == ["007", f"'{FORMULA}", "b"] and table.iloc[0, -1] == "'-2+3"
    assert table[["x", "y"]].to_numpy() == pytest.approx(
        cl.layout(found.network).to_numpy(), abs=1e-6
    )
    assert pd.read_csv(tmp_path / "c.csv")["name"][0] == "'@home"
    book = openpyxl.load_workbook(tmp_path / "both.xlsx")
    assert book.sheetnames == ["nodes", "clusters"]
    assert (book["nodes"]["A3"].value, book["nodes"]["A3"].data_type) == (FORMULA, "s")


def test_other_libraries_read_the_network_with_its_clusters(result, tmp_path):
    for name, read in (("a.gexf", nx.read_gexf), ("a.graphml", nx.read_graphml)):
        cl.export(result, tmp_path / name)
        found = read(tmp_path / name)
        assert dict(found.nodes(data="cluster")) == result.labels.to_dict() and found.size() == 254
    women = cl.fit(cl.load("southern-women"))
    cl.export(women, tmp_path / "a.hif.json")
    assert (
        xgi.read_hif(tmp_path / "a.hif.json").nodes.attrs("cluster").asdict()
        == women.labels.to_dict()
    )


@pytest.mark.parametrize(
    ("method", "given"), [("hmll", {"beta": {2: 1.5}}), ("pics", {"columns": ["team"]})]
)
def test_the_script_gives_the_same_labels_and_figure_in_a_new_process(
    method, given, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    pairs = cl.blockmodel(120, 700, 3).edges.members.reshape(-1, 2)
    (tmp_path / "it's.csv").write_text(
        "a;b\n" + "".join(f"={one};={other}\n" for one, other in pairs)
    )
    (tmp_path / "people.csv").write_text(
        "id,team\n" + "".join(f"={n},t{n % 4}\n" for n in range(120))
    )
    network = cl.filtered(cl.load("it's.csv", "people.csv", header=True), core=4)
    found = cl.fit(cl.subnetwork(network, network.nodes.index[5:]), method, 3, **given)
    look = {
        "positions": cl.layout(found.network, seed=9),
        "names": {0: MARKUP},
        "colours": [4, 2],
        "spotlight": 0,
    }
    for name in ("it-s-nodes.csv", "again.py", "expected.png"):
        cl.export(found, name, **look)
    check = "\nresult.labels.to_csv('labels.csv')"
    subprocess.run([sys.executable, "-c", (tmp_path / "again.py").read_text() + check], check=True)
    assert pd.read_csv("labels.csv", index_col=0)["cluster"].to_dict() == found.labels.to_dict()
    assert (
        np.abs(pixels("it-s-again.png") - pixels("expected.png")).max(axis=2) > 30
    ).mean() < 1e-4


def test_the_methods_note_has_the_parameters_seed_version_and_references():
    found = cl.fit(cl.load("campus"), "hmll", 4, beta=1)
    note = cl.methods_note(found)
    assert re.search(r"clusterlib \d+\.\d+.*seed 4", note) and "Chodrow, Veldt and Benson" in note
    assert re.search(
        rf"γ = {found.parameters.gamma[2]:g} for size 2[^;]*from the data\); β = 1", note
    )


def test_the_legend_names_an_attribute_or_the_folded_clusters(tmp_path):
    found = cl.fit(cl.load("karate"), "dcsbm", gamma=1)
    cl.export(found, tmp_path / "a.svg", colour_by="club")
    cl.export(found, tmp_path / "b.svg", fold_below=7)
    assert "Officer" in words(tmp_path / "a.svg") and "other (11)" in words(tmp_path / "b.svg")
    assert palette.GREY in (tmp_path / "b.svg").read_text()


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.bmp", {}, "must end in one of"),
        ("a.png", {"width": 40, "height": 40}, "million pixels"),
        ("a.png", {"view": "side"}, "view must be one of"),
        ("a.png", {"colour_by": "age"}, "no column 'age'"),
        ("a.png", {"spotlight": 99}, "spotlight must be"),
        ("a.png", {"size": 3}, "no parameter 'size'"),
        ("a.png", {"positions": pd.DataFrame({"x": [0], "y": [0]}, ["Valjean"])}, "for every node"),
        ("missing/a.csv", {}, "Cannot write"),
    ],
)
def test_a_bad_export_is_named_and_writes_nothing(result, name, options, cause, tmp_path):
    with pytest.raises(cl.InputError, match=cause):
        cl.export(result, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_only_a_result_of_fit_can_be_exported(result, tmp_path):
    for wrong in (result.network, replace(result, origin=None)):
        with pytest.raises(cl.InputError, match="Expected a result"):
            cl.export(wrong, tmp_path / "a.csv")
