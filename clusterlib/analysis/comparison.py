"""How far two partitions of the same nodes agree."""

from typing import NamedTuple

import pandas as pd

from clusterlib.engine.kernel import Ints


class Agreement(NamedTuple):
    """The adjusted Rand index and the normalised mutual information. Both are 1 for a match."""

    ari: float
    nmi: float


def agreement(clusters: Ints, groups: pd.Series) -> Agreement | None:
    """Over the nodes whose group is known, if there are any."""
    from sklearn import metrics  # slow to import

    codes, _ = pd.factorize(groups)
    known, found = codes[codes >= 0], clusters[codes >= 0]
    if not len(known):
        return None
    return Agreement(
        metrics.adjusted_rand_score(known, found),
        metrics.normalized_mutual_info_score(known, found),
    )
