"""Everything that a person has chosen, as one small value."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from clusterlib.analysis.scores import SCORES
from clusterlib.errors import InputError
from clusterlib.features import usual_columns
from clusterlib.filters import filtered, subnetwork
from clusterlib.forces.layout import LayoutParameters
from clusterlib.generators.playground import Draw
from clusterlib.methods import METHODS, find_method
from clusterlib.methods.method import Method, Offer, Origin
from clusterlib.network import Network
from clusterlib.parameters import SEED, Choice
from clusterlib.render.looks import Appearance
from clusterlib.render.matrix_marks import Block

Value = bool | int | float | str | tuple[str, ...] | Mapping[int, float]

VIEWS = {
    "network": "Network",
    "overview": "Overview",
    "matrix": "Matrix",
    "table": "Table",
    "model": "How the model sees it",
    "profile": "Profile",
    "sweep": "Sweep",
    "checks": "Checks",
    "compare": "Compare",
    "recovery": "Recovery",
}
# The fields that hold one of a few words.
CHOICES = {
    "view": Choice("View", "What fills the middle of the page.", tuple(VIEWS)),
    "matrix": Choice("What the matrix shows", "", ("links", "affinities", "predicted")),
    "score": Choice("Score", "What the profile is of.", tuple(SCORES)),
    "profile": Choice("What the profile shows", "", ("scores", "compactness")),
    "sweep": Choice("What the map shows", "", ("clusters", "seed-agreement", "known-groups")),
    "timeline": Choice("What the timeline follows", "", ("layout", "method")),
}
ON_SHOW, KNOWN = "shown", "known"
FARTHEST_PIN = 100


@dataclass(frozen=True)
class Part:
    """Some nodes of the network of `outer`, opened as a network of their own."""

    title: str
    nodes: tuple[str, ...]
    outer: "Settings"


@dataclass(frozen=True)
class Settings:
    """The state of a tab, but for its data.

    Attributes:
        parameters: For each method, the values that are set. The rest are learnt.
        by_hand: The parameters and edge sizes among those that the person moved. The others are
            only held where they were learnt.
        other_size: The one uncommon edge size that has a slider.
        spotlight: The colour of the cluster that is picked out.
        names: For some node ids, the name of whichever cluster holds that node.
        pins, focus, selected: By a node's row: where it has been put, the node or the edge that is
            inspected, and a set that is picked out.
        compared: Each is the clustering on show, the known groups, or the number of a run.
        draw: The generator that made the data, if one did.
        step: Where the method's timeline starts.
    """

    method: str = "hmll"
    parameters: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    by_hand: frozenset[tuple[str, int]] = frozenset()
    seed: int = 0
    part: Part | None = None
    filters: Mapping[str, Any] = field(default_factory=dict)
    layout: Mapping[str, float] = field(default_factory=dict)
    pulls_together: bool = False
    known_groups: str | None = None
    colour_by: str | None = None
    other_size: int | None = None
    hidden_sizes: frozenset[int] = frozenset()
    appearance: Mapping[str, Any] = field(default_factory=dict)
    spotlight: int | None = None
    names: Mapping[str, str] = field(default_factory=dict)
    pins: Mapping[int, tuple[float, float]] = field(default_factory=dict)
    focus: tuple[int, ...] = ()
    selected: tuple[int, ...] = ()
    block: Block | None = None
    view: str = "network"
    matrix: str = "links"
    score: str = "conductance"
    profile: str = "scores"
    sweep: str = "clusters"
    compared: tuple[str, str] = ("", ON_SHOW)
    draw: Draw | None = None
    timeline: str = "layout"
    step: int = 0

    @property
    def chosen(self) -> Method:
        return METHODS[self.method]

    @property
    def given(self) -> Mapping[str, Any]:
        """The method's values that are set."""
        return self.parameters.get(self.method, self.chosen.opening)

    def origin(self, network: Network) -> Origin:
        """The arguments with which `fit` gives the clustering on the page."""
        given = dict(self.given)
        if self._withheld not in (None, network.known_groups):
            given["columns"] = usual_columns(network, self._withheld)
        checked = self.chosen.parameters(**given)
        return Origin(self.method, self.seed, {name: getattr(checked, name) for name in given})

    @property
    def _withheld(self) -> str | None:
        """The column that must be kept from a method that would otherwise take it as a feature."""
        is_picking = "columns" in self.chosen.parameters.controls() and "columns" not in self.given
        return self.known_groups if is_picking else None

    @property
    def fitting(self) -> tuple[Any, ...]:
        """All that decides the clustering of a network."""
        return self.method, self.given, self.seed, self._withheld

    @property
    def look(self) -> Appearance:
        """A generator's nodes are only numbered, so they go unnamed unless asked for."""
        values: dict[str, Any] = {"node_names": not self.draw, **self.appearance}
        return Appearance(**values)

    @property
    def looks(self) -> tuple[Any, ...]:
        """All that changes how a clustering is drawn."""
        marked = self.spotlight, self.names, self.pins, self.focus, self.selected
        return self.colour_by, self.hidden_sizes, self.appearance, self.chosen.moves_nodes, *marked

    @property
    def scope(self) -> tuple[Any, ...]:
        """All that decides which part of the data is shown."""
        return self.filters, self.part and (self.part.nodes, self.part.outer.scope)

    @property
    def trail(self) -> list["Settings"]:
        """From the whole network to this part of it."""
        return [*(self.part.outer.trail if self.part else ()), self]

    def unfiltered(self, whole: Network) -> Network:
        return subnetwork(self.part.outer.cut_from(whole), self.part.nodes) if self.part else whole

    def cut_from(self, whole: Network) -> Network:
        return filtered(self.unfiltered(whole), **self.filters)

    def for_other_data(self) -> "Settings":
        return Settings(self.method, appearance=self.appearance, view=self.view)

    def filtering(self, filters: Mapping[str, Value]) -> Self:
        """What refers to nodes by their rows no longer holds."""
        return replace(self.picking(), filters=filters, pins={}, other_size=None)

    def redrawn(self, whole: Network) -> tuple["Settings", Network]:
        """For another network from the same generator, and the part of it that they leave."""
        columns: dict[str, Any] = {
            name: column if (column := getattr(self, name)) in whole.nodes else None
            for name in ("known_groups", "colour_by")
        }
        kept = replace(self.filtering(self.filters), names={}, timeline="layout", **columns)
        return kept, self.cut_from(whole)

    def picking(self, **picked: Any) -> Self:
        """With that picked out in place of anything else."""
        return replace(
            self, **{"spotlight": None, "focus": (), "selected": (), "block": None, **picked}
        )

    def giving(self, values: Mapping[str, Any]) -> Self:
        self.chosen.parameters.of(self.chosen.title, values)
        return replace(self, parameters={**self.parameters, self.method: values})

    def taking(self, offer: Offer) -> Self:
        return replace(self, method=offer.method, by_hand=frozenset()).giving(offer.parameters)

    def running(self, origin: Origin) -> Self:
        return replace(self.taking(Offer("", "", origin.method, origin.given)), seed=origin.seed)

    def fits_like(self, other: "Settings") -> bool:
        return self.fitting == other.fitting

    def check(self, network: Network) -> None:
        """For settings from outside, with the network that they leave."""
        for name in (self.method, *self.parameters):
            if (method := find_method(name)).name != name:
                raise InputError(f"There is no method {name!r}.")
            method.parameters.of(method.title, self.parameters.get(name, {}))
        SEED.check("seed", self.seed)
        LayoutParameters.of("The layout", self.layout)
        Appearance.of("The picture", self.appearance)
        if self.draw:
            self.draw.generator.call()
        for name, choice in CHOICES.items():
            choice.check(name, getattr(self, name))
        for column in (self.known_groups, self.colour_by):
            if column is not None:
                network.column(column)
        are_near = all(math.hypot(*spot) < FARTHEST_PIN for spot in self.pins.values())
        rows = (*self.pins, *self.focus, *self.selected)
        if not (are_near and all(0 <= row < network.n_nodes for row in rows)):
            raise InputError("A node that is pinned or picked out is not in the picture.")
