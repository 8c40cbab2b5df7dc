"""Files written by other tools, against the counts that come with them."""

import hashlib
import re

import pandas as pd
import pytest

import clusterlib as cl
from clusterlib.files.downloads import DOWNLOADS
from clusterlib.files.load import read_files
from clusterlib.files.preview import preview
from tests.files.checks import assert_same, edges_of

FOLDERS = "edgelist csv matrix_csv gml graphml gexf pajek mtx nodelink hif xgi_json hgr benson"


def as_listed(network):
    """The edges of the file, from those that are left and what the report says of the rest."""
    report, count = str(network.report), network.n_edges
    if re.search("once in each direction|symmetric", report):
        is_loop = network.edges.members[::2] == network.edges.members[1::2]
        return {count, 2 * count - is_loop.sum()}
    gone = re.findall(r"(?:Merged|Left out) ([\d,]+) (?:repeated )?(?:hyper)?edge", report)
    return {count + sum(int(each.replace(",", "")) for each in gone)}


@pytest.mark.parametrize("folder", FOLDERS.split())
def test_each_format_gives_its_counts(data, folder):
    root = data.parent / "formats"
    expected = pd.read_csv(root / "expected.tsv", sep="\t", dtype=str)
    expected = expected[expected.file.str.startswith(f"{folder}/") & (expected.expected == "ok")]
    assert len(expected)
    for row in expected[expected.nodes != "-"].itertuples():
        path = root / row.file
        if row.nodes == "0":
            assert cl.load(path).n_nodes == 0
            with pytest.raises(cl.InputError, match="holds no nodes"):
                cl.fit(cl.load(path))
        elif row.directed == "-":  # a table about nodes
            edges = path.name.replace("nodes", "edges").replace("node-labels", "hyperedges")
            nodes = read_files([path.with_name(edges), path]).nodes
            assert len(nodes.dropna()) == int(row.nodes) and nodes.shape[1], row.file
        else:
            network = cl.load(path)
            assert network.n_nodes == int(row.nodes), row.file
            assert int(row.edges_as_listed) in as_listed(network), row.file
            assert network.is_directed == (row.directed == "yes" and folder != "hif"), row.file
            is_weighted = "Took the weights" in str(network.report)
            if folder in ("edgelist", "csv", "gml", "graphml", "gexf", "nodelink"):
                assert is_weighted == row.weighted.startswith("yes"), row.file
            assert_same(network, read_files([path], preview([path]).reading))


def test_hif_that_breaks_the_standard_opens_only_if_it_just_has_an_extra_key(data):
    paths = sorted((data.parent / "formats/hif/non-compliant").iterdir())
    opened = [path.stem for path in paths if not preview([path]).error]
    assert len(paths) == 16 and all(re.search("bad_.*_field|extra_field", name) for name in opened)


def test_each_case_gives_its_counts(data):
    root = data.parent / "cases"
    for row in pd.read_csv(root / "cases.tsv", sep="\t").itertuples():
        network = read_files([root / name for name in row.file.split(" + ")])
        assert (network.n_nodes, network.n_edges) == (row.expected_nodes, row.expected_edges), row
    assert edges_of(cl.load(root / "17_hyper_oddities.hif.json"))["Orla", "Pim", "Quill"] == 6


def test_the_downloads_have_the_hashes_of_the_published_files(data, monkeypatch):
    monkeypatch.setenv("CLUSTERLIB_CACHE", str(data))
    for name, download in DOWNLOADS.items():
        for file, digest in download.files.items():
            assert hashlib.sha256((data / name / file).read_bytes()).hexdigest() == digest
