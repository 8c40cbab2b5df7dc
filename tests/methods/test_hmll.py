import numpy as np
import pytest

import clusterlib as cl
from clusterlib.generators.planted import Layer, planted
from clusterlib.methods.affinity import Tally
from clusterlib.methods.hmll import WEAK_EVIDENCE
from tests.networks import ari, graph, known_labels, member_lists

PRIMARY, HIGH = "contact-primary-school-classes", "contact-high-school-classes"


def planted_hypergraph(n_nodes, n_groups, layers, seed):
    groups = np.arange(n_nodes) % n_groups
    drawn = [Layer(size, count, groups, inside) for size, count, inside in layers]
    return cl.load(planted(drawn, np.random.default_rng(seed)))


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
    assert tally.gain + constant.sum() == pytest.approx(published, abs=0.05)


def test_the_estimates_and_strict_modularity_are_the_published_ones(data):
    network = cl.load(data / HIGH)
    tally = Tally.of(network, known_labels(network))
    beta, gamma = tally.estimate(shrinkage=0)
    assert beta[:3] == pytest.approx([2.8477, 5.4883, 7.1178], rel=1e-3)
    assert gamma[:3] == pytest.approx([1.910, 9.001, 46.13], rel=1e-3)
    assert tally.value(np.ones(4), np.ones(4)) / tally.total.sum() == pytest.approx(
        0.64124, abs=1e-5
    )


def test_it_learns_which_size_carries_the_signal():
    network = planted_hypergraph(1000, 5, [(2, 15_000, 0), (3, 2500, 0.9), (6, 5000, 0)], seed=0)
    result = cl.fit(network, "hmll")
    assert ari(network, result) > 0.95 and WEAK_EVIDENCE not in result.notes
    assert result.parameters.beta[3] > 10 * result.parameters.beta[2]


def test_it_says_that_the_evidence_in_noise_is_weak():
    network = planted_hypergraph(600, 3, [(2, 3000, 0), (3, 2000, 0)], seed=0)
    assert WEAK_EVIDENCE in cl.fit(network, "hmll").notes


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
    for factor in (0.2, 3):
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
