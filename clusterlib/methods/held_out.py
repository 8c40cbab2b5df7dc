"""Judging a fit by the links that it was not shown."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Ints
from clusterlib.methods.mixture import Mixture, with_pairs
from clusterlib.network import Network


class HeldOut(NamedTuple):
    """A simple graph less a tenth of its edges, those edges, and as many pairs that are not."""

    shown: Network
    hidden: Ints
    absent: Ints

    @classmethod
    def of(cls, graph: Network, rng: np.random.Generator) -> Self:
        pairs = rng.permutation(graph.edges.members.reshape(-1, 2))
        keeps_a_node = np.zeros(len(pairs), bool)  # each node's first edge, so none is isolated
        keeps_a_node[np.unique(pairs.ravel(), return_index=True)[1] // 2] = True
        is_hidden = ~keeps_a_node & (np.cumsum(~keeps_a_node) <= -(-len(pairs) // 10))
        count, linked = int(is_hidden.sum()), np.flatnonzero(graph.degrees).astype(np.int32)
        drawn = np.sort(rng.choice(linked, (2 * count + 2000 if count else 0, 2)), axis=1)
        is_edge = pd.Index(drawn.view(np.int64).ravel()).isin(pairs.view(np.int64).ravel())
        absent = drawn[~is_edge & (drawn[:, 0] != drawn[:, 1])][:count]
        return cls(with_pairs(graph, pairs[~is_hidden]), pairs[is_hidden], absent)

    def auc(self, mixture: Mixture) -> float:
        """The chance that a hidden edge is rated above an absent one. Ties count half."""
        if not len(self.absent):
            return 0.5
        hidden, absent = mixture.chances_of(self.hidden), np.sort(mixture.chances_of(self.absent))
        below = sum(np.searchsorted(absent, hidden, side).mean() for side in ("left", "right"))
        return float(below) / 2 / len(absent)
