"""A network, its clustering and how they should look: all that a picture is made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from clusterlib.analysis.remarks import Remarks
from clusterlib.engine.kernel import Bytes, Flags, Ints, Singles
from clusterlib.forces.moment import LayoutStep
from clusterlib.methods.blackhole import BlackHoleStep
from clusterlib.methods.method import Step
from clusterlib.methods.mmsb import MMSBStep
from clusterlib.network import Network
from clusterlib.render import palette
from clusterlib.render.bodies import Bodies, collapsed
from clusterlib.render.lettering import shortened
from clusterlib.render.looks import Appearance
from clusterlib.render.notes import KEY, Entry, Flag, Titles
from clusterlib.render.painter import Style
from clusterlib.render.palette import Colouring, Theme
from clusterlib.render.scene import Scene, Window

MOST_NOISE_FLAGS, NODES_A_FLAG = 300, 40
MOST_RINGED = 40  # when more nodes move at once, their colours tell it


@dataclass(frozen=True, eq=False)
class Subject:
    """Without `identities`, each cluster has the colour of its own number.

    Attributes:
        names: What some clusters are called.
        lit: The cluster that is picked out.
        focus, selected: The node or the two ends of an edge to point at, and a set to pick out.
        pins: Where some nodes have been put by hand.
        is_exact: Whether the positions are the method's own, so that no node is nudged.
    """

    network: Network
    result: Step | None
    theme: Theme = palette.LIGHT
    appearance: Appearance = field(default_factory=Appearance)
    colour_by: str | None = None
    hidden_sizes: frozenset[int] = frozenset()
    identities: Ints | None = None
    remarks: Remarks | None = None
    names: Mapping[int, str] = field(default_factory=dict)
    lit: int | None = None
    focus: tuple[int, ...] = ()
    selected: tuple[int, ...] = ()
    pins: Mapping[int, tuple[float, float]] = field(default_factory=dict)
    is_exact: bool = False
    is_collapsed: bool = True

    @cached_property
    def places(self) -> Ints:
        """Each cluster's place in the palette."""
        count = self.result.n_clusters if self.result else 1
        return np.arange(count, dtype=np.int32) if self.identities is None else self.identities

    @cached_property
    def cluster_colours(self) -> Bytes:
        if not self.result:
            return palette.uniform(1).colours
        return palette.by_cluster(
            self.result.clusters, self.places, self.appearance.fold_below
        ).colours

    @cached_property
    def colouring(self) -> Colouring:
        result = self.result
        if self.colour_by is not None:
            colouring = palette.by_attribute(self.network.nodes[self.colour_by])
        elif not result:
            colouring = palette.uniform(self.network.n_nodes)
        elif isinstance(result, MMSBStep):
            colouring = palette.by_shares(result.clusters, self.places, result.shares)
        else:
            colouring = Colouring(result.clusters, self.cluster_colours)
            if result.sureness is not None and not result.is_sample:
                colouring = colouring.faded(result.sureness)
        return colouring if self._is_lit is None else colouring.spotlight(self._is_lit, self.theme)

    @cached_property
    def _is_lit(self) -> Flags | None:
        if self.focus or self.selected:
            is_lit = np.zeros(self.network.n_nodes, bool)
            is_lit[list(self.selected or self.focus)] = True
            if len(self.focus) == 1:
                is_lit[self.network.ties_of(self.focus[0]).index] = True
            return is_lit
        return self.result.clusters == self.lit if self.result and self.lit is not None else None

    @cached_property
    def n_unfolded(self) -> int:
        sizes = np.bincount(self.result.clusters) if self.result else np.zeros(0)
        return int(np.count_nonzero(sizes >= self.appearance.fold_below))

    @cached_property
    def flags(self) -> tuple[Flag, ...]:
        nodes: dict[str, list[int]] = {"pin": list(self.pins), "focus": list(self.focus)}
        edges, rows = [], self.network.nodes.index.get_indexer
        moved = self.result.moved if self.result else None
        if moved is not None and len(moved) <= MOST_RINGED:
            nodes["moved"] = moved.tolist()
        if self.appearance.flags and (remarks := self.remarks):
            most = 1 + self.network.n_nodes // NODES_A_FLAG
            nodes["bridge"] = rows(remarks.bridge_nodes.index[:most]).tolist()
            nodes["outlier"] = rows(remarks.outlier_nodes.index[:most]).tolist()
            ends = (
                rows(remarks.outlier_edges[end][:most]).tolist() for end in ("source", "target")
            )
            edges = [Flag("edge", pair) for pair in zip(*ends, strict=True)]
        if self.appearance.flags and isinstance(self.result, BlackHoleStep):
            noise = np.flatnonzero(self.result.is_noise)
            nodes["noise"] = noise[:: 1 + len(noise) // MOST_NOISE_FLAGS].tolist()
        return (*edges, *(Flag(kind, (node,)) for kind in nodes for node in nodes[kind]))

    @cached_property
    def _titles(self) -> Titles | None:
        is_about_nodes = self.focus or self.selected or self.colour_by is not None
        if is_about_nodes or not (self.result and self.appearance.cluster_labels):
            return None
        return Titles(self.result.clusters, self.cluster_colours, self.names, self.lit)

    def style(self, pixel_ratio: float) -> Style:
        look = self.appearance
        return Style(
            self.colouring,
            self.theme,
            pixel_ratio,
            look.always_shade,
            look.node_names,
            self._titles,
            self.flags,
        )

    @property
    def marks_key(self) -> list[Entry]:
        kinds = {flag.kind for flag in self.flags}
        return [Entry(name, flag=kind) for kind, name in KEY.items() if kind in kinds]

    @property
    def attribute_key(self) -> list[Entry]:
        values = self.network.nodes.get(self.colour_by)
        return (
            [] if values is None else [Entry(*each) for each in palette.by_attribute(values).legend]
        )

    @property
    def cluster_key(self) -> list[Entry]:
        sizes, count = (
            np.bincount(self.result.clusters).tolist() if self.result else [],
            self.n_unfolded,
        )
        entries = [
            Entry(
                f"{cluster} {shortened(self.names.get(cluster, ''), 17)} ({size:,})",
                palette.css(colour),
            )
            for cluster, (size, colour) in enumerate(
                zip(sizes[:count], self.cluster_colours, strict=False)
            )
        ]
        return entries + [Entry(f"other ({sum(sizes[count:]):,})", palette.GREY)] * (
            count < len(sizes)
        )

    @cached_property
    def in_motion(self) -> "Subject":
        """For a layout that is still on its way: the same colours, with nothing on top."""
        plain = replace(self.appearance, node_names=False, cluster_labels=False, flags=False)
        return replace(self, appearance=plain, focus=(), is_collapsed=False)

    def pinned(self, positions: Singles) -> Singles:
        if self.pins:
            positions = positions.copy()
            positions[list(self.pins)] = list(self.pins.values())
        return positions

    def arranged(self, positions: Singles) -> tuple[Singles, Bodies | None]:
        """The positions with collapsed clusters opened and pinned nodes moved, and the discs."""
        bodies = None
        if self.is_collapsed and isinstance(result := self.result, BlackHoleStep):
            is_open = (np.arange(result.n_clusters) == self.lit) | self.appearance.open_clusters
            positions, bodies = collapsed(positions, result.clusters, self.network.degrees, is_open)
        return self.pinned(positions), bodies

    def scene(self, moment: LayoutStep, window: Window) -> Scene:
        flat, depths = moment.turned(*window.turn)
        positions, bodies = self.arranged(flat)
        view = window.view(positions, bodies)
        return Scene(
            self.network, positions, view, self.hidden_sizes, bodies, self.is_exact, depths
        )
