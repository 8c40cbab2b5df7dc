"""Picking out, naming and pinning what is in the picture. Stale numbers are ignored."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from clusterlib.methods.pics import PICSStep
from clusterlib.render.matrix_marks import Block
from clusterlib.workspace.workspace import Workspace

LONGEST_NAME, FARTHEST_PIN = 200, 100


def _set(workspace: Workspace, **values: Any) -> None:
    workspace.change(replace(workspace.settings, **values))


def spotlight(workspace: Workspace, identity: int | None) -> None:
    """Pick out the cluster of that colour, or let go of it if it is picked out."""
    is_off = identity is None or int(identity) == workspace.settings.spotlight
    _set(workspace, spotlight=None if is_off else int(identity or 0), focus=())
    if workspace.clustering:
        workspace.clustering.block = None


def spotlight_cluster(workspace: Workspace, cluster: int) -> None:
    identities = workspace.clustering.identities if workspace.clustering else None
    for identity in () if identities is None else identities[cluster : cluster + 1].tolist():
        spotlight(workspace, identity)
    if workspace.settings.view == "model":
        _set(workspace, view="network")


def pick_block(workspace: Workspace, value: list[Any]) -> None:
    clustering, result, block = workspace.clustering, workspace.result, Block(*value)
    if not (clustering and result):
        return
    has_features = block.of_features and isinstance(result, PICSStep)
    columns = (
        result.feature_groups if isinstance(result, PICSStep) and has_features else result.clusters
    )
    if block.column in columns and block.row in (None, *range(result.n_clusters)):
        is_new = block != clustering.block
        spotlight(workspace, None)
        if is_new and block.row is not None:
            spotlight_cluster(workspace, block.row)
        clustering.block = block._replace(of_features=has_features) if is_new else None


def focus(workspace: Workspace, nodes: list[int]) -> None:
    _set(workspace, focus=tuple(_existing(workspace, nodes)), spotlight=None, view="network")


def rename(workspace: Workspace, name: str) -> None:
    """The name goes with the best-connected member, so that it outlives a change of γ."""
    clustering, result, settings = workspace.clustering, workspace.result, workspace.settings
    if not (clustering and result) or (lit := clustering.lit(settings)) is None:
        return
    if (name := " ".join(name.split())[:LONGEST_NAME]) == clustering.names(settings).get(lit, ""):
        return
    members, ids = np.flatnonzero(result.clusters == lit), result.network.nodes.index
    names = {node: each for node, each in settings.names.items() if node not in ids[members]}
    leader = ids[members[np.argmax(result.network.degrees[members])]]
    _set(workspace, names=names | ({leader: name} if name else {}))


def pin(workspace: Workspace, value: list[Any]) -> None:
    node, x, y = value
    if _existing(workspace, [node]) and math.hypot(x, y) < FARTHEST_PIN:
        _set(workspace, pins={**workspace.settings.pins, node: (float(x), float(y))})


def unpin(workspace: Workspace, node: int | None) -> None:
    """One node, or all."""
    pins = workspace.settings.pins
    _set(workspace, pins={each: pins[each] for each in pins if node not in (None, each)})


def _existing(workspace: Workspace, nodes: list[int]) -> list[int]:
    count = workspace.network.n_nodes if workspace.network else 0
    return [node for node in nodes if isinstance(node, int) and 0 <= node < count]
