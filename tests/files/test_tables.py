from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import clusterlib as cl
from tests.files.checks import edges_of

CASES = Path(__file__).parent / "cases"
CLEAN = {("Ann", "Bo"): 1.5, ("Bo", "Zoë"): 2, ("Ann", "Zoë"): 3}


@pytest.mark.parametrize(
    ("case", "n_nodes", "n_edges", "weight"),
    [
        ("01", 5, 5, 5),
        ("02", 6, 6, 6),
        ("04a", 3, 3, 3),
        ("05", 3, 2, 10),
        ("07", 3, 2, 0),
        ("08", 6, 8, 8),
        ("11", 4, 3, 4),
        ("12", 5, 4, 4),
        ("13", 3, 2, 2),
        ("14", 3, 3, 3.75),
        ("16", 16, 20, 20),
        ("18", 4, 6, 18.4),
    ],
)
def test_files_that_trip_other_tools(case, n_nodes, n_edges, weight):
    network = cl.load(next(CASES.glob(f"{case}_*")))
    assert (network.n_nodes, network.n_edges) == (n_nodes, n_edges)
    assert network.edges.weights.sum() == pytest.approx(weight)


def test_the_order_of_rows_does_not_change_the_clusters():
    one, other = (cl.fit(cl.load(path), "dcsbm", gamma=1) for path in CASES.glob("15*"))
    assert one.labels.equals(other.labels)


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Bo,1.5\nBo,Zoë,2\nZoë,Ann,3",
        "source,target,weight\r\nAnn,Bo,1.5\r\nBo,Zoë,2\r\nZoë,Ann,3\r\n",
        "SOURCE;TARGET;WEIGHT\nAnn;Bo;1,5\nBo;Zoë;2\nZoë;Ann;3\n",
        "sep=;\nFrom;To;Value\nAnn;Bo;1,5\n;;\nBo;Zoë;2\n\nZoë;Ann;3\n;;\n",
        "Friends in 2020,,\n,,\nsource,target,weight\nAnn,Bo,1.5\nBo,Zoë,2\nZoë,Ann,3\n",
        "Friends, by hours\nsource\ttarget\tweight\nAnn\tBo\t1.5\nBo\tZoë\t2\nZoë\tAnn\t3\n",
        '"source","target","weight"\n"Ann","Bo","1,5"\n"Bo","Zoë","2"\n"Zoë","Ann","3"\n',
        "weight, target, source\n1.5, Bo, Ann\n2, Zoë, Bo\n3, Ann, Zoë\n",
        ",one,other,hours\n0,Ann,Bo,1.5\n1,Bo,Zoë,2\n2,Zoë,Ann,3\n",
        "% made by hand\nAnn   Bo  1.5\n Bo Zoë 2\n# and one more\nZoë Ann 3e0 \n",
        "Ann Bo {'weight': 1.5}\nBo Zoë {'weight': 2}\nZoë Ann {'a': 1, 'weight': 3}\n",
        "source,target,weight\nAnn,Bo,1.5\nBo,Zoe\u0308,2\nZoë,Ann\xa0,3\nTotal,,6.5\n",
        "Ann|Bo|1.5\nBo|Zoë|2\nZoë|Ann|3\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_table_reads_the_same_however_it_was_saved(write, text, encoding):
    assert edges_of(cl.load(write(text, encoding=encoding))) == CLEAN


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,b\nb,c,d\nc,d,e,f\n", {"ab": 1, "bcd": 1, "cdef": 1}),
        ("a,b,c,d\nb,c\nc,d\nd,a\n", {"abcd": 1, "bc": 1, "cd": 1, "ad": 1}),
        ("1 2\n1 2 3\n2 3 4\n", {"12": 1, "123": 1, "234": 1}),
        ("1 2\n2 3 4\n4 5\n", {"12": 1, "234": 1, "45": 1}),
        ("a,b,c\nb,c,d\na,b,c\n", {"abc": 2, "bcd": 1}),
        ("a,b,,\nb,c,d,\nc,d,e,f\n", {"ab": 1, "bcd": 1, "cdef": 1}),
        ("member1,member2,member3,weight\na,b,,2\nb,c,d,5\n", {"ab": 2, "bcd": 5}),
        ("1 2 3\n2 3 1\n", {"12": 3, "23": 1}),
        ("a,b,friend\nb,c,friend\nc,d,friend\n", {"ab": 1, "bc": 1, "cd": 1}),
        ("a,b,friend\nb,c,rival\nc,d,cousin\n", {"ab": 1, "bc": 1, "cd": 1}),
        ("a,b,2020-03-04\nb,c,2020-03-05\n", {"ab": 1, "bc": 1}),
        ("id,node1,node2\n1,a,b\n2,b,c\n", {"ab": 1, "bc": 1}),
        ("date,team1,team2,goals\nMay,a,b,3\nJune,b,c,2\n", {"ab": 3, "bc": 2}),
        ("home,away\na,b\nb,c\n", {"ab": 1, "bc": 1}),
        ("person,friend\na,b\nb,c\n", {"ab": 1, "bc": 1}),
        ("source,target,year\na,b,1999\nb,c,2004\n", {"ab": 1, "bc": 1}),
    ],
)
def test_the_shape_of_a_table_is_told_from_its_rows(write, text, expected):
    assert {"".join(key): each for key, each in edges_of(cl.load(write(text))).items()} == expected


