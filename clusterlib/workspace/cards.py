"""What hovering shows."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from clusterlib.methods.method import Step
from clusterlib.methods.mmsb import MMSBStep
from clusterlib.network import Network

ATTRIBUTES_SHOWN = 6


class Card(NamedTuple):
    """`at` is the pixel that it is about, and `cluster` the one that a click picks out."""

    name: str
    facts: list[tuple[str, str]]
    at: tuple[float, float]
    cluster: int | None


def node_card(network: Network, result: Step | None, node: int, at: tuple[float, float]) -> Card:
    name, node_id = network.names.iloc[node], network.nodes.index[node]
    facts = [] if name == node_id else [("id", node_id)]
    cluster = int(result.clusters[node]) if result and result.network is network else None
    if isinstance(result, MMSBStep) and cluster is not None:
        shares = result.shares[node]
        largest = [group for group in np.argsort(-shares)[:4] if shares[group] >= 0.05]
        facts += [(f"in cluster {group}", f"{shares[group]:.0%}") for group in largest]
    elif result and cluster is not None:
        facts.append(("cluster", str(cluster)))
        if result.sureness is not None:
            facts.append(("confidence", f"{result.sureness[node]:.0%}"))
    facts.append(("degree", f"{network.degrees[node]:,.6g}"))
    for column in network.nodes.columns[:ATTRIBUTES_SHOWN]:
        value = network.nodes[column].iloc[node]
        if not pd.isna(value) and value != name:
            facts.append((str(column), f"{value:.4g}" if isinstance(value, float) else str(value)))
    return Card(name, facts, at, cluster)
