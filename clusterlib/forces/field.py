"""The forces on one network: its masses and weights, and the repulsion that suits its size."""

from collections.abc import Mapping

import numpy as np

from clusterlib.engine import attraction, edges, repulsion
from clusterlib.engine.kernel import Longs, Singles, in_shards
from clusterlib.engine.mesh import mesh_field
from clusterlib.engine.motion import advance, mean_log_distance
from clusterlib.network import Network

MESH_NODES = 30_000
LEAST_PULL, MOST_PULL = 0.05, 5.0  # against the mean: a β can be 0, or huge on a single edge
ENERGY_PAIRS = 8192
MEMBERS_A_SHARD = 100_000


class Forces:
    """Moves positions one iteration at a time, and keeps their momentum."""

    def __init__(
        self, network: Network, pull: Mapping[int, float], dimensions: int, rng: np.random.Generator
    ) -> None:
        self._edges = _pulling_edges(network, pull)
        self._masses = np.maximum(edges.degrees(self._edges, network.n_nodes), 1).astype(np.float32)
        self._total_weight = float((self._edges.weights * np.diff(self._edges.offsets)).sum()) / 2
        self._velocities = np.zeros((network.n_nodes, dimensions), np.float32)
        self._axes, self._rng = tuple(range(dimensions)), rng
        self._pairs, self._pair_shares = _energy_pairs(self._masses, rng)
        self.softening = float(np.clip(100 / network.n_nodes, 0.001, 0.01))

    def scatter(self) -> Singles:
        """A random start."""
        positions = self._rng.standard_normal(self._velocities.shape)
        lengths = np.linalg.norm(positions, axis=1, keepdims=True)
        positions *= np.sqrt(self._rng.random(lengths.shape)) / lengths  # evenly over a disc
        positions -= np.average(positions, axis=0, weights=self._masses)
        radius = np.sqrt(np.average((positions**2).sum(axis=1), weights=self._masses))
        return (positions / max(radius, 1e-9)).astype(np.float32)

    def move(
        self, positions: Singles, exponent: float, gravity: float, heat: float, fine: bool
    ) -> tuple[Singles, float, float]:
        """The next positions, the mean distance to them, and the energy of the present ones."""
        shards = 2 if len(self._edges.members) > MEMBERS_A_SHARD else 1
        parts = in_shards(
            lambda first, last: attraction.pull(
                self._edges, first, last, positions, self._axes, exponent, self.softening
            ),
            len(self._edges.weights),
            shards,
        )
        pulls, tension = parts[0]
        for more_pulls, more_tension in parts[1:]:
            pulls, tension = np.add(pulls, more_pulls, out=pulls), tension + more_tension
        field = self._field(positions, fine)
        moved, distance = advance(
            positions, self._velocities, self._masses, pulls, field, self._axes, gravity, heat
        )
        length = np.log(tension / self._total_weight) / exponent if tension else 0.0
        apart = mean_log_distance(positions, self._pairs, self._pair_shares, self.softening)
        return moved, distance, float(length - (1 + gravity) * apart)

    def _field(self, positions: Singles, fine: bool) -> Singles:
        n_nodes, dimensions = positions.shape
        if dimensions > 3:
            return repulsion.sampled_field(positions, self._masses, self.softening, self._rng)
        if dimensions == 2 and n_nodes > MESH_NODES and not fine:
            return mesh_field(positions, self._masses)
        return repulsion.tree_field(positions, self._masses, self.softening)


def _pulling_edges(network: Network, pull: Mapping[int, float]) -> edges.Edges:
    """The edges but for loops, weighted by their size's pull, with a mean weight of 1."""
    offsets, members, weights = network.edges
    if any(pull.values()):
        by_size = np.array([pull.get(size, 0.0) for size in network.size_counts], float)
        pulls = np.repeat(by_size, list(network.size_counts.values()))
        pulls /= pulls.mean() or 1
        weights = weights * (LEAST_PULL + pulls / (1 + pulls / MOST_PULL))
    is_pulling = (members[offsets[:-1]] != members[offsets[:-1] + 1]) & (weights > 0)
    kept = edges.select(edges.Edges(offsets, members, weights), is_pulling)
    return kept._replace(weights=kept.weights / kept.weights.mean()) if is_pulling.any() else kept


def _energy_pairs(masses: Singles, rng: np.random.Generator) -> tuple[Longs, Singles]:
    """The pairs that the energy is measured on, with their shares: all of them, or a sample."""
    if len(masses) ** 2 <= 2 * ENERGY_PAIRS:
        pairs = np.array(np.triu_indices(len(masses), 1))
        shares = masses[pairs].prod(axis=0)
    else:
        drawn = repulsion.draw_by_mass(masses, 2 * ENERGY_PAIRS, rng)
        pairs = rng.permutation(drawn).reshape(2, -1)
        shares = (pairs[0] != pairs[1]).astype(np.float32)
    return pairs, shares / max(shares.sum(), 1)
