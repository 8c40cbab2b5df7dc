import numpy as np
import pytest
from scipy.spatial.distance import pdist

from clusterlib.engine import attraction, repulsion
from clusterlib.engine.mesh import mesh_field
from tests.networks import hypergraph, member_lists, random_groups


def clumps(n_nodes, dimensions):
    rng = np.random.default_rng(0)
    centres = rng.normal(size=(12, dimensions))[rng.integers(12, size=n_nodes)]
    positions = centres + 0.25 * rng.normal(size=(n_nodes, dimensions))
    return positions.astype(np.float32), rng.uniform(1, 9, n_nodes).astype(np.float32)


def error_of(field, positions, masses, softening):
    offsets = positions[:, None].astype(float) - positions
    strengths = masses / ((offsets**2).sum(axis=2) + softening**2)
    exact = (offsets * strengths[..., None]).sum(axis=1)
    return np.linalg.norm(field - exact) / np.linalg.norm(exact)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_the_tree_is_near_the_exact_sum(dimensions):
    points = clumps(2000, dimensions)
    assert error_of(repulsion.tree_field(*points, 0.01), *points, 0.01) < 0.02


def test_the_mesh_is_near_the_exact_sum():
    points = clumps(2000, 2)
    assert error_of(mesh_field(*points), *points, 0.02) < 0.04


@pytest.mark.parametrize(("n_nodes", "tolerance"), [(200, 1e-5), (1500, 0.15)])
def test_the_sample_is_near_the_exact_sum(n_nodes, tolerance):
    points = clumps(n_nodes, 8)
    field = repulsion.sampled_field(*points, 0.01, np.random.default_rng(0))
    assert error_of(field, *points, 0.01) < tolerance


def test_coincident_points_feel_no_push():
    positions, masses = np.ones((500, 2), np.float32), np.ones(500, np.float32)
    assert not repulsion.tree_field(positions, masses, 0.01).any()


@pytest.mark.parametrize("exponent", [0.01, 1.0, 1.4, 2.0])
@pytest.mark.parametrize(("sizes", "dimensions"), [([2, 3, 7], 2), ([2], 2), ([2], 5)])
def test_the_pull_is_the_gradient_of_the_energy(exponent, sizes, dimensions):
    rng = np.random.default_rng(1)
    edges = hypergraph(random_groups(rng, 15, 40, sizes), rng.uniform(1, 3, 40)).edges
    positions = rng.normal(size=(15, dimensions)).astype(np.float32)

    def energy(at):
        return sum(
            len(members) / 2 * weight * (np.mean(pdist(at[members]) ** 2) + 1e-4) ** (exponent / 2)
            for members, weight in zip(member_lists(edges), edges.weights, strict=True)
        )

    nudges = 1e-6 * np.eye(positions.size).reshape(-1, *positions.shape)
    slopes = [(energy(positions + nudge) - energy(positions - nudge)) / 2e-6 for nudge in nudges]
    pulls, tension = attraction.pull(edges, 0, len(edges.weights), positions, exponent, 0.01)
    assert pulls[:, :-1].ravel() == pytest.approx(np.array(slopes) / exponent, abs=2e-3)
    assert tension == pytest.approx(energy(positions), rel=1e-4)


@pytest.mark.parametrize("exponent", [-0.995, -0.3, 0.0])
def test_the_quick_power(exponent):
    bases = np.geomspace(1e-6, 1e4, 1000, dtype=np.float32)
    powers = np.empty_like(bases)
    attraction.raise_to(bases, exponent, powers)
    assert powers == pytest.approx(bases.astype(float) ** exponent, rel=2e-5)
