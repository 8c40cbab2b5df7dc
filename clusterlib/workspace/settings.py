"""Everything that a person has chosen, as one small value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from clusterlib.methods import METHODS
from clusterlib.methods.method import Method


@dataclass(frozen=True)
class Settings:
    """`parameters` holds, for each method, only the values that the person has set."""

    method: str = "hmll"
    parameters: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    seed: int = 0
    layout: Mapping[str, float] = field(default_factory=dict)
    known_groups: str | None = None
    colour_by: str | None = None
    spotlight: int | None = None
    other_size: int | None = None
    always_shade: bool = False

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

    def fits_like(self, other: "Settings") -> bool:
        return (self.method, self.given, self.seed) == (other.method, other.given, other.seed)
