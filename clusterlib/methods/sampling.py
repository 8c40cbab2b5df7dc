"""Chains that start from a blockmodel's best fit, and how sure they are of each node."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from clusterlib.engine.blocks import count_blocks
from clusterlib.engine.chains import DRAWS, sweep_assortative, sweep_general
from clusterlib.engine.kernel import Ints
from clusterlib.engine.matching import inherit
from clusterlib.engine.partition import compact
from clusterlib.methods.description_length import DescriptionLength
from clusterlib.methods.method import Step
from clusterlib.methods.tally import Tally, in_counts
from clusterlib.network import Network, counted

BURN_IN, SAMPLES = 20, 100
SPARE_GROUPS = 24
UNSURE = 0.9


def general_chain(
    length: DescriptionLength, labels: Ints, beta: float, may_vary: bool, seed: int
) -> Iterator[Ints]:
    """The start, and then the labels after each sweep. With `may_vary`, groups come and go."""
    rng, count = np.random.default_rng(seed), int(labels.max()) + 1
    blocks = count_blocks(length.graph, labels, min(SPARE_GROUPS * may_vary, len(labels) - count))
    of_count = np.full(len(blocks.sizes) + 2, math.inf)
    for n_groups in range(1, len(blocks.sizes) + 1) if may_vary else [count]:
        of_count[n_groups] = length.of_count(n_groups)
    while True:
        yield blocks.labels
        draws = rng.random((len(labels), DRAWS))
        sweep_general(length.graph, blocks, length.tables, of_count, beta, draws)


def assortative_chain(
    graph: Network, labels: Ints, gamma: float, beta: float, seed: int
) -> Iterator[Ints]:
    """Samples exp(β M Q(γ) ln(ω_in / ω_out)), with the groups' number and ω held as in `labels`."""
    rng, graph, labels = np.random.default_rng(seed), in_counts(graph), labels.copy()
    contrast = float(Tally.of(graph, labels).estimate()[0].sum())
    total, count = float(graph.degrees.sum()), int(labels.max()) + 1
    volumes = graph.degrees / (total or 1)
    while True:
        yield labels
        draws = rng.random((len(labels), DRAWS))
        sweep_assortative(
            graph.adjacency, volumes, labels, count, gamma * total / 2, beta * contrast, draws
        )


def sample(
    graph: Network, chain: Iterator[Ints], scored: Callable[[Ints, str], Step]
) -> Iterator[Step]:
    """A step for each sample, and then one with every node in its usual group."""
    usual = next(chain).copy()
    best_fit, nodes = usual.copy(), np.arange(len(usual))
    seen = np.zeros((len(usual), usual.max() + 1 + SPARE_GROUPS), np.uint8)
    sweeps = int(np.clip(30_000 // (graph.n_edges + 1), 1, 10))
    states = islice(chain, sweeps - 1, None, sweeps)
    for number, state in zip(range(1 - BURN_IN, SAMPLES + 1), states, strict=False):
        labels = compact(state)[0]
        if number < 1:
            yield replace(scored(labels, "Warming the chain up."), is_sample=True)
            continue
        matched = inherit(labels, best_fit)[labels]
        seen[nodes, matched] += 1
        usual = np.where(seen[nodes, matched] > seen[nodes, usual], matched, usual)
        step = scored(labels, f"Sample {number} of {SAMPLES}.")
        yield replace(step, sureness=seen[nodes, usual] / number, is_sample=True)
    sureness = seen[nodes, usual] / SAMPLES
    unsure = counted(int(np.count_nonzero(sureness < UNSURE)), "node")
    sentence = (
        f"Each node's usual group in {SAMPLES} samples, with {unsure} under {UNSURE:.0%} sure."
    )
    yield replace(scored(compact(usual)[0], sentence), sureness=sureness)
