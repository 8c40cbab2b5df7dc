"""Lower bounds on conductance, which say how much better any cut could be than those found."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clusterlib.analysis.component import as_matrix, largest_component
from clusterlib.analysis.tasks import Progress, finished, gathered, stop_if_abandoned
from clusterlib.engine.kernel import Floats
from clusterlib.engine.subgraphs import Graph
from clusterlib.network import Network

RANK, ROUNDS, ITERATIONS = 12, 3, 200
DENSE_UP_TO = 300  # nodes


class Bounds(NamedTuple):
    """`spectral` holds for every set, and `semidefinite` for those of just half the volume."""

    spectral: float = math.nan
    semidefinite: float = math.nan


def conductance_bounds(network: Network, executor: Executor | None = None) -> Bounds:
    """Conductances that no set in the largest component goes below. NaN if it is one node."""
    return finished(bound_steps(network, executor))


def bound_steps(network: Network, executor: Executor | None = None) -> Iterator[Progress[Bounds]]:
    """The spectral bound, and then the slower one too. Each is NaN until it is known."""
    graph, rows = largest_component(network)
    jobs = [(graph, formula) for formula in (_spectral, _semidefinite)] if len(rows) > 1 else []
    return gathered(_bound, jobs, lambda found: Bounds(*found), executor)


def _bound(graph: Graph, formula: Callable[..., float]) -> float:
    laplacian = sparse.diags_array(graph.linked) - as_matrix(graph)
    unit = graph.degrees.mean()  # conductance has none
    return max(float(formula(laplacian / unit, graph.degrees / unit)), 0.0)


def _spectral(laplacian: sparse.csr_array, degrees: Floats) -> float:
    """λ₂ / 2."""
    return _least_eigenvalue(laplacian, degrees) / 2


def _semidefinite(laplacian: sparse.csr_array, degrees: Floats) -> float:
    """(Σ u + 2M μ) / 4M is a bound for any u. The relaxation's multipliers make it a good one."""
    prices, volume = _multipliers(laplacian, degrees), degrees.sum()
    least = _least_eigenvalue(laplacian - sparse.diags_array(prices), degrees)
    return (prices.sum() + volume * least) / (2 * volume)


def _multipliers(laplacian: sparse.csr_array, degrees: Floats) -> Floats:
    """Minimise tr(VᵀLV) + penalty |Vᵀd|² + 2 pull·Vᵀd over unit rows, until Vᵀd is near 0."""
    from scipy.optimize import minimize  # slow to import

    penalty, pull = 5 / degrees.sum(), np.zeros(RANK)

    def unit_rows(flat: Floats) -> tuple[Floats, Floats]:
        rows = flat.reshape(-1, RANK)
        lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]
        return rows / lengths, lengths

    def forces(vectors: Floats) -> tuple[Floats, Floats, Floats]:
        imbalance = np.einsum("i,ij->j", degrees, vectors)
        force = laplacian @ vectors + np.outer(degrees, penalty * imbalance + pull)
        return force, np.einsum("ij,ij->i", vectors, force), imbalance

    def value_and_gradient(flat: Floats) -> tuple[float, Floats]:
        stop_if_abandoned()
        vectors, lengths = unit_rows(flat)
        force, prices, imbalance = forces(vectors)
        gradient = (force - prices[:, None] * vectors) * (2 / lengths)
        return prices.sum() + pull @ imbalance, gradient.ravel()

    vectors, _ = unit_rows(np.random.default_rng(0).normal(size=len(degrees) * RANK))
    options = {"maxiter": ITERATIONS, "maxcor": 4}
    for _ in range(ROUNDS):
        start = (vectors * np.sqrt(degrees)[:, None]).ravel()  # rows this long are equally stiff
        found = minimize(value_and_gradient, start, method="L-BFGS-B", jac=True, options=options)
        vectors, _ = unit_rows(found.x)
        _, prices, imbalance = forces(vectors)
        pull += penalty * imbalance
    return prices


def _least_eigenvalue(matrix: sparse.csr_array, degrees: Floats) -> float:
    """That of D^−½ `matrix` D^−½, orthogonal to √d, less the error that the solver leaves."""
    from scipy.sparse.linalg import LinearOperator, eigsh  # slow to import

    scale, root = sparse.diags_array(degrees**-0.5), np.sqrt(degrees / degrees.sum())
    scaled = scale @ matrix @ scale
    ceiling = scaled.diagonal().max() + 2  # the rest of the matrix has a norm of at most 1

    def flipped(vector: Floats) -> Floats:
        """Sends √d to 0, and the least eigenvalue to the top."""
        stop_if_abandoned()
        vector = vector - root * (root * vector).sum()
        image = ceiling * vector - scaled @ vector
        return image - root * (root * image).sum()

    if len(root) <= DENSE_UP_TO:
        return ceiling - np.linalg.eigvalsh([*map(flipped, np.eye(len(root)))])[-1]
    start = np.random.default_rng(0).normal(size=len(root))
    operator = LinearOperator(scaled.shape, flipped, dtype=float)
    (top,), vectors = eigsh(operator, 1, which="LA", v0=start, ncv=40, tol=1e-6)
    return ceiling - top - np.linalg.norm(flipped(vectors[:, 0]) - top * vectors[:, 0])
