"""The three invariants of an optimiser, against each objective written out plainly."""

from collections import Counter
from functools import cache
from math import comb

import numpy as np
import pytest

from clusterlib.engine.group_number import LARGEST_SIZE
from clusterlib.engine.partition import compact
from clusterlib.methods.all_or_nothing import AllOrNothingAffinity
from clusterlib.methods.group_number import GroupNumberAffinity
from clusterlib.methods.louvain import climb, finish, optimise
from tests.networks import hypergraph, member_lists, random_groups


def chance_of_touching(volumes, size, parts):
    """By how many of the draws fall in the first cluster."""

    @cache
    def chance(first, draws, left):
        if first == len(volumes) or left < 0:
            return draws == left == 0
        return sum(
            comb(draws, inside)
            * volumes[first] ** inside
            * chance(first + 1, draws - inside, left - (inside > 0))
            for inside in range(draws + 1)
        )

    return chance(0, size, parts)


class Case:
    def __init__(self, family, sizes, seed):
        self.rng = rng = np.random.default_rng(seed)
        self.network = network = hypergraph(
            random_groups(rng, 24, 70, sizes), rng.integers(1, 4, 70)
        )
        self.labels = compact(rng.integers(5, size=network.n_nodes, dtype=np.int32))[0]
        if family == "all-or-nothing":
            beta, gamma = (
                dict(zip(sizes, rng.uniform(0.5, 3, len(sizes)), strict=True)) for _ in "βγ"
            )
            self.affinity = AllOrNothingAffinity(network, beta, gamma)
            self.fitted = self.affinity.estimate(self.labels).fitted
        else:
            self.affinity = GroupNumberAffinity(network)
            lopsided = np.minimum(np.arange(network.n_nodes) // 4, 3).astype(np.int32)[::-1].copy()
            self.fitted = self.affinity.estimate(lopsided).fitted
        self.family, self.problem = family, self.affinity.problem(self.fitted)

    def objective(self, labels):
        volumes = np.bincount(labels, self.network.degrees) / self.network.degrees.sum()
        tally, seen = self.fitted.tally, Counter()
        for members, weight in zip(
            member_lists(self.network.edges), self.network.edges.weights, strict=True
        ):
            seen[len(members), len(set(labels[members]))] += weight
        beta, gamma = self.fitted[1:] if self.family == "all-or-nothing" else tally.estimate()
        total = 0
        for term, size in enumerate(tally.sizes.tolist()):
            if self.family == "all-or-nothing" or size > LARGEST_SIZE:
                by_chance = gamma[term] * tally.total[term] * (volumes**size).sum()
                total += beta[term] * (seen[size, 1] - by_chance)
                continue
            for parts, rate in enumerate(self.fitted.by_parts[size, 1 : size + 1], 1):
                total += seen[size, parts] * np.log(rate) - rate * chance_of_touching(
                    volumes, size, parts
                )
        return total


@pytest.fixture(params=["all-or-nothing", "group-number"])
def family(request):
    return request.param


@pytest.fixture(params=range(2))
def seed(request):
    return request.param


@pytest.fixture(params=[[2], [2, 3, 5], [3, 4, 9], [2, 12, 14]], ids=str)
def case(request, family, seed):
    return Case(family, request.param, seed)


@pytest.mark.parametrize("visits", [1, 5, 10**6])
def test_the_predicted_gain_is_the_real_one(case, visits):
    labels, order = case.labels.copy(), np.arange(len(case.labels), dtype=np.int32)
    gain = case.problem.move(labels, order, visits)
    assert gain > 0 or visits < 10
    assert gain == pytest.approx(case.objective(labels) - case.objective(case.labels), abs=1e-5)


def test_collapsing_keeps_the_objective(case):
    pairs = np.arange(case.network.n_nodes, dtype=np.int32) // 2
    merged = case.rng.integers(4, size=12, dtype=np.int32)
    before = case.objective(merged[pairs])
    gain = case.problem.collapse(pairs, 12).move(merged, np.arange(12, dtype=np.int32), 10**6)
    assert gain > 0 and gain == pytest.approx(case.objective(merged[pairs]) - before, abs=1e-5)


def test_the_gains_of_all_levels_add_up(case):
    alone = np.arange(case.network.n_nodes, dtype=np.int32)
    for start in (alone, case.labels):
        levels = list(climb(case.problem, start, case.rng))
        change = case.objective(levels[-1][0]) - case.objective(start)
        assert sum(level.gain for level in levels) == pytest.approx(change, abs=1e-5)


def test_at_the_end_no_move_to_a_neighbouring_cluster_improves(case):
    labels, _ = finish(optimise(case.problem, case.labels, case.rng))
    moves = set()
    for members in member_lists(case.network.edges):
        for node in members:
            others = set(labels[members[members != node]])
            if len(others) == 1 or (case.family == "group-number" and len(members) <= LARGEST_SIZE):
                moves |= {(node, cluster) for cluster in others}
    reached = case.objective(labels)
    assert moves
    for node, cluster in moves:
        moved = labels.copy()
        moved[node] = cluster
        assert case.objective(moved) <= reached + 1e-5
