"""A network with its settings, runs and layout: all that is drawn, exported or saved."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterlib import methods
from clusterlib.analysis.remarks import Remarks
from clusterlib.engine.kernel import Ints, Singles
from clusterlib.errors import InputError
from clusterlib.forces.field import Influences
from clusterlib.forces.layout import SETTLED_BY, LayoutParameters, layout_steps
from clusterlib.forces.moment import LayoutStep
from clusterlib.forces.packing import Packing
from clusterlib.listing import reweigh
from clusterlib.methods.method import Step
from clusterlib.methods.mmsb import MMSBStep
from clusterlib.methods.pics import PICSStep
from clusterlib.network import Network
from clusterlib.render.matrix_marks import Block
from clusterlib.render.scene import Window
from clusterlib.render.subject import Subject
from clusterlib.study.analyses import Findings
from clusterlib.study.influences import influences
from clusterlib.study.settings import Settings

USUAL_WINDOW = Window(768, 576)
DIFFERS = "These are the saved clusters. A new fit with this version gives others."


@dataclass(frozen=True, eq=False)
class Study:
    """`network` is what the settings leave of `whole`, and `result` is its clustering.

    Attributes:
        identities: Each cluster's place in the palette, if not its own number.
        moment: The layout on show. Without one, it is laid out when first needed.
        runs: The finished clusterings that are kept, by number.
    """

    whole: Network
    network: Network
    settings: Settings
    result: Step | None
    identities: Ints | None = None
    remarks: Remarks | None = None
    moment: LayoutStep | None = None
    runs: Mapping[int, Step] = field(default_factory=dict)
    window: Window = USUAL_WINDOW
    findings: Findings = field(default_factory=Findings)

    @classmethod
    def of(cls, result: "Step | Study") -> "Study":
        """Around a result of `fit`, as the page would first show it. A saved one is completed."""
        if isinstance(result, Study):
            if not (result.result and result.result.is_saved and result.result.origin):
                return result
            method, seed, given = result.result.origin
            full = completed(result.result, methods.fit(result.network, method, seed, **given))
            runs = {
                number: full if run is result.result else run for number, run in result.runs.items()
            }
            return replace(result, result=full, remarks=_remarks(full), runs=runs)
        if not isinstance(result, Step) or not (origin := result.origin):
            raise InputError(
                f"Expected a result from clusterlib.fit, not a {type(result).__name__}."
            )
        network = result.network
        settings = Settings(known_groups=network.known_groups).running(origin)
        return cls(
            network, network, settings, result, None, _remarks(result), result.motion, {1: result}
        )

    @property
    def finished(self) -> Step:
        if not self.result:
            raise InputError("There are no clusters yet.")
        return self.result

    @property
    def matrix_mode(self) -> str:
        """Only a mixed-membership fit has a prediction to show."""
        can_show = self.settings.matrix != "predicted" or isinstance(self.result, MMSBStep)
        return self.settings.matrix if can_show else "links"

    @cached_property
    def lit(self) -> int | None:
        """The cluster that is picked out."""
        if not self.result or self.settings.spotlight is None:
            return None
        places = np.arange(self.result.n_clusters) if self.identities is None else self.identities
        return next(iter(np.flatnonzero(places == self.settings.spotlight).tolist()), None)

    @property
    def block(self) -> Block | None:
        """The block of the matrix that is picked out, if this result has it."""
        block, result = self.settings.block, self.result
        if not (block and result) or block.row not in (None, *range(result.n_clusters)):
            return None
        groups = result.feature_groups if isinstance(result, PICSStep) else ()
        return block if block.column in (groups if block.of_features else result.clusters) else None

    @cached_property
    def names(self) -> dict[int, str]:
        """The person's names for clusters, or else those that their features suggest."""
        names, ids = self.remarks.names.to_dict() if self.remarks else {}, self.network.nodes.index
        for node, name in self.settings.names.items():
            if self.result and node in ids:
                names[int(self.result.clusters[ids.get_loc(node)])] = name
        return names

    def title_of(self, cluster: int) -> str:
        return self.names.get(cluster) or f"Cluster {cluster}"

    def naming(self, cluster: int, name: str) -> Settings:
        """The name goes with the best-connected member, so that it outlives a change of γ."""
        members, ids = np.flatnonzero(self.finished.clusters == cluster), self.network.nodes.index
        kept = {
            node: each for node, each in self.settings.names.items() if node not in ids[members]
        }
        leader = ids[members[np.argmax(self.network.degrees[members])]]
        return replace(self.settings, names=kept | ({leader: name} if name else {}))

    @cached_property
    def subject(self) -> Subject:
        settings = self.settings
        return Subject(
            self.network,
            self.result,
            self.window.theme,
            settings.look,
            settings.colour_by,
            settings.hidden_sizes,
            self.identities,
            self.remarks,
            self.names,
            self.lit,
            settings.focus,
            settings.selected,
            settings.pins,
            settings.chosen.moves_nodes,
        )

    def layout_steps(self) -> Iterator[LayoutStep]:
        """The layout from its start."""
        felt = influences(self.network, self.result, self.settings, Influences())
        return laid_out(self.network, self.settings, felt)

    @cached_property
    def layout(self) -> LayoutStep:
        return self.moment or deque(self.layout_steps(), 1).pop()

    @cached_property
    def positions(self) -> Singles:
        """Each node's x and y as they are seen, but for the opening out of collapsed clusters."""
        return self.subject.pinned(self.layout.turned(*self.window.turn)[0])


def _remarks(result: Step) -> Remarks | None:
    return Remarks.of(result) if isinstance(result, PICSStep) else None


def completed(saved: Step, fitted: Step) -> Step:
    """A new fit has the method's extras, but the saved clusters stand if it gives others."""
    if np.array_equal(fitted.clusters, saved.clusters):
        return fitted
    return replace(saved, notes=tuple(dict.fromkeys((*saved.notes, DIFFERS))), is_saved=False)


def placed(
    network: Network, positions: NDArray[Any], sentence: str, packs: bool = True
) -> LayoutStep:
    """A settled layout from positions that came from outside."""
    is_table = positions.dtype.kind == "f" and positions.shape in (
        (network.n_nodes, 2),
        (network.n_nodes, 3),
    )
    if not (is_table and (np.abs(positions) < 1e6).all()):
        raise InputError("The positions must have an x and a y for every node.")
    packing = Packing.of(network.components) if packs else None
    return LayoutStep(
        SETTLED_BY, positions.astype(np.float32), 0.0, sentence, True, packing=packing
    )


def laid_out(
    network: Network, settings: Settings, felt: Influences, after: LayoutStep | None = None
) -> Iterator[LayoutStep]:
    drawn = reweigh(network, "ignore") if network.weight_problem else network
    return layout_steps(
        drawn, LayoutParameters(**settings.layout), settings.seed, felt, after=after
    )
