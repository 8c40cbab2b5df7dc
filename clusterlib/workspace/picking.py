"""Picking out, naming, pinning and opening what is on show. Stale numbers are ignored."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from clusterlib.engine.kernel import Ints, Longs
from clusterlib.render.matrix_marks import Block
from clusterlib.study.checks_chart import UNSTABLE
from clusterlib.study.comparing import Pair
from clusterlib.study.settings import FARTHEST_PIN, Part, Settings
from clusterlib.study.study import Study

LONGEST_NAME = 200


def spotlight(study: Study, identity: int | None) -> Settings:
    """Pick out the cluster of that colour, or let go of it if it is picked out."""
    is_off = identity is None or int(identity) == study.settings.spotlight
    return study.settings.picking(spotlight=None if is_off else int(identity or 0))


def spotlight_cluster(study: Study, cluster: int) -> Settings:
    settings = spotlight(
        study, next(iter(study.subject.places[cluster : cluster + 1].tolist()), None)
    )
    return _in_sight(settings) if settings.view == "model" else settings


def block(study: Study, value: list[Any]) -> Settings:
    chosen = Block(*value)
    if (
        chosen == study.block
        or not replace(study, settings=replace(study.settings, block=chosen)).block
    ):
        return study.settings.picking()
    lit = None if chosen.row is None else int(study.subject.places[chosen.row])
    return study.settings.picking(block=chosen, spotlight=lit)


def focus(study: Study, nodes: list[int]) -> Settings:
    """Inspect one node, or the edge between two."""
    rows = tuple(_existing(study, nodes[:2]))
    return _in_sight(study.settings.picking(focus=() if rows == study.settings.focus else rows))


def find(study: Study, row: str | None) -> Settings:
    return (
        _in_sight(study.settings.picking(focus=tuple(_existing(study, [int(row)]))))
        if row
        else study.settings
    )


def select(study: Study, rows: Ints | Longs) -> Settings:
    return study.settings.picking(selected=tuple(rows.tolist()))


def select_profile_set(study: Study, row: int) -> Settings:
    sets = study.findings.profile
    if sets is None or row not in sets.index:
        return study.settings
    return select(study, study.network.rows_of(sets["members"][row]))


def select_unstable(study: Study, _: Any) -> Settings:
    if (stability := study.findings.stability) is None:
        return study.settings
    return _in_sight(select(study, np.flatnonzero(stability["changes"] >= UNSTABLE)))


def select_differing(study: Study, _: Any) -> Settings:
    return select(study, Pair.of(study).differing)


def rename(study: Study, name: str) -> Settings:
    name = " ".join(name.split())[:LONGEST_NAME]
    if study.lit is None or name == study.names.get(study.lit, ""):
        return study.settings
    return study.naming(study.lit, name)


def pin(study: Study, value: list[Any]) -> Settings:
    (node, x, y), settings = value, study.settings
    if _existing(study, [node]) and math.hypot(x, y) < FARTHEST_PIN:
        return replace(settings, pins={**settings.pins, node: (float(x), float(y))})
    return settings


def unpin(study: Study, node: int | None) -> Settings:
    """One node, or all."""
    pins = study.settings.pins
    return replace(
        study.settings, pins={each: pins[each] for each in pins if node not in (None, each)}
    )


def open_picked(study: Study, _: Any) -> Settings:
    """The cluster or the set as a network of its own, in which the method learns afresh."""
    outer, ids = study.settings, study.network.nodes.index
    if study.result and study.lit is not None:
        title, nodes = study.title_of(study.lit), ids[study.result.clusters == study.lit]
    elif outer.selected:
        title, nodes = "Selection", ids[list(outer.selected)]
    else:
        return outer
    return replace(
        outer.for_other_data(),
        part=Part(title, tuple(nodes), outer),
        known_groups=outer.known_groups,
        view="network",
    )


def back_to(study: Study, depth: int) -> Settings:
    return study.settings.trail[min(max(depth, 0), len(study.settings.trail) - 1)]


def _in_sight(settings: Settings) -> Settings:
    return replace(settings, view="network")


def _existing(study: Study, nodes: list[int]) -> list[int]:
    return [node for node in nodes if isinstance(node, int) and 0 <= node < study.network.n_nodes]
