"""Table shapes, choices and the preview."""

import gzip
import io
import zipfile

import networkx as nx
import pandas as pd
import pytest
import xgi
from scipy import sparse

import clusterlib as cl
from clusterlib.files.load import read_files
from clusterlib.files.preview import preview
from clusterlib.files.progress import watching
from clusterlib.files.reading import Reading
from tests.files.checks import edges_of

PAPERS = {("A", "B", "C"): 1, ("B", "D"): 1}
PATH = {("a", "b"): 2, ("b", "c"): 3}
FRAME = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"], "weight": [2, 3]})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("paper,author\np,A\nq,B\np,B\np,C\nq,D\n", PAPERS),
        ("Author;Year;DOI\nA;2001;p\nB;2001;p\nC;2001;p\nB;2004;q\nD;2004;q\n", PAPERS),
        ("author,paper\nA,1\nB,1\nC,2\nD,2\n", {("A", "B"): 1, ("C", "D"): 1}),
        ("id,authors\n1,A; B; C\n2,B; D\n", PAPERS),
        ('Authors,Title,Year,Source\n"A, B, C",On x,2001,S\n"B, D",On y,2002,S\n', PAPERS),
        ("title,author\nx,A and B and C\ny,B and D\n", PAPERS),
        ("paper,authors\nx,\"['A', 'B', 'C']\"\ny,\"['B', 'D']\"\n", PAPERS),
        ('PT\tAU\tTI\tSO\nJ\tA; B; C\t"Big" data\tS\nJ\tB; D\tOn y, z\tS\n', PAPERS),
        ("paper,author1,author2,author3\np,A,B,C\nq,B,D,\n", PAPERS),
        ('title,authors\nx,"Li, A., Wu, B.C."\n', {("Li, A.", "Wu, B.C."): 1}),
        ('paper,author\np,"Li, A"\np,"Wu, B"\n', {("Li, A", "Wu, B"): 1}),
        ("paper,author\np,a;\np,b\nq,b\nq,c\n", {("a;", "b"): 1, ("b", "c"): 1}),
        ("author,coauthor,paper\na,b,p\nb,c,q\n", {("a", "b"): 1, ("b", "c"): 1}),
        (",a,b,c\na,0,2,0\nb,2,0,3\nc,0,3,0\n", PATH),
        ("id;c;a;b\na;;;2\nb;3;2;\nc;;;3\n", PATH),
        ("a b c\na 0 2 0\nb 2 0 3\nc 0 3 0\n", PATH),
        ("a,b,c\n0,2,0\n2,0,3\n0,3,0\n", PATH),
        ("0 2 0\n2 0 3\n0 3 0\n", {("1", "2"): 2, ("2", "3"): 3}),
        (",x,y,z\na,1,0,0\nb,0,1,1\n", {("a", "x"): 1, ("b", "y"): 1, ("b", "z"): 1}),
    ],
)
def test_a_shape_is_guessed_and_the_preview_gives_the_same(write, text, expected):
    assert edges_of(network := cl.load(path := write(text))) == expected
    assert set(network.nodes.index) == set().union(*expected)
    assert edges_of(read_files([path], preview([path]).reading)) == expected


@pytest.mark.parametrize(
    ("text", "choices", "expected"),
    [
        (",p,q\nA,1,0\nB,1,1\nC,1,0\nD,0,1\n", {"shape": "incidence"}, PAPERS),
        (",A,B,C,D\np,1,1,1,0\nq,0,1,0,1\n", {"shape": "incidence-by-row"}, PAPERS),
        ("A p\nB p\nC p\nB q\nD q\n", {"shape": "memberships", "source": 2}, PAPERS),
        ("n,x,y,k\n2,a,b,9\n3,b,c,9\n", {"source": "x", "target": 3, "weight": "N"}, PATH),
        ("a,b,2\nb,c,3\n", {"weight": "none"}, dict.fromkeys(PATH, 1)),
        ("x,y\na,b\n", {"header": True}, {("a", "b"): 1}),
        ("a,b;c\n", {"separator": ";", "shape": "pairs"}, {("a,b", "c"): 1}),
        ("Łódź,b\n".encode("cp1250"), {"encoding": "cp1250"}, {("b", "Łódź"): 1}),
    ],
)
def test_a_choice_overrides_the_guess(write, text, choices, expected):
    assert edges_of(cl.load(write(text), **choices)) == expected


