"""What there is to say about a result of PICS, worked out once."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from clusterlib.analysis.bridges import bridge_groups, bridge_nodes
from clusterlib.analysis.marking import marking_features, suggested_names
from clusterlib.analysis.outliers import outlier_edges, outlier_nodes
from clusterlib.methods.method import Step

LISTED = 10


@dataclass(frozen=True, eq=False)
class Remarks:
    marks: pd.DataFrame
    names: pd.Series
    bridge_nodes: pd.DataFrame
    bridge_groups: pd.DataFrame
    outlier_nodes: pd.DataFrame
    outlier_edges: pd.DataFrame

    @classmethod
    def of(cls, result: Step) -> Self:
        lists = bridge_nodes, bridge_groups, outlier_nodes, outlier_edges
        return cls(
            marking_features(result),
            suggested_names(result),
            *(each(result, LISTED) for each in lists),
        )
