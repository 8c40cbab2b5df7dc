"""What a mixed-membership fit says about links: which it gets wrong, and which it expects."""

from collections import deque

import numpy as np
import pandas as pd

from clusterlib.errors import InputError
from clusterlib.methods.held_out import HeldOut
from clusterlib.methods.method import Step
from clusterlib.methods.mixture import Mixture, mixtures, simple
from clusterlib.methods.mmsb import MMSBParameters, MMSBStep
from clusterlib.network import Network
from clusterlib.parameters import SEED

ALL_PAIRS_UP_TO = 3000  # nodes


def _mixture(result: Step) -> Mixture:
    if not isinstance(result, MMSBStep):
        raise InputError("This needs a result of MMSB.")
    return result.mixture


def missing_links(result: Step, count: int = 20) -> pd.DataFrame:
    """The unlinked pairs that the fit rates likeliest, as source, target and probability.

    Above 3,000 nodes, it looks among those that are strongest in each group.
    """
    mixture, network = _mixture(result), result.network
    strongest = np.argsort(-mixture.strengths, axis=0, kind="stable").ravel()  # rank by rank
    nodes = np.sort(pd.unique(strongest)[:ALL_PAIRS_UP_TO])
    is_open = simple(network.graph).links[nodes][:, nodes].toarray() == 0
    rows, columns = np.nonzero(np.triu(is_open, 1))
    chances = pd.Series(mixture.chances(nodes, nodes)[rows, columns], dtype=float).nlargest(count)
    source, target = (network.nodes.index[nodes[ends[chances.index]]] for ends in (rows, columns))
    return pd.DataFrame({"source": source, "target": target, "probability": chances.to_numpy()})


def mismatches(result: Step) -> tuple[int, int] | None:
    """The links rated at most 1/2, and the unlinked pairs rated above; or None past 3,000 nodes."""
    if result.network.n_nodes > ALL_PAIRS_UP_TO:
        return None
    nodes = np.arange(result.network.n_nodes)
    expected = np.triu(_mixture(result).chances(nodes, nodes) > 0.5, 1)
    observed = np.triu(simple(result.network.graph).links.toarray() > 0, 1)
    return int((observed & ~expected).sum()), int((expected & ~observed).sum())


def held_out_auc(network: Network, groups: int, seed: int = 0) -> float:
    """Hide a tenth of the edges, fit MMSB to the rest, and see how well it tells them from gaps."""
    network.check_weights()
    groups = min(MMSBParameters(groups).groups or 1, network.n_nodes)
    held = HeldOut.of(simple(network.graph), np.random.default_rng(SEED.check("seed", seed)))
    return held.auc(deque(mixtures(held.shown, groups, np.random.default_rng(seed)), 1).pop())
