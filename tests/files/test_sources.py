"""GML, folders, objects and samples."""

import networkx as nx
import pytest

import clusterlib as cl
from clusterlib.files import limits
from clusterlib.files.samples import SAMPLES

GML = """graph [
  directed 1
  node [ id 1 label "Ann" side "left" ]
  node [ id 2 label "Zoë" side "right" ]
  node [ id 3 label "Bo" side "left" ]
  edge [ source 1 target 2 value 2.5 ]
  edge [ source 1 target 2 ]
  edge [ source 2 target 1 value 4 ]
]
"""


def write_all(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_gml_keeps_direction_repeats_and_attributes(tmp_path):
    network = cl.load(write_all(tmp_path, {"a.GML": GML}) / "a.GML")
    assert network.arcs.weights.tolist() == [3.5, 4] and network.edges.weights.tolist() == [7.5]
    assert network.names.to_dict() == {"1": "Ann", "2": "Zoë", "3": "Bo"}


def test_gml_weights_with_an_exponent(tmp_path):
    text = GML.replace("value 4", "value 2e-05").replace('"Bo"', '"B 1e5 o"')
    network = cl.load(write_all(tmp_path, {"a.gml": text}) / "a.gml")
    assert network.arcs.weights[1] == 2e-5 and network.names["3"] == "B 1e5 o"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("source 2", "source 9", "line 8: the node '9' is not declared"),
        ("id 3", "id 2", "line 5: two nodes have the id '2'"),
        ('"Bo"', "$", "line 5: expected a key and its value"),
        ("]\n]\n", "", "line 8: expected"),
        ("2.5", '"heavy"', "the value 'heavy', not a finite number"),
        (GML, "graph 3", "is not GML"),
    ],
)
def test_bad_gml_gets_its_cause_and_line(tmp_path, old, new, message):
    with pytest.raises(cl.InputError, match=message):
        cl.load(write_all(tmp_path, {"a.gml": GML.replace(old, new)}) / "a.gml")


BENSON = {
    "hyperedges-club.txt": "1,2,3\n2,3\n",
    "node-labels-club.txt": "2\n2\n1\n1\n",
    "label-names-club.txt": "old, wise\nyoung\n",
    "node-names-club.txt": "Ann\nBo\nCy\nDi\n",
}


@pytest.mark.parametrize("opened", ["", "hyperedges-club.txt"])
def test_bensons_layout(tmp_path, opened):
    network = cl.load(write_all(tmp_path, BENSON) / opened)
    assert network.size_counts == {2: 1, 3: 1} and network.known_groups == "label"
    assert network.nodes["label"].tolist() == ["young", "young", "old, wise", "old, wise"]
    assert network.names.tolist() == ["Ann", "Bo", "Cy", "Di"]


def test_labels_that_do_not_reach_every_node_are_refused(tmp_path):
    with pytest.raises(
        cl.InputError, match=r"node '3', but node-labels-club.txt has only lines 1 to 2"
    ):
        cl.load(write_all(tmp_path, BENSON | {"node-labels-club.txt": "1\n2\n"}))


def test_a_folder_of_tables(tmp_path):
    files = {
        "friends.csv": "source,target\na,b\n",
        "people.csv": "id,age\na,3\n",
        "features.csv": "node,feature\na,x\nb,y\nb,x\nb,x\n",
        "README.txt": "Not data.",
    }
    network = cl.load(write_all(tmp_path, files))
    assert network.nodes.loc["a", "age"] == 3
    assert network.features.matrix.toarray().tolist() == [[True, False], [True, True]]
    with pytest.raises(cl.InputError, match="Expected one file of edges"):
        cl.load(write_all(tmp_path, {"enemies.csv": "source,target\na,c\n"}))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("nowhere.csv", "no file or folder"),
        ("karat", "Samples: campus"),
        (3, "Cannot load"),
        ([], "no nodes"),
    ],
)
def test_what_cannot_be_loaded_is_named(source, message):
    with pytest.raises(cl.InputError, match=message):
        cl.load(source)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 5)
    with pytest.raises(cl.InputError, match="over the limit"):
        cl.load(write_all(tmp_path, {"a.csv": "a,b\nb,c\n"}))


def test_a_networkx_graph_keeps_its_weights():
    peer = nx.les_miserables_graph()
    network = cl.load(peer)
    assert dict(zip(network.nodes.index, network.degrees, strict=True)) == dict(
        peer.degree(weight="weight")
    )


def test_the_samples():
    counts = {name: (each.n_nodes, each.n_edges) for name in SAMPLES if (each := cl.load(name))}
    assert counts["karate"] == (34, 78) and counts["les-miserables"] == (77, 254)
    assert counts["southern-women"] == (18, 13)  # two of the 14 events had the same guests
    assert counts["planted-100k"] == (100_000, 1_000_000)
    assert cl.load("campus").is_hypergraph and cl.load("papers").features


@pytest.mark.parametrize(
    ("name", "n_nodes", "groups"),
    [
        ("football.gml", 115, "value"),
        ("polblogs.gml", 1490, "value"),
        ("email-Eu-core", 1005, "label"),
        ("cora", 2708, "topic"),
        ("ca-GrQc.txt", 5242, None),
        ("facebook-pages", 22_470, "page_type"),
        ("senate-bills", 294, "label"),
        ("walmart-trips", 88_860, "label"),
    ],
)
def test_real_data(data, name, n_nodes, groups):
    network = cl.load(data / name)
    assert (network.n_nodes, network.known_groups) == (n_nodes, groups)
