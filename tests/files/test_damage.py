"""Damaged files, and files past the limits."""

import gzip
import os

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clusterlib as cl
from clusterlib.files import limits
from clusterlib.files.archive import archive_bytes
from clusterlib.files.preview import preview
from clusterlib.files.spreadsheets import table_bytes
from clusterlib.files.writing import network_bytes
from tests.files.checks import edges_of

FRAME = pd.DataFrame({"source": [1, 2], "target": [2, 3], "weight": [2, 3]})
PATH = cl.load(FRAME, nodes=pd.DataFrame({"id": [1], "age": [4]}))
TEXTS = {
    "pairs.csv": 'source,target,weight\n1,"2",2\n2,3,3\n',
    "members.csv": "paper,author,weight\np,1,2\np,2,2\nq,2,3\nq,3,3\n",
    "lists.csv": 'authors,weight\n"1; 2",2\n"2; 3",3\n',
    "matrix.csv": ",1,2,3\n1,0,2,0\n2,2,0,3\n3,0,3,0\n",
    "a.gml": "graph [ node [ id 1 a 2 ] node [ id 2 ] node [ id 3 ]\n"
    "edge [ source 1 target 2 weight 2 ] edge [ source 2 target 3 weight 3 ] ]",
    "a.net": '*Vertices 3\n1 "a"\n*Edges\n1 2 2\n2 3 3\n',
    "matrix.net": "*Vertices 3\n*Matrix\n0 2 0\n2 0 3\n0 3 0\n",
    "a.mtx": "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 2\n3 2 3\n",
    "array.mtx": "%%MatrixMarket matrix array real symmetric\n3 3\n0\n2\n0\n0\n3\n0\n",
    "a.hgr": "2 3 11\n2 1 2\n3 2 3\n1\n1\n1\n",
    "links.json": '{"nodes":[{"id":1},{"id":"2"}],"links":[{"source":1,"target":2,"value":2},'
    '{"source":2,"target":3,"value":3}]}',
    "xgi.json": '{"edge-dict":{"a":[1,2],"b":[2,3]},'
    '"edge-data":{"a":{"weight":2},"b":{"weight":3}}}',
}
FILES = {name: text.encode() for name, text in TEXTS.items()} | {
    **{f"a{suffix}": network_bytes(PATH, suffix) for suffix in (".gexf", ".graphml", ".hif")},
    "a.csv.gz": gzip.compress(TEXTS["pairs.csv"].encode(), mtime=0),
    "a.xlsx": table_bytes({"edges": FRAME}, ".xlsx"),
    "a.parquet": FRAME.to_parquet(),
    "a.clusterlib": archive_bytes(PATH, {}, {}),
}
PIECES = [b"", b"-1", b"0", b"9" * 25, b"1e999", b"null", b"[]", b"{}", b"\xff", b"\0", b"x"]
PIECES += [bytes([mark]) for mark in b'\n ",;[]<>*%']
EDITS = st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 1, 3, 10_000]), st.sampled_from(PIECES))


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_network(write, name):
    assert edges_of(cl.load(write(FILES[name], name))) == {("1", "2"): 2, ("2", "3"): 3}


@pytest.mark.parametrize("name", FILES)
@given(edits=st.lists(EDITS, min_size=1, max_size=3))
def test_damage_gives_a_message_or_a_valid_network(tmp_path_factory, name, edits):
    content = bytearray(FILES[name])
    for share, length, piece in edits:
        start = int(share * len(content))
        content[start : start + length] = piece
    (path := tmp_path_factory.getbasetemp() / name).write_bytes(content)
    found = preview([path])
    try:
        network = cl.load(path)
    except cl.InputError as error:
        assert str(error)
    else:
        assert network.nodes.index.is_unique and "" not in network.nodes.index
        assert set(network.edges.members) <= set(range(network.n_nodes)) and not found.error


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.net", f"*Vertices {10**12}\n", "over the limit"),
        ("a.hgr", f"1 {10**12}\n1 2\n", "over the limit"),
        ("a.mtx", f"%%MatrixMarket matrix coordinate real general\n{10**12} 1 0\n", "the limit"),
        ("a.hgr", "3 2\n1 2\n", "declares 3 lines"),
        ("a.gml", "graph [" + " a [" * 999, "nested"),
        ("a.gexf", "<gexf>" + "<a>" * 999, "nested"),
        ("a.json", "[" * 100_000, "nested"),
        ("a.gz", gzip.compress(gzip.compress(gzip.compress(b"a,b"))), "layers"),
        ("a.gexf", '<!DOCTYPE g [<!ENTITY a "aa">]><gexf>&a;</gexf>', "never expanded"),
        ("a.xml", '<!DOCTYPE g [<!ENTITY a SYSTEM "a.txt">]><graphml>&a;</graphml>', "entity"),
        ("a.pkl", "a,b", "not supported"),
    ],
    ids=lambda value: str(value)[:12] if isinstance(value, str) else "bytes",
)
def test_a_file_past_a_limit_is_refused(write, name, content, message):
    with pytest.raises(cl.InputError, match=message):
        cl.load(write(content, name))


def test_a_file_that_unpacks_too_far_is_refused(write, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    for name, content in (("a.gz", gzip.compress(b"a,b\n" * 999)), ("a.xlsx", FILES["a.xlsx"])):
        with pytest.raises(cl.InputError, match="when unpacked"):
            cl.load(write(content, name))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_refused(tmp_path):
    os.mkfifo(tmp_path / "a.csv")
    with pytest.raises(cl.InputError, match="not an ordinary file"):
        cl.load(tmp_path / "a.csv")
