"""Checks on the arguments that the analyses share."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Ints
from clusterlib.errors import InputError
from clusterlib.network import Network
from clusterlib.parameters import SEED


def check_network(network: Network) -> None:
    if not isinstance(network, Network):
        kind = type(network).__name__
        raise InputError(f"Expected a network from clusterlib.load, not a {kind}.")
    network.check_weights()


def rows_of(network: Network, node_ids: Iterable[Any]) -> Ints:
    """The distinct rows of those nodes, in rising order."""
    if isinstance(node_ids, str) or not isinstance(node_ids, Iterable):
        raise InputError(f"Expected a collection of node ids, not {node_ids!r}.")
    ids = pd.Index(node_ids if isinstance(node_ids, pd.Index) else list(node_ids)).astype("str")
    if ids.empty:
        raise InputError("The set holds no node.")
    rows = network.nodes.index.get_indexer(ids)
    if rows.min() < 0:
        raise InputError(f"There is no node {ids[rows.argmin()]!r}.")
    return np.flatnonzero(np.bincount(rows)).astype(np.int32)


def seeds_of(seeds: int | Iterable[int], least: int) -> list[int]:
    """Distinct seeds, from a collection of them or from how many."""
    listed = seeds if isinstance(seeds, Iterable) else range(SEED.check("seeds", seeds))
    distinct = list(dict.fromkeys(SEED.check("A seed", seed) for seed in listed))
    if len(distinct) < least:
        raise InputError(f"seeds must hold at least {least}, not {len(distinct)}.")
    return distinct
