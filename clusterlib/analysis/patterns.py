"""The chance that nodes drawn by degree divide among the clusters in a given way."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np

from clusterlib.engine.kernel import Floats

Pattern = tuple[int, ...]
"""How many of the nodes fall in each cluster that gets any, the most first."""


def pattern_chances(volumes: Floats, largest: int) -> dict[Pattern, float]:
    """P_p for every pattern of 2 to `largest` nodes.

    The recursion cancels badly in floats, so it runs on whole numbers: the volumes to 12 digits.
    """
    scaled = np.ceil(volumes[volumes > 0] / volumes.sum() * 2**40).astype(np.int64)
    clusters = Counter(scaled.tolist())
    moments = [
        sum(count * volume**power for volume, count in clusters.items())
        for power in range(largest + 1)
    ]

    @cache
    def in_distinct_clusters(pattern: Pattern) -> int:
        """Σ Π_j v_{c_j}^{p_j} over distinct clusters: any last one, less those that are taken."""
        if not pattern:
            return 1
        *rest, last = pattern
        taken = (
            tuple(sorted([*rest[:place], rest[place] + last, *rest[place + 1 :]], reverse=True))
            for place in range(len(rest))
        )
        return moments[last] * in_distinct_clusters(tuple(rest)) - sum(
            map(in_distinct_clusters, taken)
        )

    return {
        pattern: in_distinct_clusters(pattern) * _orderings(pattern) / moments[1] ** size
        for size in range(2, largest + 1)
        for pattern in _patterns(size, size)
    }


def _patterns(size: int, most: int) -> Iterator[Pattern]:
    if size == 0:
        yield ()
    for first in range(min(size, most), 0, -1):
        yield from ((first, *rest) for rest in _patterns(size - first, first))


def _orderings(pattern: Pattern) -> int:
    """The ways to divide the draws into parts of these sizes."""
    symmetries = math.prod(map(math.factorial, (*pattern, *Counter(pattern).values())))
    return math.factorial(sum(pattern)) // symmetries
