"""Collapsed clusters: each as one disc by its size, or opened out to show its members."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from clusterlib.engine.edges import offsets_of
from clusterlib.engine.kernel import Flags, Floats, Ints, Longs, Singles

WHOLE_RADIUS = 0.34  # of a disc that held every node, in the layout's units
LEAST_MEMBERS, MOST_BODIES = 3, 2000
OPENED_ALONE, OPENED_TOGETHER = 3.0, 1.6  # how many times wider an open cluster is
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Bodies(NamedTuple):
    """The closed clusters, with a row of x, y and radius and a leading member for each."""

    clusters: Longs
    circles: Singles
    leaders: Longs
    is_covered: Flags


def collapsed(
    positions: Singles, clusters: Ints, degrees: Floats, is_open: Flags
) -> tuple[Singles, Bodies]:
    """The positions with the members of each open cluster on a spiral, best connected inmost."""
    sizes = np.bincount(clusters)
    centres = pd.DataFrame(positions).groupby(clusters).median().to_numpy()
    radii = WHOLE_RADIUS * np.sqrt(sizes / len(clusters))
    order, starts = np.lexsort((-degrees, clusters)), offsets_of(sizes)[:-1]
    rank = np.argsort(order) - starts[clusters]

    is_body = (sizes >= LEAST_MEMBERS) & (np.arange(len(sizes)) < MOST_BODIES)
    width = OPENED_TOGETHER if is_open.all() else OPENED_ALONE
    reach = width * radii[clusters] * np.sqrt((rank + 0.5) / sizes[clusters])
    turned = np.column_stack((np.cos(GOLDEN_ANGLE * rank), np.sin(GOLDEN_ANGLE * rank)))
    spiral = (centres[clusters] + reach[:, None] * turned).astype(np.float32)

    closed = np.flatnonzero(is_body & ~is_open)
    is_near = np.hypot(*(positions - centres[clusters]).T) < radii[clusters]
    circles = np.column_stack((centres, radii))[closed].astype(np.float32)
    bodies = Bodies(closed, circles, order[starts[closed]], is_near & np.isin(clusters, closed))
    return np.where((is_body & is_open)[clusters, None], spiral, positions), bodies
