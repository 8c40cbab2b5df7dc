"""Everything that a person has chosen, as one small value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from clusterlib.methods import METHODS
from clusterlib.methods.method import Method, Offer


@dataclass(frozen=True)
class Settings:
    """The state of a tab, but for its network.

    Attributes:
        parameters: For each method, the values that are set. The rest are learnt.
        by_hand: The parameters and edge sizes among those that the person moved. The others are
            only held where they were learnt.
        other_size: The one uncommon edge size that has a slider.
    """

    method: str = "hmll"
    parameters: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    by_hand: frozenset[tuple[str, int]] = frozenset()
    seed: int = 0
    filters: Mapping[str, int] = field(default_factory=dict)
    layout: Mapping[str, float] = field(default_factory=dict)
    known_groups: str | None = None
    colour_by: str | None = None
    spotlight: int | None = None
    other_size: int | None = None
    hidden_sizes: frozenset[int] = frozenset()
    always_shade: bool = False
    view: str = "network"
    matrix: str = "links"

    @property
    def chosen(self) -> Method:
        return METHODS[self.method]

    @property
    def given(self) -> Mapping[str, Any]:
        """The keywords with which `fit` gives the clustering on the page."""
        return self.parameters.get(self.method, self.chosen.opening)

    def giving(self, values: Mapping[str, Any]) -> Self:
        self.chosen.parameters.of(self.chosen.title, values)
        return replace(self, parameters={**self.parameters, self.method: values})

    def taking(self, offer: Offer) -> Self:
        return replace(self, method=offer.method, by_hand=frozenset()).giving(offer.parameters)

    def fits_like(self, other: "Settings") -> bool:
        return (self.method, self.given, self.seed) == (other.method, other.given, other.seed)
