"""Mixed memberships by EM: exact for small graphs, and by a Poisson relative for large."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from clusterlib.engine.edges import from_pairs
from clusterlib.engine.kernel import Floats, Ints, Longs, Singles, in_shards
from clusterlib.engine.mixing import explain
from clusterlib.network import Network

EXACT_UP_TO = 300  # nodes
EXACT_STEPS, SPARSE_STEPS = 300, 100
PRIOR = 0.05  # edges that each node is lent, shared among the groups
SUBSPACE_STEPS = 12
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


def links_of(graph: Network) -> sparse.csr_array:
    offsets, neighbours, weights = graph.adjacency
    return sparse.csr_array((weights, neighbours, offsets), shape=(graph.n_nodes, graph.n_nodes))


def mixtures(graph: Network, groups: int, rng: np.random.Generator) -> Iterator[Mixture]:
    """Each step of EM on a simple graph, from a spectral start."""
    links = links_of(graph)
    shares = 0.3 * rng.dirichlet(np.full(groups, 5.0), graph.n_nodes)
    shares[np.arange(graph.n_nodes), _spectral_groups(links, graph.degrees, groups, rng)] += 0.7
    if graph.n_nodes <= EXACT_UP_TO:
        return _exact(links.toarray(), shares)
    return _sparse(graph, shares, shares.T @ (links @ shares))


def _spectral_groups(
    links: sparse.csr_array, degrees: Floats, groups: int, rng: np.random.Generator
) -> Ints:
    """k-means on the eigenvectors of largest magnitude, which show sides as well as communities."""
    from sklearn.cluster import kmeans_plusplus  # slow to import

    scale = sparse.diags_array((degrees + max(degrees.mean(), 1)) ** -0.5)
    balanced = (scale @ links @ scale).astype(np.float32)
    basis = rng.standard_normal((len(degrees), min(groups + 8, len(degrees))), np.float32)
    for _ in range(SUBSPACE_STEPS):
        basis = _orthonormal(balanced @ (balanced @ basis))
    values, vectors = np.linalg.eigh(basis.T @ (balanced @ basis))
    points = basis @ vectors[:, np.argsort(-np.abs(values), kind="stable")[:groups]]
    points /= np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-20)
    # Lloyd's steps are written out because scikit-learn's sums depend on its threads.
    centres, _ = kmeans_plusplus(points, groups, random_state=int(rng.integers(2**31)))
    for _ in range(10):
        nearest = np.argmax(points @ centres.T - (centres**2).sum(axis=1) / 2, axis=1)
        members = sparse.csc_array(
            (np.ones(len(points), np.float32), nearest, np.arange(len(points) + 1)),
            (groups, len(points)),
        )
        centres = members @ points / np.maximum(members.sum(axis=1), 1)[:, None]
    return nearest.astype(np.int32)


def _orthonormal(basis: Singles) -> Singles:
    """Through the Gram matrix, which is far quicker than QR. Lost directions become zero."""
    values, vectors = np.linalg.eigh((basis.T @ basis).astype(float))
    is_kept = values > 1e-6 * values[-1]
    return basis @ (vectors * is_kept / np.sqrt(np.where(is_kept, values, 1))).astype(np.float32)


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
