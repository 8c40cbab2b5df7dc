"""How far two partitions of the same nodes agree."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Flags, Ints, Longs
from clusterlib.engine.matching import inherit, overlaps
from clusterlib.errors import InputError
from clusterlib.methods.method import Step


class Agreement(NamedTuple):
    """The adjusted Rand index and the normalised mutual information. Both are 1 for a match."""

    ari: float
    nmi: float


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two partitions, over the nodes that both label.

    Attributes:
        flows: A row for each two clusters that share nodes, the most first: `source` in the first
            partition, `target` in the second, how many `nodes`, and whether the two are `matched`.
        differing: The `source` and `target` of each node whose two clusters are not matched.
    """

    nmi: float
    ari: float
    flows: pd.DataFrame = field(repr=False)
    differing: pd.DataFrame = field(repr=False)
    _codes: tuple[Ints, Ints] = field(repr=False)

    @cached_property
    def ami(self) -> float:
        """Slow where there are thousands of clusters, and so left until it is read."""
        from sklearn import metrics  # slow to import

        return float(metrics.adjusted_mutual_info_score(*self._codes))


def rand_index(one: Ints, other: Ints) -> float:
    """The adjusted Rand index. The page asks at each step, and scikit-learn's checks are slow."""
    both, first, second = (int((sizes * (sizes - 1)).sum()) for sizes in _sizes(one, other))
    if both == first == second:
        return 1.0
    pairs, by_chance = len(one) * (len(one) - 1), first * second  # whole numbers, which are exact
    return 2 * (both * pairs - by_chance) / ((first + second) * pairs - 2 * by_chance)


def mutual_information(one: Ints, other: Ints) -> float:
    """Normalised by the mean of the two entropies."""
    shares = (sizes[sizes > 0] / len(one) for sizes in _sizes(one, other))
    both, first, second = (-float((each * np.log(each)).sum()) for each in shares)
    return min(max(2 - 2 * both / (first + second), 0.0), 1.0) if first + second else 1.0


def _sizes(one: Ints, other: Ints) -> tuple[Longs, Longs, Longs]:
    """Of the overlaps between clusters, and of the clusters of each. Largest first, so that equal
    partitions give equal sums."""
    first, second = (np.sort(np.bincount(labels))[::-1] for labels in (one, other))
    return overlaps(one, other)[2], first, second


def differs(one: Ints, other: Ints) -> Flags:
    """The nodes left over once clusters are matched one to one, the largest overlaps first."""
    return inherit(other, one)[other] != one


def agreement(clusters: Ints, groups: pd.Series) -> Agreement | None:
    """Over the nodes whose group is known, if there are any."""
    codes, _ = pd.factorize(groups)
    known, found = codes[codes >= 0], clusters[codes >= 0]
    if not len(known):
        return None
    return Agreement(rand_index(known, found), mutual_information(known, found))


def compare(a: Step | pd.Series, b: Step | pd.Series) -> Comparison:
    """Compare two results, or Series of any labels by node id, such as known groups."""
    both = pd.concat({"source": _labels(a), "target": _labels(b)}, axis=1, join="inner")
    if both.empty:
        raise InputError("There is no node that both partitions label.")
    (one, sources), (other, targets) = (pd.factorize(both[side]) for side in both)
    one, other = one.astype(np.int32), other.astype(np.int32)
    source, target, shared = overlaps(one, other)
    flows = {"source": sources[source], "target": targets[target], "nodes": shared}
    return Comparison(
        mutual_information(one, other),
        rand_index(one, other),
        pd.DataFrame(flows | {"matched": inherit(other, one)[target] == source}),
        both[differs(one, other)],
        (one, other),
    )


def _labels(clustering: Step | pd.Series) -> pd.Series:
    labels = clustering.labels if isinstance(clustering, Step) else clustering
    if not isinstance(labels, pd.Series) or not labels.index.astype("str").is_unique:
        raise InputError("Expected a result, or a Series of labels by distinct node ids.")
    return labels.set_axis(labels.index.astype("str")).dropna()
