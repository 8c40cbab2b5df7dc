from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import clusterlib as cl
from clusterlib.generators.planted import Layer, planted
from clusterlib.methods import learning
from clusterlib.methods.hmll import WEAK_EVIDENCE
from clusterlib.methods.tally import Tally
from tests.networks import ari, graph, hypergraph, known_labels, member_lists, nmi

PRIMARY, HIGH = "contact-primary-school-classes", "contact-high-school-classes"


PLANTED = {
    "one useful size": (1000, 5, {2: (15_000, 0), 3: (2500, 0.9), 6: (5000, 0)}),
    "detectability": (500, 2, {2: (1250, 0.1), 3: (833, 0.95)}),
    "noisy large edges": (1000, 5, {2: (5000, 0.8), 5: (15_000, 0)}),
    "no pairs": (2000, 10, {3: (8000, 0.8), 10: (6000, 0)}),
}


@pytest.mark.parametrize(("name", "least"), [(PRIMARY, 0.94), (HIGH, 0.99)])
@pytest.mark.parametrize("seed", range(5))
def test_it_finds_the_classes_of_the_schools(data, name, least, seed):
    network = cl.load(data / name)
    assert ari(network, cl.fit(network, "hmll", seed)) >= least


@pytest.mark.parametrize(("name", "published"), [(PRIMARY, -209680.03), (HIGH, -109919.77)])
def test_the_likelihood_of_the_classes_is_the_published_one(data, name, published):
    network = cl.load(data / name)
    tally = Tally.of(network, known_labels(network))
    constant = tally.total * (np.log(tally.total) - 1 - tally.sizes * np.log(network.degrees.sum()))
    assert tally.gains.sum() + constant.sum() == pytest.approx(published, abs=0.05)


def test_the_estimates_and_strict_modularity_are_the_published_ones(data):
    network = cl.load(data / HIGH)
    tally = Tally.of(network, known_labels(network))
    beta, gamma = with_the_authors_offset(tally).estimate(shrinkage=0)
    assert beta == pytest.approx([2.8477, 5.4883, 7.1178, 8.9545], abs=1e-4)
    gamma *= 1 + 0.01 / tally.total  # which counts edges, not the offset
    assert gamma == pytest.approx([1.910, 9.001, 46.13, 247.1], rel=5e-4)
    assert tally.modularity() == pytest.approx(0.64124, abs=1e-5)
    assert "strict modularity is 0.6" in cl.fit(network, gamma=1, beta=1).notes[-1]

    network = cl.load(data / PRIMARY)
    beta, _ = with_the_authors_offset(Tally.of(network, known_labels(network))).estimate(0)
    assert beta == pytest.approx([1.4907, 4.6732, 6.6049, 6.9003], abs=1e-4)


def with_the_authors_offset(tally):
    return replace(tally, whole=tally.whole + 0.01, total=tally.total + 0.01)


@pytest.mark.parametrize("name", PLANTED)
@pytest.mark.parametrize("seed", range(4))
def test_it_finds_the_planted_groups_and_the_sizes_that_carry_them(name, seed):
    network = cl.hypergraph_blockmodel(
        *PLANTED[name], others_cross=name == "detectability", seed=seed
    )
    result = cl.fit(network, "hmll", seed)
    assert ari(network, result) >= 0.95 and WEAK_EVIDENCE not in result.notes
    for size, (_, inside) in PLANTED[name][2].items():
        assert (result.parameters.beta[size] > 1) == (inside > 0.5)


