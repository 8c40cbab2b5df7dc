"""Everything that a person has chosen, as one small value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from clusterlib.features import usual_columns
from clusterlib.methods import METHODS
from clusterlib.methods.method import Method, Offer, Origin
from clusterlib.network import Network

Value = bool | int | float | str | tuple[str, ...] | Mapping[int, float]


@dataclass(frozen=True)
class Settings:
    """The state of a tab, but for its network.

    Attributes:
        parameters: For each method, the values that are set. The rest are learnt.
        by_hand: The parameters and edge sizes among those that the person moved. The others are
            only held where they were learnt.
        other_size: The one uncommon edge size that has a slider.
        names: For some node ids, the name of whichever cluster holds that node.
        pins, focus: By a node's row: where it has been put, and which are pointed at.
    """

    method: str = "hmll"
    parameters: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    by_hand: frozenset[tuple[str, int]] = frozenset()
    seed: int = 0
    filters: Mapping[str, int] = field(default_factory=dict)
    layout: Mapping[str, float] = field(default_factory=dict)
    known_groups: str | None = None
    colour_by: str | None = None
    spotlight: int | None = None
    other_size: int | None = None
    hidden_sizes: frozenset[int] = frozenset()
    appearance: Mapping[str, bool] = field(default_factory=dict)
    pulls_together: bool = False
    names: Mapping[str, str] = field(default_factory=dict)
    pins: Mapping[int, tuple[float, float]] = field(default_factory=dict)
    focus: tuple[int, ...] = ()
    view: str = "network"
    matrix: str = "links"

    @property
    def chosen(self) -> Method:
        return METHODS[self.method]

    @property
    def given(self) -> Mapping[str, Any]:
        """The method's values that are set."""
        return self.parameters.get(self.method, self.chosen.opening)

    def keywords(self, network: Network) -> Mapping[str, Any]:
        """Those with which `fit` gives the clustering on the page."""
        if self._withheld in (None, network.known_groups):
            return self.given
        return {**self.given, "columns": usual_columns(network, self._withheld)}

    @property
    def _withheld(self) -> str | None:
        """The column that must be kept from a method that would otherwise take it as a feature."""
        is_picking = "columns" in self.chosen.parameters.controls() and "columns" not in self.given
        return self.known_groups if is_picking else None

    @property
    def looks(self) -> tuple[Any, ...]:
        """All that changes how a clustering is drawn."""
        marked = self.spotlight, self.names, self.pins, self.focus
        return self.colour_by, self.hidden_sizes, self.appearance, *marked

    def giving(self, values: Mapping[str, Any]) -> Self:
        self.chosen.parameters.of(self.chosen.title, values)
        return replace(self, parameters={**self.parameters, self.method: values})

    def taking(self, offer: Offer) -> Self:
        return replace(self, method=offer.method, by_hand=frozenset()).giving(offer.parameters)

    def running(self, origin: Origin) -> Self:
        return replace(self.taking(Offer("", "", origin.method, origin.given)), seed=origin.seed)

    def origin(self, network: Network) -> Origin:
        return Origin(self.method, self.seed, self.keywords(network))

    def fits_like(self, other: "Settings") -> bool:
        mine, theirs = (
            (each.method, each.given, each.seed, each._withheld) for each in (self, other)
        )
        return mine == theirs
