"""Placing the nodes that HMLL leaves alone because all of their edges have β = 0.

Edges that avoid clusters say where a node is not, and among few clusters that can settle it.
"""

import numpy as np
from scipy import special

from clusterlib.engine import edges
from clusterlib.engine.kernel import Ints
from clusterlib.methods.tally import Tally
from clusterlib.network import Network

SURE = 0.75
MOST_CELLS = 1_000_000  # loners times clusters; with so many clusters none would be sure


def place_loners(network: Network, labels: Ints, tally: Tally) -> Ints:
    """Move each node that is alone to a cluster, if the likelihood makes that fairly sure."""
    sizes = np.bincount(labels)
    loners = np.flatnonzero((sizes[labels] == 1) & (network.degrees > 0))
    homes = np.flatnonzero(sizes > 1)
    if len(homes) < 2 or not 0 < len(loners) * len(homes) <= MOST_CELLS:
        return labels
    inside, across = tally.rates()
    reward = dict(zip(tally.sizes.tolist(), np.log(inside / across), strict=True))
    shares = network.degrees / network.degrees.sum()
    volumes = np.bincount(labels, shares)[homes, None]
    crowding = ((inside - across) * tally.sizes * volumes ** (tally.sizes - 1)).sum(axis=1)

    placed, held = labels.copy(), network.incidence
    for node in loners:
        own = edges.take(network.edges, held.edges[held.offsets[node] : held.offsets[node + 1]])
        ties = np.zeros(len(sizes))
        for members, weight in zip(
            np.split(own.members, own.offsets[1:-1]), own.weights, strict=True
        ):
            if len(others := set(labels[members[members != node]])) == 1:
                ties[others.pop()] += weight * reward.get(len(members), 0)
        chances = special.softmax(ties[homes] - shares[node] * crowding + np.log(sizes[homes]))
        if chances.max() >= SURE and ties[homes].any():
            placed[node] = homes[chances.argmax()]
    return placed
