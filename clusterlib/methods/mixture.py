"""Mixed memberships by EM: exact for small graphs, and by a Poisson relative for large."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from clusterlib.engine.edges import from_pairs
from clusterlib.engine.kernel import Floats, Ints, Longs, Singles, in_shards
from clusterlib.engine.mixing import explain
from clusterlib.methods.spectral import embeddings, k_means
from clusterlib.network import Network

EXACT_UP_TO = 300  # nodes
EXACT_STEPS, SPARSE_STEPS = 300, 100
PRIOR = 0.05  # edges that each node is lent, shared among the groups
ENTRIES_A_SHARD = 100_000


@dataclass(frozen=True, eq=False)
class Mixture:
    """A pair's rate is `strengths[i] @ blocks @ strengths[j]`. If exact, it is the probability."""

    strengths: Floats | Singles
    blocks: Floats
    is_exact: bool
    log_likelihood: float

    @cached_property
    def memberships(self) -> Floats:
        shares = self.strengths.astype(float)
        if not self.is_exact:  # the share of a node's edges that each group accounts for
            shares = shares * (self.blocks @ shares.sum(axis=0)) + 1e-300
        return shares / shares.sum(axis=1, keepdims=True)

    def chances(self, rows: Ints | Longs, columns: Ints | Longs) -> Floats:
        """The probability of a link, for every row and column."""
        return self._as_chance(self.strengths[rows] @ self.blocks @ self.strengths[columns].T)

    def chances_of(self, pairs: Ints | Longs) -> Floats:
        reach = self.strengths @ self.blocks
        return self._as_chance(
            np.einsum("ij,ij->i", reach[pairs[:, 0]], self.strengths[pairs[:, 1]])
        )

    def _as_chance(self, rates: Floats) -> Floats:
        return rates if self.is_exact else -np.expm1(-rates)


def simple(graph: Network) -> Network:
    """The graph without loops or weights, which is all that this model sees."""
    pairs = graph.edges.members.reshape(-1, 2)
    return with_pairs(graph, pairs[(pairs[:, 0] != pairs[:, 1]) & (graph.edges.weights > 0)])


def with_pairs(graph: Network, pairs: Ints) -> Network:
    return replace(graph, edges=from_pairs(pairs, np.ones(len(pairs))), arcs=None)


def mixtures(graph: Network, groups: int, rng: np.random.Generator) -> Iterator[Mixture]:
    """Each step of EM on a simple graph, from a spectral start."""
    links = graph.links
    shares = 0.3 * rng.dirichlet(np.full(groups, 5.0), graph.n_nodes)
    *_, points = embeddings(graph, groups, True, rng)
    assert points is not None
    *_, nearest = k_means(points, groups, rng)
    shares[np.arange(graph.n_nodes), nearest] += 0.7
    if graph.n_nodes <= EXACT_UP_TO:
        return _exact(links.toarray(), shares)
    return _sparse(graph, shares, shares.T @ (links @ shares))


def _exact(links: Floats, shares: Floats) -> Iterator[Mixture]:
    gaps = 1 - links - np.eye(len(links))
    linked, unlinked = shares.T @ links @ shares, shares.T @ gaps @ shares
    for _ in range(EXACT_STEPS):
        blocks = linked / np.maximum(linked + unlinked, 1e-300)
        chances = np.clip(shares @ blocks @ shares.T, 1e-12, 1 - 1e-12)
        observed = np.where(links > 0, chances, np.where(gaps > 0, 1 - chances, 1))
        yield Mixture(shares, blocks, True, float(np.log(observed).sum()) / 2)
        towards, away = links / observed @ shares, gaps / observed @ shares
        linked, unlinked = blocks * (shares.T @ towards), (1 - blocks) * (shares.T @ away)
        shares = shares * (towards @ blocks + away @ (1 - blocks)) + 1e-100
        shares /= shares.sum(axis=1, keepdims=True)


def _sparse(graph: Network, shares: Floats, linked: Floats) -> Iterator[Mixture]:
    strengths = (graph.degrees[:, None] * shares).astype(np.float32)
    totals, groups = strengths.sum(axis=0, dtype=float) + 1e-9, shares.shape[1]
    blocks, pairs = linked / np.outer(totals, totals), graph.adjacency
    explained = np.empty_like(strengths)

    def explain_edges() -> float:
        reach = strengths @ blocks.astype(np.float32)
        log_rates: list[float] = in_shards(
            lambda first, last: explain(pairs, first, last, strengths, reach, explained),
            len(strengths),
            min(8, 1 + len(pairs.neighbours) // ENTRIES_A_SHARD),
        )
        return sum(log_rates)

    for _ in range(SPARSE_STEPS):
        log_rates = explain_edges()
        yield Mixture(strengths, blocks, False, float(log_rates - totals @ blocks @ totals) / 2)
        strengths = strengths * (explained @ blocks.astype(np.float32)) + np.float32(PRIOR / groups)
        strengths /= np.maximum(blocks @ totals, 1e-9).astype(np.float32)
        totals = strengths.sum(axis=0, dtype=float)
        explain_edges()
        blocks = blocks * (strengths.T @ explained) / np.outer(totals, totals)
        blocks = (blocks + blocks.T) / 2 + 1e-12 / np.outer(totals, totals)  # never subnormal
