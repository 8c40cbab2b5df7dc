from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest

import clusterlib as cl
from clusterlib.analysis.patterns import pattern_chances
from clusterlib.engine.group_number import chance_of_parts
from tests.networks import hypergraph

VOLUMES = np.array([0.5, 0.3, 0.15, 0.05])


def test_the_chances_of_patterns_are_those_of_every_draw():
    chances, counted = pattern_chances(VOLUMES, 6), Counter()
    for draw in product(range(4), repeat=6):
        counted[tuple(sorted(Counter(draw).values(), reverse=True))] += VOLUMES[list(draw)].prod()
    assert {p: chance for p, chance in chances.items() if sum(p) == 6 and chance} == pytest.approx(
        counted
    )
    assert [chances[p] for p in ((3,), (2, 1), (1, 1, 1))] == pytest.approx([0.1555, 0.6285, 0.216])


def test_the_two_ways_to_the_number_of_parts_agree_up_to_25():
    volumes = np.random.default_rng(0).dirichlet(np.ones(30))
    summed = np.zeros((26, 26))
    for pattern, chance in pattern_chances(volumes, 25).items():
        summed[sum(pattern), len(pattern)] += chance
    assert chance_of_parts(volumes, 25)[2:] == pytest.approx(summed[2:], rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("name", "likelihood", "bic"),
    [
        (
            "contact-primary-school-classes",
            -209680.03,
            [416436.36, 419541.48, 419541.48, 428665.43],
        ),
        ("contact-high-school-classes", -109919.77, [219438.41, 220032.95, 220032.95, 229301.02]),
    ],
)
def test_the_bic_of_the_classes_is_the_published_one(data, name, likelihood, bic):
    network = cl.load(data / name)
    table = cl.affinity_table(network, network.nodes["label"])
    assert list(table.index) == ["group-number", "all-or-nothing", "pairwise", "relative-plurality"]
    assert table["bic"].tolist() == pytest.approx(bic, abs=0.01)
    assert table.loc["all-or-nothing", "log_likelihood"] == pytest.approx(likelihood, abs=0.01)


def test_pairwise_parts_from_all_or_nothing_at_size_8():
    labels = pd.Series(np.arange(40) // 20)
    for size in (7, 8):
        nearly_whole = [[*range(start, start + size - 1), 39 - start] for start in (0, 5, 22, 27)]
        gains = cl.affinity_table(hypergraph(nearly_whole, n_nodes=40), labels)["gain"]
        assert (gains["pairwise"] > 10 * gains["all-or-nothing"]) == (size == 8)


def test_the_table_of_sizes():
    network = hypergraph([[0, 1], [2, 3], [1, 2], [0, 1, 3]], [1, 1, 1, 2])
    table = cl.size_table(network, pd.Series(["a", "a", "b", "b"]))
    assert table[["weight", "whole", "split"]].to_numpy().tolist() == [[3, 2, 1], [2, 0, 2]]
    expected = [weight * (7**size + 5**size) / 12**size for size, weight in ((2, 3), (3, 2))]
    assert table["whole_by_chance"].tolist() == pytest.approx(expected)
    assert cl.size_table(network, cl.fit(network, gamma=2, beta=3))["beta"].tolist() == [3, 3]
    with pytest.raises(cl.InputError, match="'3' has no cluster"):
        cl.size_table(network, pd.Series([0, 0, 1]))
