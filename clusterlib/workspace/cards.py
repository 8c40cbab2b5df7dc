"""What hovering shows."""

import numpy as np
import pandas as pd

from clusterlib.methods.mmsb import MMSBStep
from clusterlib.render.notes import KEY
from clusterlib.render.picture import Card
from clusterlib.render.subject import Subject

ATTRIBUTES_SHOWN = 6


def cluster_card(subject: Subject, cluster: int, leader: int, at: tuple[float, float]) -> Card:
    assert subject.result
    size = np.count_nonzero(subject.result.clusters == cluster)
    facts = [("nodes", f"{size:,}"), ("around", subject.network.names.iloc[leader])]
    name = subject.names.get(cluster, f"Cluster {cluster}")
    return Card(name, [*facts, ("click", "to open it out")], at, ("spotlight-cluster", cluster))


def node_card(subject: Subject, node: int, at: tuple[float, float]) -> Card:
    facts = node_facts(subject, node, ATTRIBUTES_SHOWN)
    return Card(subject.network.names.iloc[node], facts, at, ("focus", [node]))


def node_facts(subject: Subject, node: int, most_attributes: int) -> list[tuple[str, str]]:
    network, result = subject.network, subject.result
    name, node_id = network.names.iloc[node], network.nodes.index[node]
    facts = [] if name == node_id else [("id", node_id)]
    cluster = int(result.clusters[node]) if result else None
    if isinstance(result, MMSBStep) and cluster is not None:
        shares = result.shares[node]
        largest = [group for group in np.argsort(-shares)[:4] if shares[group] >= 0.05]
        facts += [(f"in cluster {group}", f"{shares[group]:.0%}") for group in largest]
    elif result and cluster is not None:
        facts.append(("cluster", f"{cluster} {subject.names.get(cluster, '')}".strip()))
        if result.sureness is not None:
            facts.append(("confidence", f"{result.sureness[node]:.0%}"))
    if kinds := [flag.kind for flag in subject.flags if flag.nodes == (node,) and flag.kind in KEY]:
        facts.append(("marked", ", ".join(KEY[kind] for kind in kinds)))
    facts.append(("degree", f"{network.degrees[node]:,.6g}"))
    for column in network.nodes.columns[:most_attributes]:
        value = network.nodes[column].iloc[node]
        if not pd.isna(value) and value != name:
            facts.append((str(column), f"{value:.4g}" if isinstance(value, float) else str(value)))
    return facts