def test_the_shape_can_be_given(write):
    assert edges_of(cl.load(write("1 2 3\n2 3 4\n"), shape="hyperedges")) == {
        ("1", "2", "3"): 1,
        ("2", "3", "4"): 1,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("source,target,weight\na,b,1\n\nb,c,lots\n", "line 4: the weight 'lots' is not"),
        ("# note\na b 1.5\nb c nan\nc d 2\n", "line 3: the weight 'nan' is not"),
        ("source,target,weight\na,b,1\nb,c,\n", "line 3: the weight is missing"),
        ("source,target\na,b\nc\n", "line 3: an edge needs two nodes"),
        ("source,target\na,b\nc,d,e\n", "line 3: expected 2 values"),
        ('source,target\na,b\n"c,d\ne,f\n', "line 3: a value that opens"),
        ("source;target;weight\na;b;1,250\nb;c;3\n", "line 2: the comma .* decimals or thousands"),
        ("target,weight\na,1\n", "Head the two"),
        ("source,target\n,a\n,b\n", "names two nodes"),
        ("source,target\n", "a header but no edges"),
        ("\n# nothing\n", "is empty"),
        ("a\0b\0\0\0\x01\x02", "not text"),
        ("id,age\na,3\nb,4\n", "table about nodes"),
        pytest.param("id,team\n" + "someone,red\n" * 200_000, "table about nodes", id="large"),
    ],
)
def test_a_bad_table_gets_its_cause_and_line(write, text, message):
    with pytest.raises(cl.InputError, match=f"table.csv.*{message}"):
        cl.load(write(text))


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*'ab12,,;\t  "#.-\n\n\n', "source", "target", "weight", "id"])))
def test_any_text_gives_a_network_or_a_message(write, pieces):
    path = write("".join(pieces))
    for arguments in ((path,), ([["a", "b"], ["1", "2"]], path), ([["a", "b"]], None, path)):
        try:
            network = cl.load(*arguments)
        except cl.InputError as error:
            assert str(error)
        else:
            assert network.nodes.index.is_unique and "" not in network.nodes.index


def test_weights_that_no_method_can_use_have_a_way_out():
    path = CASES / "06_negative_weights.csv"
    for use in (cl.fit, cl.layout):
        with pytest.raises(cl.InputError, match=r"negative weight on 1 edge.*weights='positive'"):
            use(cl.load(path))
    kept = cl.load(path, weights="positive")
    assert kept.n_edges == 6 and cl.fit(kept, "dcsbm", gamma=1).n_clusters == 2
    assert cl.load(CASES / "07_all_zero_weights.csv", weights="ignore").edges.weights.tolist() == [
        1,
        1,
    ]


def test_ids_that_differ_only_in_case_are_pointed_out(write):
    network = cl.load(write("Ann,Bo\nBO,Cy\n"))
    assert network.n_nodes == 4 and "letter case tells from another, such as 'Bo'" in str(
        network.report
    )


def test_the_columns_of_features_are_found_by_name(write):
    table = write("Feature;value;Node ID\nx;1;a\ny;0;a\ny;1 000,5;b\n", "features.csv")
    assert cl.load([["a", "b"]], features=table).features.matrix.toarray().tolist() == [
        [1, 0],
        [0, 1],
    ]


def test_a_node_table_adds_nodes_and_attributes():
    network = cl.load(CASES / "09_isolates_edges.csv", nodes=CASES / "09_isolates_nodes.csv")
    assert list(network.nodes.index) == ["Orla", "Pim", "Quill", "Rusk", "Vesk", "Wren"]
    assert network.nodes["team"].fillna("").tolist() == ["red", "red", "blue", "blue", "", ""]
    assert network.n_edges == 3 and network.known_groups == "team"


def test_a_node_table_keeps_codes_as_text_and_reads_numbers(write):
    table = write("People\nzip;ID;age;height\n007;a;31;1,5\n123;b;;1,75\n", "nodes.csv")
    nodes = cl.load([["a", "b"]], nodes=table).nodes
    assert nodes.loc["a"].tolist() == ["007", 31, 1.5]
    assert nodes["age"].isna().tolist() == [False, True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,team\na,red\nb,red\na,blue\n", "line 4: node 'a' is listed twice"),
        ("id,team\nx,red\n", "No node in nodes.csv is in the edges"),
    ],
)
def test_a_bad_node_table_gets_its_cause(write, text, message):
    with pytest.raises(cl.InputError, match=message):
        cl.load([["a", "b"]], nodes=write(text, "nodes.csv"))