@pytest.mark.parametrize(
    ("nodes", "groups", "degree", "inside"),
    [(500, 2, 5, 0.8), (3000, 2, 5, 0.8), (500, 2, 15, 0.55), (600, 3, 5, 0.7), (800, 4, 5, 0.65)],
)
@pytest.mark.parametrize("seed", range(3))
def test_it_finds_a_few_large_groups_that_resolution_1_leaves_in_pieces(
    nodes, groups, degree, inside, seed
):
    edges = {2: (nodes * degree // 2, 0.1), 3: (nodes * degree // 3, inside)}
    network = cl.hypergraph_blockmodel(nodes, groups, edges, others_cross=True, seed=seed)
    result = cl.fit(network, "hmll", seed)
    assert ari(network, result) > 0.7 and WEAK_EVIDENCE not in result.notes
    assert (result.labels.value_counts() > 5).sum() == groups


@pytest.mark.parametrize("nodes", [30, 100, 500])
@pytest.mark.parametrize("degree", [1, 2, 5])
def test_coarse_starts_find_no_evidence_in_sparse_noise(nodes, degree):
    edges = {2: (nodes * degree // 2, 0), 3: (nodes * degree // 3, 0)}
    for seed in range(10):
        noise = cl.hypergraph_blockmodel(nodes, 2, edges, degree_spread=seed % 2, seed=seed)
        for network in (noise, cl.random_graph(nodes, nodes * degree, seed=seed)):
            assert WEAK_EVIDENCE in cl.fit(network, "hmll", seed).notes


def test_a_large_hypergraph_needs_only_its_first_good_start(monkeypatch):
    monkeypatch.setattr(learning, "THOROUGH_UP_TO", 0)
    for name in ("one useful size", "noisy large edges"):
        network = cl.hypergraph_blockmodel(*PLANTED[name])
        steps = list(cl.steps(network))
        assert ari(network, steps[-1]) >= 0.95
        assert not any("projection" in step.sentence for step in steps)
    noise = cl.hypergraph_blockmodel(600, 3, {2: (3000, 0), 3: (2000, 0)})
    assert WEAK_EVIDENCE in cl.fit(noise).notes


@pytest.mark.parametrize("affinity", ["all-or-nothing", "group-number"])
@pytest.mark.parametrize("seed", range(3))
def test_it_says_that_the_evidence_in_noise_is_weak(affinity, seed):
    network = cl.hypergraph_blockmodel(600, 3, {2: (3000, 0), 3: (2000, 0)}, seed=seed)
    assert WEAK_EVIDENCE in cl.fit(network, "hmll", affinity=affinity).notes


def test_sparse_real_data_gets_useful_clusters(data):
    cora, trips = cl.load(data / "cora"), cl.load(data / "walmart-trips")
    assert nmi(cora, cl.fit(cora)) >= 0.4
    assert ari(trips, cl.fit(trips)) >= 0.15


@pytest.mark.parametrize("affinity", ["all-or-nothing", "group-number"])
def test_every_number_is_finite_with_edges_of_81(data, affinity):
    network = cl.load(data / "house-committees")
    for step in cl.steps(network, affinity=affinity):
        assert np.isfinite(step.objective)
    for table in (cl.size_table, cl.affinity_table):
        assert np.isfinite(table(network, step).to_numpy(float)).all()


def test_a_size_without_weight_leaves_no_dust():
    network = cl.hypergraph_blockmodel(600, 3, {2: (200, 1), 4: (900, 0.5)})
    labels = cl.fit(network, gamma=1, beta={2: 1, 4: 0}).labels
    assert labels[network.degrees > 0].value_counts().min() > 1


def test_group_number_sees_edges_that_are_never_whole():
    rng, groups = np.random.default_rng(0), np.arange(300) % 5
    edges = [
        [
            *rng.choice(np.flatnonzero(groups == home), 4, replace=False),
            rng.choice(np.flatnonzero(groups != home)),
        ]
        for home in rng.integers(5, size=900)
    ]
    network = hypergraph(edges)
    result = cl.fit(network, affinity="group-number")
    assert adjusted_rand_score(groups, result.labels) == 1 and not result.notes
    table = cl.affinity_table(network, result)
    assert result.objective == pytest.approx(table.loc["group-number", "gain"])
    assert table.loc["all-or-nothing", "gain"] < 0.01 * result.objective


def test_beta_chooses_between_two_structures():
    nodes = np.arange(400)
    layers = [Layer(2, 3000, nodes % 4), Layer(3, 2000, nodes // 100)]
    network = cl.load(planted(layers, np.random.default_rng(0)))
    assert ari(network, cl.fit(network, "hmll", gamma=1, beta={2: 8, 3: 1})) > 0.95
    assert ari(network, cl.fit(network, "hmll", gamma=1, beta={2: 1, 3: 8})) < 0.05


@pytest.mark.parametrize("sample", ["campus", "les-miserables"])
def test_higher_gamma_gives_more_clusters(sample):
    network = cl.load(sample)
    counts = [cl.fit(network, "hmll", gamma=gamma).n_clusters for gamma in (0.5, 4, 50, 3000)]
    assert counts == sorted(set(counts))


def test_gamma_and_each_beta_matter_on_the_opening_sample():
    network = cl.load("campus")
    learnt = cl.fit(network)
    gamma, beta = learnt.parameters.gamma, learnt.parameters.beta
    assert ari(network, learnt) > 0.95
    for factor in (0.1, 3):
        scaled = {size: factor * value for size, value in gamma.items()}
        assert ari(network, cl.fit(network, gamma=scaled, beta=beta)) < 0.8
    for size in beta:
        assert ari(network, cl.fit(network, gamma=gamma, beta=beta | {size: 0.5})) < 0.9


def test_what_is_set_is_kept_and_the_rest_is_learnt():
    used = cl.fit(cl.load("campus"), "hmll", gamma={3: 20}, beta={2: 1.5}).parameters
    assert used.gamma[3] == 20 and used.beta[2] == 1.5
    assert used.beta[4] > used.beta[3] > 2 and used.gamma[4] > used.gamma[2] > 1


def test_the_unit_of_fractional_weights_changes_nothing():
    edges = cl.load("les-miserables").edges
    results = [cl.fit(graph(member_lists(edges), edges.weights * unit)) for unit in (2**-3, 2**-30)]
    assert results[0].labels.equals(results[1].labels)
    assert results[0].objective == pytest.approx(results[1].objective)
