"""A network with its settings, runs and layout: all that is drawn, exported or saved."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from clusterlib.analysis.remarks import Remarks
from clusterlib.engine.kernel import Ints, Singles
from clusterlib.errors import InputError
from clusterlib.forces.field import Influences
from clusterlib.forces.layout import LayoutParameters, layout_steps
from clusterlib.forces.moment import LayoutStep
from clusterlib.listing import reweigh
from clusterlib.methods.method import Step
from clusterlib.methods.mmsb import MMSBStep
from clusterlib.methods.pics import PICSStep
from clusterlib.network import Network
from clusterlib.render.scene import Window
from clusterlib.render.subject import Appearance, Subject
from clusterlib.study.influences import influences
from clusterlib.study.settings import Settings


@dataclass(frozen=True, eq=False)
class Study:
    """`network` is what the settings leave of `whole`, and `result` is its clustering.

    Attributes:
        identities: Each cluster's place in the palette, if not its own number.
        moment: The layout on show. Without one, it is laid out when first needed.
        runs: The finished clusterings that are kept, oldest first.
    """

    whole: Network
    network: Network
    settings: Settings
    result: Step | None
    identities: Ints | None = None
    remarks: Remarks | None = None
    moment: LayoutStep | None = None
    runs: tuple[Step, ...] = ()
    window: Window = field(default_factory=lambda: Window(768, 576))

    @classmethod
    def of(cls, result: "Step | Study") -> "Study":
        """Around a result of `fit`, as the page would first show it."""
        if isinstance(result, Study):
            return result
        if not isinstance(result, Step) or not (origin := result.origin):
            raise InputError(f"Expected a result from clusterlib.fit, not a {type(result).__name__}.")
        network = result.network
        settings = Settings(known_groups=network.known_groups).running(origin)
        remarks = Remarks.of(result) if isinstance(result, PICSStep) else None
        return cls(network, network, settings, result, None, remarks, result.motion, (result,))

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
        if not self.result or self.identities is None:
            return None
        return next(iter(np.flatnonzero(self.identities == self.settings.spotlight).tolist()), None)

    @cached_property
    def names(self) -> dict[int, str]:
        """The person's names for clusters, or else those that their features suggest."""
        names, ids = self.remarks.names.to_dict() if self.remarks else {}, self.network.nodes.index
        for node, name in self.settings.names.items():
            if self.result and node in ids:
                names[int(self.result.clusters[ids.get_loc(node)])] = name
        return names

    def naming(self, cluster: int, name: str) -> Settings:
        """The name goes with the best-connected member, so that it outlives a change of γ."""
        members, ids = np.flatnonzero(self.finished.clusters == cluster), self.network.nodes.index
        kept = {node: each for node, each in self.settings.names.items() if node not in ids[members]}
        leader = ids[members[np.argmax(self.network.degrees[members])]]
        return replace(self.settings, names=kept | ({leader: name} if name else {}))

    @cached_property
    def subject(self) -> Subject:
        settings = self.settings
        return Subject(
            self.network,
            self.result,
            self.window.theme,
            Appearance(**settings.appearance),
            settings.colour_by,
            settings.hidden_sizes,
            self.identities,
            self.remarks,
            self.names,
            self.lit,
            settings.focus,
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


def laid_out(
    network: Network, settings: Settings, felt: Influences, after: LayoutStep | None = None
) -> Iterator[LayoutStep]:
    drawn = reweigh(network, "ignore") if network.weight_problem else network
    return layout_steps(drawn, LayoutParameters(**settings.layout), settings.seed, felt, after=after)
