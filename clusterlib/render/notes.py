"""What is written and pointed out on top of the network."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from clusterlib.analysis.tallies import ranked
from clusterlib.engine.kernel import Bytes, Ints, Longs
from clusterlib.render.lettering import CENTRED, Label
from clusterlib.render.palette import FIRST_COLOURS, Theme, css
from clusterlib.render.picture import Outline
from clusterlib.render.scene import Scene

MOST_NAMES, NAMES_IN_A_CROWD, URGENT_NAMES, MOST_TITLES = 150, 25, 8, 20
WIDEST_TITLED = 0.17  # a cluster's spread, as a share of the picture, past which it has no middle
SMALLEST_COVERED = 12  # pixels of spread, under which a badge stands beside its cluster
ALARM, ACCENT = FIRST_COLOURS[2], "accent"
# For each kind of flag: its corners, how far they stand off the node, and its colour if not ink.
SHAPES = {
    "bridge": (4, 4, None),
    "outlier": (24, 4, ALARM),
    "noise": (12, 1.5, None),
    "pin": (4, 2, None),
    "focus": (24, 9, None),
    "moved": (24, 5, ACCENT),
}
KEY = {
    "bridge": "bridge",
    "outlier": "outlier",
    "edge": "outlier edge",
    "noise": "noise",
    "pin": "pinned",
}


class Flag(NamedTuple):
    """One node of a kind in `SHAPES`, or the two ends of an edge."""

    kind: str
    nodes: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Titles:
    """`names` holds those clusters that have more than a number."""

    clusters: Ints
    colours: Bytes
    names: Mapping[int, str]
    lit: int | None


class Entry(NamedTuple):
    """A line of a legend, for a colour or for a kind of flag."""

    name: str
    colour: str | None = None
    flag: str | None = None


def outlines(scene: Scene, flags: tuple[Flag, ...], theme: Theme) -> Iterator[Outline]:
    for kind, nodes in flags:
        if len(nodes) == 2:
            yield Outline(scene.points[list(nodes)].tolist(), ALARM)
        elif scene.in_view[nodes[0]] and not (scene.bodies and scene.bodies.is_covered[nodes[0]]):
            yield _around(kind, scene.points[nodes[0]], scene.radii[nodes[0]], theme)


def key_outline(kind: str, at: tuple[float, float], theme: Theme) -> Outline:
    x, y = at
    return (
        Outline([[x - 6, y], [x + 6, y]], ALARM) if kind == "edge" else _around(kind, at, 2, theme)
    )


def _around(kind: str, at: ArrayLike, radius: float, theme: Theme) -> Outline:
    corners, gap, colour = SHAPES[kind]
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False) + (kind == "pin") * np.pi / 4
    reach = radius * (1.4 if corners == 4 else 1) + gap
    around = reach * np.column_stack((np.sin(angles), np.cos(angles)))
    colour = theme.accent if colour == ACCENT else colour or theme.text
    return Outline(np.add(at, around).round(1).tolist(), colour)


def node_labels(scene: Scene, nodes: Longs, flags: tuple[Flag, ...] = ()) -> list[Label]:
    """Names for the nodes in focus and a few that have moved, and then for the best of `nodes`."""
    moved = [flag for flag in flags if flag.kind == "moved"]
    pointed = [*moved[:URGENT_NAMES], *(flag for flag in flags if flag.kind == "focus")]
    focus = {flag.nodes[0]: SHAPES[flag.kind][1] for flag in pointed}
    is_crowded = scene.n_in_view > MOST_NAMES
    most = MOST_NAMES if scene.is_sparse else NAMES_IN_A_CROWD
    named = list(dict.fromkeys([*focus, *nodes[:most].tolist()]))
    anchors = np.column_stack((scene.points[named], scene.radii[named]))
    anchors[: len(focus), 2] += list(focus.values())
    return [
        Label(name, anchor, is_urgent=rank < len(focus) + URGENT_NAMES * is_crowded)
        for rank, (name, anchor) in enumerate(
            zip(scene.network.names.iloc[named], anchors, strict=True)
        )
        if rank < len(focus) or not (is_crowded and name.isdecimal())  # numbers are only clutter
    ]


def cluster_labels(scene: Scene, titles: Titles) -> list[Label]:
    """A badge for each large cluster that lies together in view."""
    sample = scene.in_view_by_degree[:: 1 + scene.n_in_view // 5000]
    clusters, points = titles.clusters[sample], scene.points[sample]
    counts, labels = np.bincount(clusters), []
    discs = (
        dict(zip(scene.bodies.clusters.tolist(), scene.discs, strict=True)) if scene.bodies else {}
    )
    counts[
        counts < max(3, len(sample) / 70)
        if titles.lit is None
        else np.arange(len(counts)) != titles.lit
    ] = 0
    widest = WIDEST_TITLED * min(scene.view[3:]) * (1.5 if scene.n_in_view <= MOST_NAMES else 1)
    for cluster in ranked(counts.astype(float), MOST_TITLES).tolist():
        members = points[clusters == cluster]
        middle = members.mean(axis=0)
        distances = np.hypot(*(members - middle).T)
        if distances.mean() < widest or cluster == titles.lit:
            is_small = distances.mean() < SMALLEST_COVERED * (2 if scene.is_sparse else 1)
            radius = (
                1.6 * distances.mean()
                if is_small
                else 0
                if scene.n_in_view <= MOST_NAMES
                else CENTRED
            )
            anchor = discs.get(cluster, (*middle, radius))
            text = f"{cluster} {titles.names.get(cluster, '')}"
            labels.append(Label(text, anchor, True, css(titles.colours[cluster])))
    return labels
