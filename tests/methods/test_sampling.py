"""Each chain's frequencies against the exact distribution, on a graph small enough to enumerate."""

from collections import Counter
from itertools import islice, product

import networkx as nx
import numpy as np
import pytest

import clusterlib as cl
from clusterlib.engine.partition import compact
from clusterlib.methods.description_length import DescriptionLength
from clusterlib.methods.sampling import assortative_chain, general_chain
from clusterlib.methods.tally import Tally
from tests.networks import as_networkx, cliques, graph

KNOTTED = graph([(0, 1), (0, 1), (0, 1), (0, 2), (1, 2), (2, 3), (3, 4), (3, 4), (4, 4)])
START = np.int32([0, 0, 0, 1, 1])


def partition(labels):
    return tuple(compact(np.array(labels, np.int32))[0].tolist())


def distance(chain, log_weights, name=partition):
    """The total variation between the chain's states and the weights."""
    seen = Counter(map(name, islice(chain, 60_000)))
    weights = np.exp(np.array(list(log_weights.values())) - max(log_weights.values()))
    assert seen.keys() <= log_weights.keys() and weights.max() < 0.9 * weights.sum()
    return (
        np.abs(weights / weights.sum() - [seen[state] / 60_000 for state in log_weights]).sum() / 2
    )


@pytest.mark.parametrize(
    ("beta", "may_vary", "is_corrected"),
    [(1, True, True), (0.3, True, True), (1, True, False), (1, False, True)],
)
def test_the_general_chain_samples_the_posterior(beta, may_vary, is_corrected):
    length = DescriptionLength(KNOTTED, is_corrected)
    states = {partition(labels) for labels in product(range(5), repeat=5)}
    exact = {
        state: -beta * length.general(np.int32(state))
        for state in states
        if may_vary or max(state) == 1
    }
    assert distance(general_chain(length, START, beta, may_vary, seed=0), exact) < 0.02


def test_the_assortative_chain_samples_its_distribution():
    contrast, peer = Tally.of(KNOTTED, START).estimate()[0][0], as_networkx(KNOTTED)

    def modularity(labels):
        sides = [set(np.flatnonzero(np.equal(labels, side)).tolist()) for side in (0, 1)]
        return nx.community.modularity(peer, sides, resolution=1.3)

    exact = Counter()
    for labels in product(range(2), repeat=5):
        exact[partition(labels)] = 0.5 * 9 * modularity(labels) * contrast
    assert distance(assortative_chain(KNOTTED, START, 1.3, 0.5, seed=0), exact) < 0.02


@pytest.mark.parametrize("model", [{}, {"gamma": 1}])
def test_a_node_between_two_cliques_is_the_unsure_one(model):
    network = graph([*cliques(2, 10), (20, 0), (20, 1), (20, 10), (20, 11)])
    steps = list(cl.steps(network, "dcsbm", beta=1, **model))
    confidence = steps[-1].confidence
    assert confidence["20"] < 0.7 and confidence.drop("20").min() > 0.9
    assert len({tuple(step.labels) for step in steps if step.is_sample}) > 1
    assert cl.fit(network, "dcsbm", **model).confidence is None
