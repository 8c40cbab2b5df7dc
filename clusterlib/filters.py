"""A part of a network: some edge sizes, or its core."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from clusterlib.engine import edges
from clusterlib.engine.edges import Edges
from clusterlib.engine.kernel import Flags
from clusterlib.errors import InputError
from clusterlib.network import Network, Report, counted
from clusterlib.parameters import Number, Parameters, parameter


def _whole(label: str, help: str, low: int) -> Number:
    return Number(label, help, low, math.inf, whole=True)


@dataclass(frozen=True)
class Filters(Parameters):
    min_size: int = parameter(_whole("Smallest edge", "Leave out smaller edges.", 2), 2)
    max_size: int | None = parameter(_whole("Largest edge", "Leave out larger edges.", 2))
    core: int = parameter(
        _whole("k-core", "Keep the nodes that have k edges among kept nodes. 0 keeps all.", 0), 0
    )


def filtered(network: Network, **filters: Any) -> Network:
    """Keep the edges from `min_size` to `max_size`, and then the k-core for k = `core`.

    The core is what is left once every node in fewer than k edges has been removed, with those
    edges, over and over. Weights do not count.

    >>> from clusterlib import load
    >>> filtered(load("karate"), core=4).n_nodes
    10
    """
    chosen, sizes = Filters.of("The filter", filters), network.edge_sizes
    part = network.keeping_edges(
        (sizes >= chosen.min_size) & (sizes <= (chosen.max_size or math.inf))
    )
    if chosen.core:
        part = _induced(part, edges.core(part.edges, part.incidence, min(chosen.core, 2**62)))
    if part is network:
        return network
    if not part.n_edges:
        raise InputError("These filters would leave no edge.")
    nodes, links = network.n_nodes - part.n_nodes, network.n_edges - part.n_edges
    note = f"Filtered out {counted(nodes, 'node')} and {counted(links, 'edge')}."
    return replace(part, report=Report((*network.report, note)))


def _induced(network: Network, is_kept: Flags) -> Network:
    """Those nodes, with the edges that have no other member."""
    if is_kept.all():
        return network
    rows = (np.cumsum(is_kept) - 1).astype(np.int32)

    def among_kept(listed: Edges) -> Edges:
        lost = np.concatenate(([0], np.cumsum(~is_kept[listed.members])))
        kept = edges.select(listed, np.diff(lost[listed.offsets]) == 0)
        return kept._replace(members=rows[kept.members])

    features = network.features
    return replace(
        network,
        nodes=network.nodes[is_kept],
        edges=among_kept(network.edges),
        arcs=network.arcs and among_kept(network.arcs),
        features=features and features._replace(matrix=features.matrix[is_kept]),
    )
