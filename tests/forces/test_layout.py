from dataclasses import replace

import networkx as nx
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
    assert np.abs([last.positions, last.drawn]).max() < 20 and np.isfinite(last.energy)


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
        *_, last = layout_steps(network, LayoutParameters(), 0, field.Influences(pull))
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


def test_nodes_that_start_on_one_spot_stay_finite():
    network = cl.load("karate")
    start = next(layout_steps(network, LayoutParameters()))
    piled = replace(start, positions=np.zeros_like(start.positions))
    *_, last = layout_steps(network, LayoutParameters(), after=piled)
    assert last.settled and np.isfinite(last.drawn).all()


def crossings(network):
    ends = cl.layout(network).to_numpy() @ [1, 1j]
    starts, stops = ends[network.edges.members.reshape(-1, 2)].T
    middles, lengths = (starts + stops) / 2, np.abs(stops - starts)
    near = KDTree(np.c_[middles.real, middles.imag]).query_pairs(
        lengths.max(), output_type="ndarray"
    )

    def straddles(one, other):
        along = np.conj(stops[one] - starts[one])
        return (along * (starts[other] - starts[one])).imag * (
            along * (stops[other] - starts[one])
        ).imag < -1e-18

    return np.count_nonzero(straddles(*near.T) & straddles(*near.T[::-1]))


@pytest.mark.parametrize(
    ("shape", "most"),
    [
        (lambda: nx.grid_2d_graph(100, 100), 0),
        (lambda: nx.cycle_graph(300), 0),
        (lambda: nx.balanced_tree(2, 9), 0),
        (lambda: nx.random_labeled_tree(500, seed=1), 5),
    ],
    ids=["grid", "cycle", "binary tree", "random tree"],
)
def test_long_graphs_and_trees_untangle(shape, most):
    assert crossings(graph(nx.convert_node_labels_to_integers(shape()).edges)) <= most


def test_small_components_are_packed_apart_at_the_side():
    large = cl.blockmodel(300, 2000, 3).edges.members.reshape(-1, 2)
    network = graph([*large, *np.add(cliques(20, 3), 300)], n_nodes=400)
    table = cl.layout(network)
    main, small = table[:300], table[300:]
    assert main.x.max() < small.x.min() and np.ptp(main.x) > 0.6 * np.ptp(table.x)
    assert np.ptp(table.y) < 1.3 * np.ptp(main.y)
    triangles = small[:60].to_numpy().reshape(20, 3, 2)
    middles = triangles.mean(axis=1)
    widest = np.linalg.norm(triangles - middles[:, None], axis=2).max()
    assert (
        pdist([*middles, *small[60:].to_numpy()]).min() > widest
        and pdist(middles).min() > 3 * widest
    )


def test_a_pinned_node_stays_and_draws_its_neighbours():
    network = cl.load("karate")
    *_, free = layout_steps(network, LayoutParameters())
    spot = tuple(-2 * free.positions[33])
    *_, held = layout_steps(
        network, LayoutParameters(), 0, field.Influences(pins={33: spot}), after=free
    )
    assert held.settled and held.positions[33] == pytest.approx(spot)
    before, after = (np.linalg.norm(each.positions[32] - spot) for each in (free, held))
    assert after < before / 2


def test_clusters_can_be_pulled_together_however_senseless():
    network = cl.blockmodel(600, 4000, 1)
    labels = network.nodes.index.to_series().str[-1]
    free, pulled = (cl.layout(network, together=each) for each in (None, labels))
    assert pulled.groupby(labels).std().mean().sum() < free.groupby(labels).std().mean().sum() / 2


def test_three_dimensions_turn_rigidly_and_more_are_projected_steadily():
    network = cl.load("papers")
    *_, last = layout_steps(network, LayoutParameters(), dimensions=3)
    last = replace(last, packing=None)
    assert pdist(np.column_stack(last.turned(0.7, -1.1))[:50]) == pytest.approx(
        pdist(last.positions[:50]), abs=1e-5
    )
    steps = list(layout_steps(network, LayoutParameters(), dimensions=16))
    assert np.abs(np.diff([step.plane for step in steps], axis=0)).max() < 0.2
    best = np.linalg.eigvalsh(np.cov(steps[-1].positions.T))[-2:].sum()
    assert steps[-1].flat.var(axis=0).sum() > 0.9 * best


def test_it_stops_by_itself_on_real_data(data):
    for path in sorted(set(data.iterdir()) - {data / "README.md"}):
        *_, last = layout_steps(cl.load(path), LayoutParameters())
        assert last.iteration < 400 and np.isfinite(last.drawn).all(), path.name
