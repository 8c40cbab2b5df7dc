"""The tables of a study: one row a node, and one a cluster."""

import numpy as np
import pandas as pd

from clusterlib.analysis.clusters import cluster_table
from clusterlib.analysis.scores import SCORES
from clusterlib.methods.method import Step
from clusterlib.methods.mmsb import MMSBStep
from clusterlib.render.chart import number
from clusterlib.render.palette import css
from clusterlib.study.sections import Section
from clusterlib.study.study import Study

IN_A_FIGURE = 40
SCORES_IN_A_FIGURE = ("conductance", "expansion", "internal_density", "modularity")


def node_table(result: Step | Study) -> pd.DataFrame:
    """A row a node: its cluster, position and colour, any confidence or shares, and its attributes.

    An attribute whose name is taken gets "(original)" after it.
    """
    study = Study.of(result)
    found, attributes = study.finished, study.network.nodes
    table = found.labels.to_frame()
    if study.names:
        table["cluster name"] = found.labels.map(study.names).astype("str")
    table[["x", "y"]] = study.positions.astype(float).round(7)
    table["colour"] = np.array([css(each) for each in study.subject.cluster_colours])[
        found.clusters
    ]
    shares = found.memberships.add_prefix("share ") if isinstance(found, MMSBStep) else None
    table = pd.concat([table, found.confidence, shares], axis=1)
    taken = {table.index.name, *table.columns}
    for name, values in attributes.items():
        while name in taken:
            name += " (original)"
        taken.add(name)
        table[name] = values
    return table


def named_clusters(study: Study, folds: bool = False) -> pd.DataFrame:
    """`cluster_table` with names. If it `folds`, the tiny clusters share a last row."""
    labels, count = study.finished.labels, study.subject.n_unfolded
    is_folded = folds and count < study.finished.n_clusters
    table = cluster_table(study.network, labels.clip(upper=count) if is_folded else study.finished)
    table = table.sort_index().assign(leaders=table["leaders"].map(", ".join))
    names = study.names | ({count: "other"} if is_folded else {})
    table.insert(0, "name", [names.get(cluster, "") for cluster in table.index])
    return table


def cluster_section(study: Study) -> Section:
    table = named_clusters(study, folds=True)
    columns = ("size", *SCORES_IN_A_FIGURE)
    return Section(
        "Clusters",
        f"The largest {IN_A_FIGURE}." if len(table) > IN_A_FIGURE else "",
        ("Cluster", "Leading members", "Size", *(SCORES[name].title for name in columns[1:])),
        [
            (f"{cluster} {row['name']}", row["leaders"], *(number(row[name]) for name in columns))
            for cluster, row in table.head(IN_A_FIGURE).iterrows()
        ],
    )