def test_a_matrix_with_a_misspelt_label_is_refused(write):
    with pytest.raises(cl.InputError, match="'C' is not both a row and a column"):
        cl.load(write(",a,b,C\na,0,2,0\nb,2,0,3\nc,0,3,0\n"))


def test_a_matrix_with_an_entry_that_is_no_number_is_refused(write):
    for entry in ("#DIV/0!", "\N{FULLWIDTH DIGIT ONE}"):
        with pytest.raises(cl.InputError, match=r"line 2: the weight .* is not a finite number"):
            cl.load(write(f",a,b,c\na,0,{entry},0\nb,2,0,3\nc,0,3,0\n"))


def test_the_report_gives_lines(write):
    report = str(cl.load(write("source,target\na,b\n\nb,a\nc,c\nd,\na,b\n")).report)
    assert "2 repeated edges (lines 4, 7)" in report and "1 loop (line 5)" in report
    assert "1 row with a blank end (line 6)" in report


def test_a_headerless_table_of_categories_is_not_taken_for_edges(write):
    path = write("".join(f"{node} {node % 3}\n" for node in range(60)))
    with pytest.raises(cl.InputError, match="table about nodes"):
        cl.load(path)
    assert cl.load(path, shape="pairs").n_edges == 60


def test_a_preview_shows_rows_beside_its_error(write):
    found = preview([write("from;to;n\na;b;2\n")], Reading(weight="hours"))
    assert found.headings == ("from", "to", "n") and found.rows == (("a", "b", "2"),)
    assert "no column 'hours'" in found.error and found.reading.separator == "semicolon"


def test_a_preview_only_peeks_and_a_reading_can_be_cancelled(write):
    path = write("source,target\n" + "ann,bo\nbo,cy\n" * 200_000 + "a,b,c\n")
    found, shares = preview([path]), []
    assert not found.is_whole and not found.error and found.reading.shape == "pairs"

    def cancel(share):
        shares.append(share)
        if share > 0.3:
            raise TimeoutError

    with pytest.raises(TimeoutError), watching(cancel):
        cl.load(path)
    assert shares == sorted(shares) and len(set(shares)) > 5


def test_a_zip_holds_edges_and_nodes_together(write):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as packed:
        packed.writestr("set/edges.csv.gz", gzip.compress(FRAME.to_csv().encode()))
        packed.writestr("set/people.csv", "id,age\na,3\n")
        packed.writestr("__MACOSX/set/._people.csv", "\0")
    network = cl.load(write(stream.getvalue(), "set.zip"))
    assert edges_of(network) == PATH and network.nodes.loc["a", "age"] == 3


def test_a_workbook_with_ids_stored_as_numbers(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        pd.DataFrame({"id": [1, 2], "age": [30, 40]}).to_excel(book, sheet_name="Nodes")
        pd.DataFrame({"from": [1.0, 2], "to": [2, None]}).to_excel(book, sheet_name="Who")
        FRAME.to_excel(book, sheet_name="Other")
    network = cl.load(path)
    assert edges_of(network) == {("1", "2"): 1} and network.nodes["age"].tolist() == [30, 40]
    assert preview([path]).sheets == ("Nodes", "Who", "Other")


def test_objects_in_memory():
    graph = nx.from_pandas_edgelist(FRAME, edge_attr=True)
    for source in (FRAME, graph, nx.to_pandas_adjacency(graph)):
        assert edges_of(cl.load(source)) == PATH
    assert edges_of(cl.load(sparse.csr_array([[0, 2], [2, 0]]))) == {("0", "1"): 2}
    assert edges_of(cl.load(xgi.Hypergraph([list(each) for each in PAPERS]))) == PAPERS
    assert edges_of(cl.load(pd.DataFrame({"authors": [list(each) for each in PAPERS]}))) == PAPERS
    igraph = pytest.importorskip("igraph")
    assert edges_of(cl.load(igraph.Graph.DataFrame(FRAME, False, use_vids=False))) == PATH


def test_nodes_and_features_may_be_frames():
    nodes = pd.DataFrame({"age": [1.5, 2.0]}, index=["c", "a"])
    features = pd.DataFrame({"node": ["b"], "feature": [7]})
    for table in (nodes, nodes.reset_index(names="who")):
        network = cl.load(FRAME, nodes=table, features=features)
        assert network.nodes["age"].dropna().to_dict() == {"a": 2, "c": 1.5}
        assert network.features.names.tolist() == ["7"]
