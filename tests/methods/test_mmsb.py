from itertools import combinations, pairwise, product

import networkx as nx
import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import roc_auc_score

import clusterlib as cl
from clusterlib.methods.held_out import HeldOut
from tests.networks import as_networkx, cliques, graph


@pytest.mark.parametrize("structure", ["assortative", "bipartite"])
@pytest.mark.parametrize("size", [(200, 2500), (2000, 30_000)], ids=["exact", "sparse"])
def test_planted_memberships_come_back_and_their_number_is_chosen(structure, size):
    network = cl.mixed_blockmodel(*size, 4, structure, seed=1)
    result = cl.fit(network, "mmsb")
    shares = result.memberships
    assert shares.shape == (size[0], 4) and shares.sum(axis=1).to_numpy() == pytest.approx(1)
    assert shares.idxmax(axis=1).tolist() == result.labels.tolist()
    correlations = np.corrcoef(network.nodes.filter(like="share").T, shares.T)[:4, 4:]
    assert correlations[linear_sum_assignment(-correlations)].min() >= 0.9


@pytest.mark.parametrize("pairs", [cliques(2, 5), list(product(range(5), range(5, 10)))])
@pytest.mark.parametrize("seed", range(5))
def test_two_cliques_and_two_sides_are_rebuilt_exactly(pairs, seed):
    assert cl.mismatches(cl.fit(graph(pairs), "mmsb", seed, groups=2)) == (0, 0)


def test_the_exact_likelihood_rises_and_is_the_sum_over_pairs():
    network = cl.load("karate")
    steps = list(cl.steps(network, "mmsb", groups=3))
    assert all(later.objective >= earlier.objective - 1e-6 for earlier, later in pairwise(steps))
    shares, blocks, peer = (
        steps[-1].mixture.strengths,
        steps[-1].mixture.blocks,
        as_networkx(network),
    )
    chances = {(i, j): shares[i] @ blocks @ shares[j] for i, j in combinations(range(34), 2)}
    total = sum(np.log(p if peer.has_edge(*pair) else 1 - p) for pair, p in chances.items())
    assert steps[-1].objective == pytest.approx(total)


def test_the_sparse_likelihood_is_the_poisson_one():
    network = cl.load("papers")
    result = cl.fit(network, "mmsb", groups=4)
    strengths = result.mixture.strengths.astype(float)
    rates, ends = strengths @ result.mixture.blocks @ strengths.T, network.edges.members
    total = np.log(rates[ends[::2], ends[1::2]]).sum() - rates.sum() / 2
    assert result.objective == pytest.approx(total, rel=1e-5) and "Poisson" in result.notes[0]


def test_the_missing_link_of_a_clique_is_the_likeliest():
    result = cl.fit(graph([pair for pair in cliques(3, 8) if pair != (12, 9)]), "mmsb", groups=3)
    links = cl.missing_links(result, 2)
    assert links.iloc[0].tolist()[:2] == ["9", "12"]
    assert links["probability"][0] > 0.7 > 0.2 > links["probability"][1]


def test_held_out_pairs_are_what_they_claim_and_the_auc_is_scikit_learns():
    network = cl.load("papers")
    held, peer = HeldOut.of(network, np.random.default_rng(0)), as_networkx(network)
    assert len(held.hidden) == len(held.absent) == -(-network.n_edges // 10)
    assert np.array_equal(held.shown.degrees > 0, network.degrees > 0)
    assert all(
        peer.has_edge(*pair) and not as_networkx(held.shown).has_edge(*pair)
        for pair in held.hidden[:20].tolist()
    )
    assert not any(peer.has_edge(*pair) for pair in held.absent.tolist())
    mixture = cl.fit(held.shown, "mmsb", groups=4).mixture
    scores = mixture.chances_of(np.concatenate((held.hidden, held.absent)))
    assert held.auc(mixture) == pytest.approx(
        roc_auc_score(np.repeat([1, 0], len(held.hidden)), scores)
    )


@pytest.mark.parametrize(("name", "groups"), [("email-Eu-core/edges.txt", 20), ("ca-GrQc.txt", 50)])
def test_hidden_links_of_real_graphs_are_predicted(data, name, groups):
    whole = nx.read_edgelist(data / name)
    network = cl.load(whole.subgraph(max(nx.connected_components(whole), key=len)))
    assert cl.held_out_auc(network, groups) >= 0.95
