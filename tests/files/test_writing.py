import csv
import io
import json
import zipfile
from dataclasses import replace

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
import xgi
from hypothesis import given
from hypothesis import strategies as st

import clusterlib as cl
from clusterlib.files.archive import archive_bytes, read_archive
from clusterlib.files.spreadsheets import table_bytes
from clusterlib.files.writing import network_bytes
from clusterlib.listing import Listing, assemble
from tests.files.checks import assert_same, edges_of

TEXT = st.text("ab07 é<>&\"'\n\t\xa0=,😀", min_size=1, max_size=4)
NUMBERS = st.floats(-1e30, 1e30)
FORMULAS = pd.DataFrame({"=h": ["=1+1", "a\r@b"], "n": [-1, 2]}, pd.Index(["+x", "-2"], name="id"))


@st.composite
def networks(draw, most_members):
    ids = pd.Index(draw(st.lists(TEXT, min_size=1, max_size=6, unique=True)), dtype="str")
    members = st.lists(st.integers(0, len(ids) - 1), min_size=2, max_size=most_members)
    groups = draw(st.lists(members, min_size=1, max_size=8))
    kinds = {"str": TEXT, "Int64": st.integers(-9, 9), "float64": NUMBERS, "boolean": st.booleans()}
    columns = {
        kind: pd.Series([draw(values), *(draw(st.none() | values) for _ in ids[1:])], ids, kind)
        for kind, values in kinds.items()
    }
    sizes = np.array([len(group) for group in groups]) if most_members > 2 else None
    weights = np.array([draw(NUMBERS) for _ in groups])
    listed = np.concatenate(groups).astype(np.int32)
    return assemble(
        Listing(ids, listed, sizes, weights, draw(st.booleans()), pd.DataFrame(columns))
    )


@pytest.mark.parametrize(
    ("suffix", "most_members"),
    [(".gexf", 2), (".graphml", 2), (".hif", 2), (".hif.json", 4), (".clusterlib", 2)],
)
@given(data=st.data())
def test_what_is_written_reads_back(tmp_path_factory, suffix, most_members, data):
    network, path = data.draw(networks(most_members)), tmp_path_factory.getbasetemp() / f"a{suffix}"
    is_archive = suffix == ".clusterlib"
    path.write_bytes(
        archive_bytes(network, {}, {}) if is_archive else network_bytes(network, suffix)
    )
    assert_same(back := cl.load(path), network)
    pd.testing.assert_frame_equal(back.nodes, network.nodes, check_like=True, check_exact=True)


def drawn():
    network = cl.load([["a", "b", "c"], ["c", "d"]])
    looks = {"cluster": [0, 0, 1, 1], "x": 0.5, "y": -2.0, "colour": "#ff8000"}
    return replace(network, nodes=network.nodes.assign(**looks))


@pytest.mark.parametrize(
    ("suffix", "read"), [(".gexf", nx.read_gexf), (".graphml", nx.read_graphml)]
)
def test_networkx_reads_the_projection(suffix, read):
    graph = read(io.BytesIO(written := network_bytes(drawn(), suffix)))
    assert edges_of(cl.load(graph)) == edges_of(drawn().graph) and b"clique projection" in written
    assert graph.nodes["c"]["cluster"] == 1
    if suffix == ".gexf":
        viz = graph.nodes["a"]["viz"]
        assert (viz["color"]["g"], viz["position"]["y"]) == (128, -2)


def test_xgi_reads_hif(write):
    peer = xgi.read_hif(write(network_bytes(drawn(), ".hif"), "a.hif"))
    assert edges_of(cl.load(peer)) == edges_of(drawn()) and peer.nodes["c"]["cluster"] == 1


def test_text_stays_text_in_a_spreadsheet():
    written = table_bytes({"t": FORMULAS}, ".csv").decode()
    rows = list(csv.reader(io.StringIO(written, newline="")))
    assert rows == [["id", "'=h", "n"], ["'+x", "'=1+1", "-1"], ["-2", "a\r@b", "2"]]
    book = openpyxl.load_workbook(io.BytesIO(table_bytes({"t": FORMULAS, "u": FORMULAS}, ".xlsx")))
    cells = [(cell.value, cell.data_type) for cell in (*book["u"]["B"][:2], book["u"]["C2"])]
    assert cells == [("=h", "s"), ("=1+1", "s"), (-1, "n")]


@pytest.mark.parametrize(
    ("values", "message"), [(["a\x07"], "control character"), (range(1 << 20), "1,048,575 rows")]
)
def test_what_excel_cannot_hold_is_refused(values, message):
    with pytest.raises(cl.InputError, match=message):
        table_bytes({"t": pd.DataFrame({"a": values})}, ".xlsx")


def test_an_archive_restores_everything(write):
    network = cl.load("papers")
    saved = archive_bytes(network, {"view": [1]}, {"run/0": np.arange(3)})
    back, document, arrays = read_archive(write(saved, "a.clusterlib"))
    assert document == {"view": [1]} and arrays["run/0"].tolist() == [0, 1, 2]
    pd.testing.assert_frame_equal(back.nodes, network.nodes)
    assert (back.name, back.report) == (network.name, network.report)
    assert back.known_groups == network.known_groups
    assert back.features.names.equals(network.features.names)
    assert not (back.features.matrix != network.features.matrix).nnz


@pytest.mark.parametrize(
    ("entry", "content", "message"),
    [
        ("workspace.json", {"format": "clusterlib workspace", "version": 2}, "Upgrade"),
        ("network/edges-members.npy", np.int32([2, 9, 0, 1, 2]), "nodes that it lacks"),
        ("network/edges-members.npy", np.int32([2, 3, 1, 0, 2]), "out of order"),
        ("network/edges-members.npy", np.int64([2, 3, 0, 1, 2]), "wrong type"),
        ("network/edges-offsets.npy", np.int64([0, 2, 7]), "do not add up"),
        ("arrays/a.npy", np.array([{}]), "is not an array"),
    ],
)
def test_an_altered_archive_is_refused(tmp_path, entry, content, message):
    with zipfile.ZipFile(io.BytesIO(archive_bytes(drawn(), {}, {}))) as good:
        entries = {name: good.read(name) for name in good.namelist()}
    np.save(stream := io.BytesIO(), content)
    entries[entry] = json.dumps(content) if isinstance(content, dict) else stream.getvalue()
    with zipfile.ZipFile(path := tmp_path / "a.clusterlib", "w") as packed:
        for name, data in entries.items():
            packed.writestr(name, data)
    with pytest.raises(cl.InputError, match=message):
        read_archive(path)
