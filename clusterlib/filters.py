"""A part of a network: some of its edges, or some of its nodes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from clusterlib.engine import edges
from clusterlib.engine.edges import Edges
from clusterlib.engine.kernel import Flags
from clusterlib.errors import InputError
from clusterlib.features import having
from clusterlib.listing import Listing, hyperedges, undirected
from clusterlib.network import Network, Report, counted
from clusterlib.parameters import Names, Number, Parameters, Switch, Text, parameter


def _whole(label: str, help: str, low: int) -> Number:
    return Number(label, help, low, math.inf, whole=True)


@dataclass(frozen=True)
class Filters(Parameters):
    """In the order in which they are applied."""

    attribute: str | None = parameter(Text("Attribute", "Keep the nodes that have certain values."))
    values: tuple[str, ...] = parameter(
        Names("Values", "Any of these. For numbers, a range such as 20 to 30 will do."), ()
    )
    min_weight: float = parameter(
        Number("Least weight", "Leave out lighter edges.", 0, math.inf), 0.0
    )
    min_size: int = parameter(_whole("Smallest edge", "Leave out smaller edges.", 2), 2)
    max_size: int | None = parameter(_whole("Largest edge", "Leave out larger edges.", 2))
    core: int = parameter(
        _whole("k-core", "Keep the nodes that have k edges among kept nodes. 0 keeps all.", 0), 0
    )
    largest_component: bool = parameter(
        Switch("Largest component", "Leave out all that is not connected to it."), False
    )


def filtered(network: Network, **filters: Any) -> Network:
    """Apply the filters that are given, which are the fields of `Filters`.

    The core is what is left once every node in fewer than k edges has been removed, with those
    edges, over and over. Weights do not count.

    >>> from clusterlib import load
    >>> filtered(load("karate"), core=4).n_nodes
    10
    """
    chosen, part = Filters.of("The filter", filters), network
    if chosen.values:
        part = _induced(part, having(part, chosen.attribute, chosen.values), trims=True)
    if chosen.min_weight:
        part = _heavy(part, chosen.min_weight)
    sizes = part.edge_sizes
    part = part.keeping_edges((sizes >= chosen.min_size) & (sizes <= (chosen.max_size or math.inf)))
    if chosen.core:
        part = _induced(part, edges.core(part.edges, part.incidence, min(chosen.core, 2**62)))
    if chosen.largest_component and part.n_nodes:
        part = _induced(part, part.components == 0)
    if part is network:
        return network
    if not part.n_edges:
        raise InputError("These filters would leave no edge.")
    nodes, links = network.n_nodes - part.n_nodes, network.n_edges - part.n_edges
    note = f"Filtered out {counted(nodes, 'node')} and {counted(links, 'edge')}."
    recipe = network.recipe and network.recipe.then("filtered", **chosen.changed())
    return replace(part, report=Report((*network.report, note)), recipe=recipe)


def subnetwork(network: Network, node_ids: Iterable[Any]) -> Network:
    """Those nodes and the edges among them. A hyperedge keeps the members that are there."""
    is_kept = np.zeros(network.n_nodes, bool)
    is_kept[network.rows_of(node_ids)] = True
    part = _induced(network, is_kept, trims=True)
    recipe = network.recipe and network.recipe.then("subnetwork", part.nodes.index.tolist())
    note = f"Kept {part.n_nodes:,} of {counted(network.n_nodes, 'node')}."
    return replace(part, report=Report((*network.report, note)), recipe=recipe)


def _heavy(network: Network, least: float) -> Network:
    if not network.arcs:
        return network.keeping_edges(network.edges.weights >= least)
    arcs = edges.select(network.arcs, network.arcs.weights >= least)
    return network if arcs is network.arcs else replace(network, edges=undirected(arcs), arcs=arcs)


def _induced(network: Network, is_kept: Flags, trims: bool = False) -> Network:
    """Those nodes, with the edges that have no other member, or with what is left of each."""
    if is_kept.all():
        return network
    rows = (np.cumsum(is_kept) - 1).astype(np.int32)

    def among_kept(listed: Edges) -> Edges:
        stays = is_kept[listed.members]
        left = np.diff(np.concatenate(([0], np.cumsum(stays)))[listed.offsets])
        if trims and network.is_hypergraph:
            trimmed = Listing(
                network.nodes.index, rows[listed.members[stays]], left, listed.weights
            )
            return hyperedges(trimmed.members, left, trimmed, [])
        kept = edges.select(listed, left == np.diff(listed.offsets))
        return kept._replace(members=rows[kept.members])

    features = network.features
    return replace(
        network,
        nodes=network.nodes[is_kept],
        edges=among_kept(network.edges),
        arcs=network.arcs and among_kept(network.arcs),
        features=features and features._replace(matrix=features.matrix[is_kept]),
    )
