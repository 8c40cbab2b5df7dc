"""Logarithms of the counts that description lengths are made of."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import special

from clusterlib.engine.kernel import Floats, Ints, Longs, inlined, kernel, uint64

EXACT_UP_TO = 10_000  # as in graph-tool, so that the two agree
SEARCH_TABLE = 512
FACTORIAL_TABLE = 1 << 16
LEAST_LOG_RATIO, MOST_LOG_RATIO, RATIO_STEPS = -10.0, 10.0, 1 << 14


class Tables(NamedTuple):
    """What a search looks up: ln n!, small ln q(m, n), and two curves for the rest of ln q.

    Only the degree-corrected model needs q.
    """

    factorials: Floats
    small_partitions: Floats
    curves: Floats
    is_corrected: bool = True


def log_choose(total: float, chosen: float) -> float:
    return math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)


def log_factorials(counts: Ints | Longs | Floats) -> float:
    """Σ ln n!"""
    return float(special.gammaln(counts + 1.0).sum())


def log_partitions(totals: Longs, parts: Longs) -> Floats:
    """ln q(m, n): the ways to write each total m as a sum of at most n parts."""
    parts = np.minimum(parts, totals)
    result = np.zeros(len(totals))
    is_small = totals <= EXACT_UP_TO
    ways = np.zeros(totals[is_small].max(initial=0) + 1)
    ways[0], reached = 1.0, 0
    for index in sorted(np.flatnonzero(is_small), key=parts.__getitem__):
        _allow_parts(ways, reached, parts[index])
        result[index], reached = math.log(ways[totals[index]]), parts[index]
    total, count = totals[~is_small].astype(float), parts[~is_small].astype(float)
    constant, slope = _szekeres(count / np.sqrt(total))
    gammaln = special.gammaln
    few = gammaln(total) - gammaln(count) - gammaln(total - count + 1) - gammaln(count + 1)
    many = constant - np.log(total) + np.sqrt(total) * slope
    result[~is_small] = np.where(count < total**0.25, few, many)
    return result


@kernel
def _allow_parts(ways: Floats, before: int, after: int) -> None:
    """From q(·, before) to q(·, after), by q(m, n) = q(m, n − 1) + q(m − n, n)."""
    for parts in range(before + 1, after + 1):
        for total in range(parts, len(ways)):
            ways[total] += ways[total - parts]


def _szekeres(ratio: Floats) -> tuple[Floats, Floats]:
    """Szekeres's form ln q = constant − ln m + √m slope, at u = n / √m."""
    root = ratio
    for _ in range(60):
        root = ratio * np.sqrt(special.spence(np.exp(-root)))
    spread = -np.expm1(-root) - ratio**2 / 2 * np.exp(-root)
    constant = np.log(root / (2**1.5 * np.pi * ratio)) - np.log(np.maximum(spread, 1e-300)) / 2
    return constant, 2 * root / ratio - ratio * np.log(-np.expm1(-root))


@cache
def search_tables() -> Tables:
    small, ways = np.zeros((SEARCH_TABLE, SEARCH_TABLE)), np.zeros(SEARCH_TABLE)
    ways[0] = 1.0
    for parts in range(1, SEARCH_TABLE):
        _allow_parts(ways, parts - 1, parts)
        small[:, parts] = np.log(ways)
    ratios = np.exp(np.linspace(LEAST_LOG_RATIO, MOST_LOG_RATIO, RATIO_STEPS + 1))
    factorials = special.gammaln(np.arange(FACTORIAL_TABLE) + 1.0)
    return Tables(factorials, small, np.column_stack(_szekeres(ratios)))


@inlined
def log_factorial(factorials: Floats, count: int) -> float:
    return factorials[uint64(count)] if count < FACTORIAL_TABLE else math.lgamma(count + 1.0)


@inlined
def quick_log_partitions(small: Floats, curves: Floats, total: int, parts: int) -> float:
    """ln q(m, n) to within a few hundredths, from `Tables`."""
    parts = min(parts, total)
    if total < SEARCH_TABLE:
        return small[total, parts]
    if float(parts) ** 4 < total:
        chosen = math.lgamma(total) - math.lgamma(parts) - math.lgamma(total - parts + 1)
        return chosen - math.lgamma(parts + 1)
    root = math.sqrt(total)
    place = (math.log(parts / root) - LEAST_LOG_RATIO) / (MOST_LOG_RATIO - LEAST_LOG_RATIO)
    row = min(int(place * RATIO_STEPS), RATIO_STEPS - 1)
    below, above = (
        curves[row, 0] + root * curves[row, 1],
        curves[row + 1, 0] + root * curves[row + 1, 1],
    )
    return below + (above - below) * (place * RATIO_STEPS - row) - math.log(total)
