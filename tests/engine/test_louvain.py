"""The three invariants of an optimiser, against the objective written out plainly."""

import networkx as nx
import numpy as np
import pytest

from clusterlib.engine import louvain
from clusterlib.engine.partition import compact, connected_pieces
from clusterlib.methods.hyperlouvain import HyperLouvain
from tests.networks import as_networkx, hypergraph, member_lists, random_groups, random_multigraph


class Problem:
    def __init__(self, seed, sizes):
        self.rng = rng = np.random.default_rng(seed)
        self.network = hypergraph(random_groups(rng, 24, 70, sizes), rng.integers(1, 4, 70))
        self.louvain = HyperLouvain(self.network)
        self.beta, self.gamma = rng.uniform(0.5, 3, (2, len(sizes)))
        self.level, self.crowding = self.louvain.problem(self.beta, self.gamma)
        self.labels = compact(rng.integers(5, size=self.network.n_nodes, dtype=np.int32))[0]

    def objective(self, labels):
        volumes = np.bincount(labels, self.network.degrees) / self.network.degrees.sum()
        total = 0
        edges = self.network.edges
        for members, weight in zip(member_lists(edges), edges.weights, strict=True):
            term = self.louvain.sizes.tolist().index(len(members))
            is_whole, chance = len(set(labels[members])) == 1, (volumes ** len(members)).sum()
            total += self.beta[term] * weight * (is_whole - self.gamma[term] * chance)
        return total


@pytest.fixture(
    params=[(seed, sizes) for seed in range(4) for sizes in ([2], [2, 3, 5], [3, 4, 9])]
)
def problem(request):
    return Problem(*request.param)


@pytest.mark.parametrize("visits", [1, 5, 10**6])
def test_the_predicted_gain_is_the_real_one(problem, visits):
    labels, order = problem.labels.copy(), np.arange(len(problem.labels), dtype=np.int32)
    gain = louvain.move_nodes(problem.level, problem.crowding, labels, order, True, visits)
    assert gain == pytest.approx(problem.objective(labels) - problem.objective(problem.labels))


def test_collapsing_keeps_the_objective(problem):
    count = problem.labels.max() + 1
    collapsed = louvain.collapse(problem.level, problem.labels, count)
    merged, order = np.arange(count, dtype=np.int32), np.arange(count, dtype=np.int32)
    weak = problem.crowding._replace(pair_strength=0.0, strengths=0 * problem.crowding.strengths)
    problem.gamma = 0 * problem.gamma  # so that clusters are sure to merge
    gain = louvain.move_nodes(collapsed, weak, merged, order, False, 10**6)
    assert gain > 0
    assert gain == pytest.approx(
        problem.objective(merged[problem.labels]) - problem.objective(problem.labels)
    )


def test_the_gains_of_all_levels_add_up(problem):
    alone = np.arange(problem.network.n_nodes, dtype=np.int32)
    for start in (alone, problem.labels):
        levels = list(louvain.climb(problem.level, problem.crowding, start, problem.rng))
        change = problem.objective(levels[-1][0]) - problem.objective(start)
        assert sum(gain for _, gain in levels) == pytest.approx(change, abs=1e-9)


def test_at_the_end_no_move_that_completes_an_edge_improves(problem):
    labels = problem.louvain.refine(problem.labels, problem.beta, problem.gamma, problem.rng)
    reached = problem.objective(labels)
    for members in member_lists(problem.network.edges):
        for node in members:
            others = set(labels[members[members != node]])
            if len(others) == 1:
                moved = labels.copy()
                moved[node] = others.pop()
                assert problem.objective(moved) <= reached + 1e-6


def test_connected_pieces_are_the_components_within_clusters():
    rng = np.random.default_rng(0)
    network, labels = random_multigraph(rng, 80, 150), rng.integers(3, size=80, dtype=np.int32)
    expected = {
        frozenset(piece)
        for cluster in range(3)
        for piece in nx.connected_components(
            as_networkx(network).subgraph(np.flatnonzero(labels == cluster).tolist())
        )
    }
    pieces = connected_pieces(network.edges, labels)
    assert {frozenset(np.flatnonzero(pieces == each).tolist()) for each in pieces} == expected
