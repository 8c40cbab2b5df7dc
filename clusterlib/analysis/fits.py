"""One fit as a task, for the analyses that need many."""

import math
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from clusterlib import methods
from clusterlib.analysis.comparison import Agreement, agreement
from clusterlib.analysis.tasks import stop_if_abandoned
from clusterlib.engine.kernel import Ints
from clusterlib.methods.method import Objective
from clusterlib.network import Network, check_network


class Fit(NamedTuple):
    """A result without its network, which would be dear to send back from another process.

    `is_split` is false if every node is alone, or a component that has most nodes is one cluster.
    """

    clusters: Ints
    objective: Objective
    parameters: Any
    seconds: float
    is_split: bool

    @property
    def n_clusters(self) -> int:
        return int(self.clusters.max()) + 1


def check_fit(network: Network, method: str, parameters: Mapping[str, Any]) -> None:
    """Refuse bad arguments before any task starts."""
    check_network(network)
    chosen = methods.find_method(method)
    chosen.parameters.of(chosen.title, parameters)


def fit_task(network: Network, method: str, seed: int, parameters: Mapping[str, Any]) -> Fit:
    start = time.perf_counter()
    for step in methods.steps(network, method, seed, **parameters):
        stop_if_abandoned()
        result = step
    seconds, is_split = time.perf_counter() - start, _is_split(network, result.clusters)
    return Fit(result.clusters, result.objective, result.parameters, seconds, is_split)


def _is_split(network: Network, clusters: Ints) -> bool:
    main = clusters[network.components == 0]
    is_most = 2 * len(main) > np.count_nonzero(network.degrees)
    return bool(np.bincount(clusters).max() > 1) and not (is_most and main.min() == main.max())


def known_agreement(network: Network, clusters: Ints) -> dict[str, float]:
    """The columns `known_ari` and `known_nmi`, which are NaN without known groups."""
    column = network.known_groups
    found = None if column is None else agreement(clusters, network.nodes[column])
    ari, nmi = found or Agreement(math.nan, math.nan)
    return {"known_ari": ari, "known_nmi": nmi}
