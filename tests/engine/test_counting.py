import numpy as np
import pytest

from clusterlib.engine import counting


def partitions(total, parts, largest=None):
    """Counted by trying each first part."""
    if total == 0 or parts == 0:
        return int(total == 0)
    firsts = range(1, min(total, largest or total) + 1)
    return sum(partitions(total - first, parts - 1, first) for first in firsts)


def test_small_partition_counts_are_exact():
    totals, parts = (grid.ravel() for grid in np.mgrid[0:16, 1:18])
    expected = [partitions(*pair) for pair in zip(totals, parts, strict=True)]
    assert np.exp(counting.log_partitions(totals, parts)) == pytest.approx(expected)


@pytest.mark.parametrize("parts", [3, 20, 100, 700, 9000])
def test_the_asymptotic_form_continues_the_exact_one(parts):
    limit = counting.EXACT_UP_TO
    before, at, after = counting.log_partitions(limit + np.arange(-1, 2), np.full(3, parts))
    assert after == pytest.approx(2 * at - before, abs=0.02)


@pytest.mark.parametrize("total", [0, 40, 600, 5000, 10**5, 10**8])
def test_the_search_tables_are_close(total):
    _, small, curves, _ = counting.search_tables()
    parts = np.array([1, 2, 9, 50, 400, 20_000])
    quick = [counting.quick_log_partitions(small, curves, total, each) for each in parts]
    assert quick == pytest.approx(counting.log_partitions(np.full(6, total), parts), abs=0.06)
