"""Eigenvectors of a graph, and k-means on points."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from clusterlib.engine.kernel import Ints, Singles
from clusterlib.network import Network

SUBSPACE_STEPS, LLOYD_STEPS = 12, 10


def embeddings(
    graph: Network, groups: int, with_sides: bool, rng: np.random.Generator
) -> Iterator[Singles | None]:
    """Yield None as the subspace improves, and then a unit row for each node.

    The eigenvectors are those of the regularised normalised adjacency: of the largest values, which
    show communities, or `with_sides` of the largest magnitudes, which show bipartite sides too.
    """
    degrees = graph.degrees / (graph.links.max() or 1)
    scale = sparse.diags_array((degrees + max(degrees.mean(), 1)) ** -0.5)
    balanced = (scale @ (graph.links / (graph.links.max() or 1)) @ scale).astype(np.float32)
    width = min((groups if with_sides else 2 * groups) + 8, graph.n_nodes)
    basis = rng.standard_normal((graph.n_nodes, width), np.float32)
    for _ in range(SUBSPACE_STEPS):
        basis = _orthonormal(balanced @ (balanced @ basis))
        yield None
    values, vectors = np.linalg.eigh(basis.T @ (balanced @ basis))
    strengths = np.abs(values) if with_sides else values
    points = basis @ vectors[:, np.argsort(-strengths, kind="stable")[:groups]]
    yield points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-20)


def _orthonormal(basis: Singles) -> Singles:
    """Through the Gram matrix, which is far quicker than QR. Lost directions become zero."""
    values, vectors = np.linalg.eigh((basis.T @ basis).astype(float))
    is_kept = values > 1e-6 * values[-1]
    return basis @ (vectors * is_kept / np.sqrt(np.where(is_kept, values, 1))).astype(np.float32)


def k_means(points: Singles, groups: int, rng: np.random.Generator) -> Iterator[Ints]:
    """Lloyd's steps, written out because scikit-learn's sums depend on its threads."""
    from sklearn.cluster import kmeans_plusplus  # slow to import

    centres, _ = kmeans_plusplus(points, groups, random_state=int(rng.integers(2**31)))
    for _ in range(LLOYD_STEPS):
        nearest = np.argmax(points @ centres.T - (centres**2).sum(axis=1) / 2, axis=1)
        yield nearest.astype(np.int32)
        members = sparse.csc_array(
            (np.ones(len(points), np.float32), nearest, np.arange(len(points) + 1)),
            (groups, len(points)),
        )
        centres = (members @ points / np.maximum(members.sum(axis=1), 1)[:, None]).astype(
            np.float32
        )
