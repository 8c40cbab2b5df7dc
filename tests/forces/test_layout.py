import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist

import clusterlib as cl
from clusterlib.forces import field
from clusterlib.forces.layout import LayoutParameters, layout_steps
from clusterlib.generators.planted import Layer, planted
from tests.networks import cliques, graph, hypergraph, known_labels, member_lists

AWKWARD = {
    "no edges": lambda: graph([], n_nodes=40),
    "one node": lambda: graph([], n_nodes=1),
    "one loop": lambda: graph([(0, 0)]),
    "one edge": lambda: graph([(0, 1)]),
    "star": lambda: graph([(0, leaf) for leaf in range(1, 300)]),
    "many components": lambda: graph(cliques(40, 3), n_nodes=140),
    "wide weights": lambda: graph([(i, i + 1) for i in range(25)], np.geomspace(1e-6, 1e6, 25)),
    "huge hyperedge": lambda: hypergraph([range(5000), [0, 1]]),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_it_settles_with_finite_positions_in_view(name):
    *_, last = layout_steps(AWKWARD[name](), LayoutParameters())
    assert last.settled and last.iteration < 600 and str(last.iteration) in last.sentence
    assert np.abs(last.positions).max() < 20 and np.isfinite(last.energy)


@pytest.mark.parametrize("mesh_nodes", [10, 10**6], ids=["mesh", "tree"])
def test_planted_groups_are_drawn_together(monkeypatch, mesh_nodes):
    monkeypatch.setattr(field, "MESH_NODES", mesh_nodes)
    network = cl.blockmodel(3000, 30_000, 15, mixing=0.3, size_ratio=3, seed=1)
    positions, groups = cl.layout(network).to_numpy(), known_labels(network)
    neighbours = KDTree(positions).query(positions, 11)[1][:, 1:]
    assert (groups[neighbours] == groups[:, None]).mean() > 0.95


def test_the_energy_falls_to_that_of_the_formula():
    network = cl.load("karate")
    first, *_, last = layout_steps(network, LayoutParameters(1.4, gravity=0.5))
    at, masses = last.positions.astype(float), network.degrees
    lengths = np.array([pdist(at[pair])[0] for pair in member_lists(network.edges)])
    shares = np.outer(masses, masses)[np.triu_indices(34, 1)]
    apart = np.average(np.log(np.hypot(pdist(at), 0.01)), weights=shares)
    expected = np.log(np.mean(np.hypot(lengths, 0.01) ** 1.4)) / 1.4 - 1.5 * apart
    assert last.energy == pytest.approx(expected, abs=1e-4)
    assert last.energy < first.energy - 0.5


def test_the_size_that_pulls_harder_decides_between_two_groupings():
    nodes = np.arange(400)
    layers = [Layer(2, 3000, nodes % 4), Layer(3, 2000, nodes // 100)]
    network = cl.load(planted(layers, np.random.default_rng(0)))

    def spreads(pull):
        *_, last = layout_steps(network, LayoutParameters(), pull=pull)
        return [last.positions[layer.groups == 0].std(axis=0).sum() for layer in layers]

    by_pairs, by_triples = spreads({2: 5, 3: 1})
    assert by_pairs < by_triples / 2
    by_pairs, by_triples = spreads({2: 1, 3: 5})
    assert by_triples < by_pairs / 2


def test_going_on_from_a_step_does_not_jump():
    network = cl.load("les-miserables")
    *_, settled = layout_steps(network, LayoutParameters())
    following = next(layout_steps(network, LayoutParameters(gravity=1.2), after=settled))
    assert following.iteration == settled.iteration + 1
    assert np.abs(following.positions - settled.positions).max() < 0.1


def test_the_table_depends_on_the_seed_and_the_iterations_alone():
    network = cl.load("karate")
    table = cl.layout(network, iterations=30, seed=3)
    assert list(table.columns) == ["x", "y"] and table.index.equals(network.nodes.index)
    assert table.equals(cl.layout(network, iterations=30, seed=3))
    assert not table.equals(cl.layout(network, iterations=30, seed=4))
    assert not table.equals(cl.layout(network, iterations=31, seed=3))
