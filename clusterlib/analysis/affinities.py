"""How the hypergraph blockmodel sees a clustering: size by size, and under each affinity family."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from clusterlib.analysis.patterns import pattern_chances
from clusterlib.engine.group_number import LARGEST_COUNTED
from clusterlib.engine.kernel import Floats, Ints
from clusterlib.engine.partition import patterns
from clusterlib.errors import InputError
from clusterlib.methods.group_number import weight_and_chance_of_parts
from clusterlib.methods.method import Step
from clusterlib.methods.tally import Tally, in_counts
from clusterlib.network import Network

# Each tells an edge's class from its size and its row of `patterns`, for numbers or for arrays.
TWO_CLASSES: dict[str, Callable[[Any, Any, Any, Any, Any], Any]] = {
    "all-or-nothing": lambda size, parts, first, second, squares: parts > 1,
    "relative-plurality": lambda size, parts, first, second, squares: 4 * (first - second) < size,
    "pairwise": lambda size, parts, first, second, squares: (
        4 * (size**2 - squares) > size * (size - 1)
    ),
}


def clusters_of(network: Network, clustering: Step | pd.Series) -> Ints:
    """A result, or a Series of any labels by node id, as an array in the network's order."""
    network.check_weights()
    return network.codes_of(clustering.labels if isinstance(clustering, Step) else clustering)


def size_table(network: Network, clustering: Step | pd.Series) -> pd.DataFrame:
    """A row for each edge size: the weight kept whole and split, beside what chance would give.

    `beta` and `gamma` are those in force for a result of HMLL, and otherwise the likeliest.
    """
    tally = Tally.of(in_counts(network), clusters_of(network, clustering))
    beta, gamma = tally.estimate()
    table = pd.DataFrame(
        {
            "weight": tally.total,
            "whole": tally.whole,
            "split": tally.total - tally.whole,
            "whole_by_chance": tally.total * np.exp(tally.log_chance),
            "beta": beta,
            "gamma": gamma,
            "gain": tally.gains,
            "has_signal": tally.has_signal,
        },
        pd.Index(tally.sizes, name="size"),
    )
    for name in ("beta", "gamma"):
        if isinstance(clustering, Step) and isinstance(
            held := getattr(clustering.parameters, name, None), dict
        ):
            table[name] = pd.Series(held)
    return table


def affinity_table(network: Network, clustering: Step | pd.Series) -> pd.DataFrame:
    """A row for each affinity family, with the lowest BIC, which suits the clusters best, first.

    Edges of more than 25 members are left out, since two families need every pattern listed.
    """
    labels = clusters_of(network, clustering)
    network = in_counts(network.keeping_edges(network.edge_sizes <= LARGEST_COUNTED))
    if not network.edges.weights.any():
        raise InputError(f"There is no edge of up to {LARGEST_COUNTED} members to compare them on.")
    totals = network.size_weights
    sizes, volumes = np.arange(2, len(totals)), np.bincount(labels, network.degrees).astype(float)
    classes = _two_classes(network, labels, volumes)
    classes["group-number"] = weight_and_chance_of_parts(network, labels, len(totals) - 1)

    table = pd.DataFrame(index=pd.Index(classes, name="affinity"))
    table["parameters"] = 2 * len(sizes)
    table.loc["group-number", "parameters"] = np.minimum(sizes, np.count_nonzero(volumes)).sum()
    table["gain"] = [special.rel_entr(c, totals[:, None] * p).sum() for c, p in classes.values()]
    per_edge = 1 + np.arange(len(totals)) * math.log(volumes.sum())
    table["log_likelihood"] = (
        table["gain"] + (special.xlogy(totals, totals) - totals * per_edge).sum()
    )
    observations = special.logsumexp(sizes * math.log(network.n_nodes) - special.gammaln(sizes + 1))
    table["bic"] = table["parameters"] * observations - 2 * table["log_likelihood"]
    return table.iloc[np.argsort(table["bic"].round(6), kind="stable")]


def _two_classes(
    network: Network, labels: Ints, volumes: Floats
) -> dict[str, tuple[Floats, Floats]]:
    """For each family of two classes, the weight and the chance of each size and class."""
    sizes, rows = network.edge_sizes, len(network.size_weights)
    seen, chances = patterns(network.edges, labels), pattern_chances(volumes, rows - 1)
    possible = np.array(
        [(sum(p), len(p), p[0], (*p, 0)[1], sum(part**2 for part in p)) for p in chances]
    ).T

    def tabulate(size: Any, in_second: Any, amounts: Any) -> Floats:
        return np.bincount(2 * size + in_second, amounts, 2 * rows).reshape(rows, 2).astype(float)

    return {
        name: (
            tabulate(sizes, rule(sizes, *seen.T), network.edges.weights),
            tabulate(possible[0], rule(*possible), list(chances.values())),
        )
        for name, rule in TWO_CLASSES.items()
    }
