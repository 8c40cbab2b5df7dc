from dataclasses import replace

import numpy as np

import clusterlib as cl
from clusterlib.features import gathered, usual_columns
from tests.networks import graph

ROWS = np.arange(100)


def people():
    network = graph([(0, 1)], n_nodes=100)
    columns = {
        "name": [f"person {row}" for row in ROWS],
        "staff number": ROWS * 7,
        "office_id": ROWS % 30,
        "x": np.sin(ROWS),
        "party": np.array(list("ABCD"))[ROWS % 4],
        "wing": ROWS % 2,
        "caucus": ROWS % 8,
        "city": np.array(["Oslo", "Lima", None])[ROWS % 3],
        "income": np.where(ROWS < 50, ROWS * 1.5, np.nan),
    }
    return replace(network, nodes=network.nodes.assign(**columns), known_groups="party")


def test_names_ids_and_whatever_restates_the_known_groups_are_left_out():
    assert usual_columns(people()) == ("city", "income")
    assert usual_columns(people(), "city") == ("income",)
    assert "party" in usual_columns(replace(people(), known_groups=None))


def test_categories_are_one_hot_and_numbers_are_binned_by_quantile():
    names, matrix = gathered(people(), ["income", "city"])
    assert names[:3].tolist() == ["city: Lima", "city: Oslo", "income: 0 to 13.5"]
    assert matrix.sum(axis=0).tolist() == [33, 34, 10, 10, 10, 10, 10]
    assert matrix[:, [1]].toarray().ravel().tolist() == (ROWS % 3 == 0).tolist()


def test_a_file_and_columns_combine():
    papers = cl.load("papers")
    counts = [len(gathered(papers, ["field"], with_file).names) for with_file in (True, False)]
    assert counts == [124, 4]


def test_letter_case_makes_no_other_category():
    network = graph([(0, 1)], n_nodes=4)
    network = replace(network, nodes=network.nodes.assign(city=["oslo", "Oslo", None, "Lima"]))
    names, matrix = gathered(network, ["city"])
    assert names.tolist() == ["city: Lima", "city: Oslo"] and matrix.sum(axis=0).tolist() == [1, 2]


def test_planted_shares_are_no_features():
    network = cl.mixed_blockmodel(200, 1500, 3)
    assert usual_columns(network) == ()
    renamed = replace(network, nodes=network.nodes.set_axis(["group", "a", "b", "c"], axis=1))
    assert usual_columns(renamed) == ()
    assert usual_columns(replace(renamed, known_groups=None)) == ("group", "a", "b", "c")
