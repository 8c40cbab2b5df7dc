from itertools import product

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from clusterlib import InputError, load
from clusterlib.analysis.bisection import improved
from clusterlib.analysis.bounds import conductance_bounds
from clusterlib.analysis.candidates import size_classes
from clusterlib.analysis.compactness import compactness
from clusterlib.analysis.component import as_matrix, plain_graph
from clusterlib.analysis.profiles import profile, profile_steps
from tests.networks import TWO_TRIANGLES, cliques, graph


def connected(seed, weights):
    rng = np.random.default_rng(seed)
    pairs = [*nx.path_graph(14).edges, *rng.integers(14, size=(12, 2))]
    return graph(pairs, rng.choice(weights, len(pairs)))


def every_cut(plain, nodes):
    """The cut and the volume of each subset of `nodes` but the empty one. The last is all."""
    inside = np.zeros((2 ** len(nodes), len(plain.degrees)))
    inside[:, nodes] = list(product((0, 1), repeat=len(nodes)))
    return ((inside @ as_matrix(plain)) * (1 - inside)).sum(1)[1:], (inside @ plain.degrees)[1:]


@pytest.mark.parametrize("weights", [[1], [1e12, 3e12 + 1], [0.01, 0.3, 1.7]])
def test_mqi_ends_on_the_best_subset(weights):
    for seed in range(25):
        plain = plain_graph(connected(seed, weights))
        nodes = np.sort(np.random.default_rng(seed).permutation(14)[:10]).astype(np.int32)
        order, is_end = improved(plain, nodes)
        steps = [np.divide(*every_cut(plain, order[: end + 1]))[-1] for end in is_end.nonzero()[0]]
        assert steps[0] == pytest.approx(np.divide(*every_cut(plain, nodes)).min())
        assert np.all(np.diff(steps) > 0)


@pytest.mark.parametrize("seed", range(8))
def test_no_set_goes_below_the_bounds(seed):
    network = connected(seed, [1] if seed % 2 else [1, 2, 5])
    cuts, volumes = every_cut(plain_graph(network), range(14))
    half, bounds = volumes[-1] / 2, conductance_bounds(network)
    least, bisection = ((cuts / volumes)[kept].min() for kept in (volumes <= half, volumes == half))
    assert least**2 / 4 <= bounds.spectral <= least  # Cheeger's inequality
    assert bounds.spectral <= bounds.semidefinite <= bisection + 1e-9


def test_the_iterative_solver_finds_the_eigenvalue_of_a_ring():
    bounds = conductance_bounds(graph(nx.cycle_graph(400).edges))
    exact = (1 - np.cos(2 * np.pi / 400)) / 2
    assert 0.9 * exact < bounds.spectral <= exact
    assert bounds.semidefinite <= 2 / 400


def test_the_bounds_of_football(data):
    bounds = conductance_bounds(load(data / "football.gml"))
    assert bounds == pytest.approx((0.0684, 0.0910), rel=0.02)


def test_the_profile_of_a_collaboration_network_matches_the_best_peer(data):
    table = profile(load(data / "ca-GrQc.txt"))
    bands = pd.cut(table["size"], [5, 10, 30, 100, 300, 1000, 3000], right=False)
    peers = np.array([0.0345, 0.0036, 0.0025, 0.0115, 0.0420, 0.0367])
    assert np.all(table.groupby(bands)["conductance"].min() <= 1.05 * peers)


def test_the_profile_only_improves_and_both_methods_find_a_clique_in_a_ring():
    ring = [(first, (first + 9) % 64) for first in range(0, 64, 8)]
    network = graph([*cliques(8, 8), *ring, (64, 65)])
    best = pd.Series()
    for progress in profile_steps(network):
        now = progress.value.set_index(["method", "size"])["conductance"]
        assert all(now[key] <= value for key, value in best.items())
        best = now
    assert progress.done == progress.total
    assert best[:, 8].tolist() == pytest.approx([2 / 58] * 2)


def test_the_sizes_kept_hold_a_linear_number_of_members():
    assert size_classes(np.array([1, 99, 100, 109, 999, 1000, 1299])).tolist() == [
        *(1, 99, 100, 100, 990, 1000, 1200)
    ]
    assert np.unique(size_classes(np.arange(10**6))).sum() < 60 * 10**6


def test_compactness_tells_a_clique_from_a_dumbbell_and_from_pieces():
    network = graph([*TWO_TRIANGLES, (5, 6), *[(6 + u, 6 + v) for u, v in cliques(1, 6)]])
    table = compactness(network, [range(6), range(3), [0, 1, 4], [0]])
    assert table["connected"].tolist() == [True, True, False, True]
    assert table["mean_path_length"][:3].tolist() == pytest.approx([1.8, 1, 1])
    assert table["inner_conductance"][:3].tolist() == pytest.approx([1 / 7, 1, 0])
    assert table["conductance_ratio"][:3].tolist() == pytest.approx([7 / 15, 1 / 7, np.inf])


@pytest.mark.parametrize(
    "bad", [{"score": "beauty"}, {"seed": -1}, {"methods": []}, {"executor": 2}]
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        profile(graph(TWO_TRIANGLES), **bad)
