"""The forces on one network: its masses and weights, and the repulsion that suits its size."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from clusterlib.engine import attraction, edges, repulsion
from clusterlib.engine.kernel import Ints, Longs, Singles, in_shards
from clusterlib.engine.mesh import mesh_field
from clusterlib.engine.motion import advance, mean_log_distance
from clusterlib.forces.start import first_positions
from clusterlib.network import Network

MESH_NODES = 30_000
LEAST_PULL, MOST_PULL = 0.05, 5.0  # against the mean: a β can be 0, or huge on a single edge
ENERGY_PAIRS = 8192
MEMBERS_A_SHARD = 100_000
TILE_BITS = 17  # so many nodes fit in a core's own cache
COHESION = 0.5  # the pull of a node's cluster, against that of the edges of a mean node


class Influences(NamedTuple):
    """What shapes a layout besides the network.

    Attributes:
        pull: The relative pull of each edge size, such as HMLL's β.
        clusters: Each node's cluster, if those are to be pulled together.
        pins: Where some nodes must stay.
    """

    pull: Mapping[int, float] | None = None
    clusters: Ints | None = None
    pins: Mapping[int, tuple[float, float]] | None = None


class Forces:
    """Moves positions one iteration at a time, and keeps their momentum."""

    def __init__(
        self, network: Network, influences: Influences, dimensions: int, rng: np.random.Generator
    ) -> None:
        self.edges, self._pins = _pulling_edges(network, influences.pull or {}), influences.pins
        if influences.clusters is not None:
            self.edges = _with_cluster_edges(self.edges, influences.clusters)
        if influences.clusters is not None or network.n_nodes > 2 << TILE_BITS:
            self.edges = _in_tiles(self.edges)
        self._masses = np.maximum(edges.degrees(self.edges, network.n_nodes), 1).astype(np.float32)
        self._total_weight = float((self.edges.weights * np.diff(self.edges.offsets)).sum()) / 2
        self._velocities = np.zeros((network.n_nodes, dimensions), np.float32)
        self._axes, self._rng = attraction.axes_of(self._velocities), rng
        self._pairs, self._pair_shares = _energy_pairs(self._masses, rng)
        self.softening = float(np.clip(100 / network.n_nodes, 0.001, 0.01))

    def start(self) -> tuple[Singles, bool]:
        return first_positions(self.edges, self._masses, len(self._axes), self._rng)

    def move(
        self, positions: Singles, exponent: float, gravity: float, heat: float, fine: bool
    ) -> tuple[Singles, float, float]:
        """The next positions, the mean distance to them, and the energy of the present ones."""
        shards = 2 if len(self.edges.members) > MEMBERS_A_SHARD else 1
        parts = in_shards(
            lambda first, last: attraction.pull(
                self.edges, first, last, positions, exponent, self.softening
            ),
            len(self.edges.weights),
            shards,
        )
        pulls, tension = parts[0]
        for more_pulls, more_tension in parts[1:]:
            pulls, tension = np.add(pulls, more_pulls, out=pulls), tension + more_tension
        field, pinned = self._field(positions, fine), list(self._pins or ())
        if exponent > 2:  # an edge then stiffens as it stretches
            pulls[:, -1] *= exponent - 1
        pulls[pinned, -1] = np.inf  # too stiff to move
        moved, distance = advance(
            positions, self._velocities, self._masses, pulls, field, self._axes, gravity, heat
        )
        if self._pins:
            moved[pinned] = list(self._pins.values())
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


def _with_cluster_edges(pulling: edges.Edges, clusters: Ints) -> edges.Edges:
    """And one hyperedge for each cluster of more than one node."""
    sizes, strength = np.bincount(clusters), COHESION * max(len(pulling.members) / len(clusters), 1)
    joined = edges.Edges(
        edges.offsets_of(np.append(np.diff(pulling.offsets), sizes)),
        np.append(pulling.members, np.argsort(clusters, kind="stable").astype(np.int32)),
        np.append(pulling.weights, np.full(len(sizes), strength)),
    )
    return edges.select(joined, np.diff(joined.offsets) > 1)


def _in_tiles(pulling: edges.Edges) -> edges.Edges:
    """By size, and then by the range of nodes in which an edge ends."""
    tiles = (pulling.members[pulling.offsets[1:] - 1] >> TILE_BITS).astype(np.uint16)
    return edges.take(pulling, np.lexsort((tiles, np.diff(pulling.offsets))))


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
