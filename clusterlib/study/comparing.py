"""Two clusterings of the network on show, and every method's scores."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from clusterlib.analysis.comparison import Comparison, compare
from clusterlib.analysis.ranking import RANKED
from clusterlib.analysis.scores import SCORES
from clusterlib.engine.kernel import Ints, Longs
from clusterlib.engine.partition import by_size
from clusterlib.methods import METHODS
from clusterlib.methods.method import Step
from clusterlib.network import Network, counted
from clusterlib.render.chart import number
from clusterlib.study.retelling import run_title
from clusterlib.study.sections import Action, Section
from clusterlib.study.settings import KNOWN, ON_SHOW
from clusterlib.study.study import Study

SHOWN_SCORES = ("conductance", "internal_density", "average_odf")


class Side(NamedTuple):
    """`labels` may lack values. `clusters` numbers them by size, and `names` has their names."""

    title: str
    labels: pd.Series
    clusters: Ints
    names: list[str]


def choices(study: Study) -> dict[str, str]:
    """What can be compared, by key."""
    found = {ON_SHOW: "The clusters on show"}
    if study.settings.known_groups:
        found[KNOWN] = f"Known groups: {study.settings.known_groups}"
    return found | {
        str(key): f"{key}. {run_title(run)}" for key, run in [*study.runs.items()][::-1]
    }


def keys(study: Study) -> tuple[str, str]:
    """At first, the known groups or else the last other run, and what is on show."""
    offered = choices(study)
    others = [str(key) for key, run in study.runs.items() if run is not study.result]
    usual = KNOWN if KNOWN in offered else (others or [ON_SHOW])[-1]
    left, right = study.settings.compared
    return left if left in offered else usual, right if right in offered else ON_SHOW


@dataclass(frozen=True, eq=False)
class Pair:
    left: Side
    right: Side

    @staticmethod
    def of(study: Study) -> "Pair":
        runs = {ON_SHOW: study.finished} | {str(number): run for number, run in study.runs.items()}
        left, right = (runs.get(key, study.settings.known_groups) for key in keys(study))
        return _pair(study.network, left, right)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.left, self.right

    @cached_property
    def comparison(self) -> Comparison:
        """In the numbers of `clusters`."""
        return compare(
            *(
                pd.Series(side.clusters, side.labels.index)[side.labels.notna()]
                for side in self.sides
            )
        )

    @property
    def differing(self) -> Longs:
        return np.sort(self.left.labels.index.get_indexer(self.comparison.differing.index))


@lru_cache(2)
def _pair(network: Network, *sides: Step | str | None) -> Pair:
    """Each side is a run, or the name of a column."""
    return Pair(*(_side(network, side) for side in sides))


def _side(network: Network, side: Step | str | None) -> Side:
    if isinstance(side, Step):
        labels, title = side.labels, run_title(side)
    else:
        labels, title = network.column(side), f"Known groups: {side}"
    clusters = by_size((pd.factorize(labels)[0] + 1).astype(np.int32))
    names = labels.iloc[np.unique(clusters, return_index=True)[1]].astype("str").fillna("no value")
    return Side(title, labels, clusters, names.tolist())


def comparison_tables(study: Study, pair: Pair) -> list[Section]:
    found, differing = pair.comparison, len(pair.differing)
    scores = f"NMI {found.nmi:.3f} · AMI {found.ami:z.3f} · ARI {found.ari:z.3f}"
    about = f"Not in the matching cluster, and so in strong colours: {counted(differing, 'node')}."
    sections = [Section(scores, about if differing else "They group the nodes alike.")]
    if (table := study.findings.ranking) is None or table.empty:
        return sections
    return [
        *sections,
        Section(
            "Every method",
            f"The rank adds up the ranks on the means of {len(RANKED)} scores. Lower is better.",
            (
                "Method",
                "Clusters",
                "Seconds",
                "Known ARI",
                "Modularity",
                *(SCORES[name].title for name in SHOWN_SCORES),
                "Rank",
                "",
            ),
            [
                (
                    METHODS[method].title,
                    *(
                        number(row[name])
                        for name in (
                            "clusters",
                            "seconds",
                            "known_ari",
                            "modularity",
                            *SHOWN_SCORES,
                            "cumulative_rank",
                        )
                    ),
                    Action("Load", "untuned", method),
                )
                for method, row in table.iterrows()
            ],
        ),
    ]
