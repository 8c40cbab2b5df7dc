"""HMLL without hand-tuning: many starts, each refined by alternation, and the best evidence kept.

From single nodes, a move could only ever complete an edge of two, so the start decides the result.
"""

import math
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

import numpy as np

from clusterlib.engine import edges
from clusterlib.engine.kernel import Floats, Ints
from clusterlib.methods.louvain import Problem, climb, communities, optimise, pair_problem
from clusterlib.network import Network, counted

REACH = 5  # in the projection for a start, a member is paired with at most twice this many
SIZES_TRIED_ALONE = 4
RESOLUTION_STEP = 2.5
RUNG_SWEEPS = 3
MAX_ROUNDS = 8
THOROUGH_UP_TO = 1_000_000  # members of a hypergraph; past that, the first good start will do


class Candidate(NamedTuple):
    """A partition, its gain G, G less the cost of its labels, and the parameters that suit it."""

    labels: Ints
    gain: float
    evidence: float
    fitted: Any


class News(NamedTuple):
    found: Candidate
    sentence: str
    draft: bool


class Affinity(Protocol):
    """A family of affinities on a network whose weights are counts."""

    network: Network

    def estimate(self, labels: Ints) -> Candidate: ...

    def problem(self, fitted: Any) -> Problem: ...


def projection(network: Network, weight_by_size: Floats) -> Network:
    """The graph of pairs within edges, in time linear in the members: large edges are thinned."""
    if not network.is_hypergraph:
        return network
    weights = network.edges.weights
    if weight_by_size.any():
        weights = weights * weight_by_size[network.edge_sizes]
    kept = edges.select(network.edges._replace(weights=weights), weights > 0)
    held = edges.incidence(kept, network.n_nodes)
    return replace(network, edges=edges.project(kept, held, REACH, REACH * len(kept.members)))


class Learner:
    """`weight_by_size` weights the projection. `finest` ends as a start for previews."""

    def __init__(
        self, affinity: Affinity, weight_by_size: Floats, rng: np.random.Generator
    ) -> None:
        self.affinity, self.network, self.rng = affinity, affinity.network, rng
        self.weight_by_size = weight_by_size
        self.finest: Ints | None = None
        self._best: Candidate | None = None
        self._origin, self._n_starts = "", 0

    def run(self) -> Generator[News, None, Candidate]:
        is_large = self.network.is_hypergraph and len(self.network.edges.members) > THOROUGH_UP_TO
        whole = None if is_large else projection(self.network, self.weight_by_size)
        plain = whole and (yield from self._plain(whole))
        for size in self._sizes_alone():
            alone = (np.arange(len(self.weight_by_size)) == size) * 1.0
            yield from self._ladder(projection(self.network, alone), f"the edges of size {size}")
            if is_large and self._best:
                break
        else:
            whole = whole or projection(self.network, self.weight_by_size)
            plain = plain or (yield from self._plain(whole))
            yield from self._ladder(whole, "the projection")
        starts = counted(self._n_starts, "start")
        if self._best:
            self.finest = self._best.labels if self.finest is None else self.finest
            yield News(
                self._best, f"Learnt from {starts}, and kept one from {self._origin}.", False
            )
            return self._best
        # A model without evidence has only noise to go by, so it is not left to move the nodes.
        assert plain
        yield News(
            plain, f"None of {starts} beat one cluster, so these are the projection's.", False
        )
        return plain

    def _sizes_alone(self) -> list[int]:
        """The commonest sizes, those with the fewest pairs first."""
        counts = self.network.size_counts
        sizes = [
            size for size in counts if self.weight_by_size[size] and self.network.size_weights[size]
        ]
        commonest = sorted(sizes, key=lambda size: -counts[size])[:SIZES_TRIED_ALONE]
        return sorted(commonest, key=lambda size: counts[size] * size**2) if len(sizes) > 1 else []

    def _plain(self, graph: Network) -> Generator[News, None, Candidate]:
        """The projection's clusters at resolution 1, which are also the answer of last resort."""
        for labels, _, sentence, draft in communities(graph, 1.0, self.rng):
            self.finest = labels if self.finest is None else self.finest
            if not draft:
                plain = self.affinity.estimate(labels)
                yield News(plain, sentence, draft=self._best is not None)
        self._n_starts += 1
        yield from self._alternate(plain, "the projection")
        return plain

    def _ladder(self, graph: Network, origin: str) -> Iterator[News]:
        """Merge from fine clusters to coarse at falling resolution, and refine the best rung."""
        n_rungs = 3 + max(0, round(math.log(graph.n_nodes / 600, RESOLUTION_STEP)))
        labels, best = np.arange(graph.n_nodes, dtype=np.int32), None
        for resolution in RESOLUTION_STEP ** np.arange(n_rungs)[::-1]:
            *_, (labels, _) = climb(pair_problem(graph, resolution), labels, self.rng, RUNG_SWEEPS)
            rung = self.affinity.estimate(labels)
            self._n_starts += 1
            yield News(rung, f"Clustered {origin} at resolution {resolution:.3g}.", draft=True)
            if best is None or rung.evidence > best.evidence:
                best = rung
            elif rung.evidence < best.evidence > 0:
                break
        assert best
        yield from self._alternate(best, origin)

    def _alternate(self, start: Candidate, origin: str) -> Iterator[News]:
        """Louvain and estimation in turn, while the evidence rises."""
        before, best = start, None
        for number in range(1, MAX_ROUNDS + 1):
            problem = self.affinity.problem(before.fitted)
            sentence = f"Round {number} of Louvain and estimation, from {origin}."
            if is_hopeful := before.evidence > 0:
                for progress in optimise(problem, before.labels, self.rng):
                    labels = progress.labels
                    yield News(before, sentence, draft=True)
            else:  # only a quick look, to see whether the evidence is climbing towards zero
                *_, (labels, _) = climb(problem, before.labels, self.rng, RUNG_SWEEPS)
            found = self.affinity.estimate(labels)
            yield News(found, sentence, draft=True)
            if is_hopeful and (best is None or found.evidence > best.evidence):
                best = found
            least_rise = 1e-3 * found.evidence if is_hopeful else -0.25 * found.evidence
            if found.evidence - before.evidence <= least_rise:
                break
            before = found
        if best and best.evidence > (self._best.evidence if self._best else 0):
            self._best, self._origin = best, origin
            yield News(best, f"Refined a start from {origin}.", draft=False)
