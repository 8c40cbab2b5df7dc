"""Parameters are declared once, as dataclass fields. Sliders, flags and checks derive from them."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, Self

from clusterlib.errors import InputError

PerSize = float | Mapping[int, float]
"""One number for every edge size, or a number for each."""


@dataclass(frozen=True)
class Number:
    """A number with a slider from `low` to `high`. Typed values may go as far as `limits`."""

    label: str
    help: str
    low: float
    high: float
    limits: tuple[float, float] | None = None
    log: bool = False
    whole: bool = False
    per_size: bool = False
    ends: tuple[str, str] | None = None  # what the two ends of the slider do
    unset: str | None = None  # what leaving it out means, if not learning it: the far end

    def check(self, name: str, value: Any) -> Any:
        if self.per_size and isinstance(value, Mapping):
            size = Number("", "", 2, math.inf, whole=True)
            return {
                size.check(f"An edge size in {name}", key): self._check_one(name, number)
                for key, number in value.items()
            }
        return self._check_one(name, value)

    def _check_one(self, name: str, value: Any) -> float:
        low, high = self.limits or (self.low, self.high)
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if is_number and low <= value <= high and value < math.inf:
            if not self.whole:
                return float(value)
            if value == int(value):
                return int(value)
        kind = "a whole number" if self.whole else "a number"
        bounds = f"from {low:g} to {high:g}"
        if not (is_number and high < value < math.inf) and high > 1e9:
            bounds = "above 0" if 0 < low < 1e-9 else f"of at least {low:g}"
        raise InputError(f"{name} must be {kind} {bounds}, not {value!r}.")


@dataclass(frozen=True)
class Choice:
    """One of a few named options."""

    label: str
    help: str
    options: tuple[str, ...]

    def check(self, name: str, value: Any) -> Any:
        if value not in self.options:
            raise InputError(f"{name} must be one of {', '.join(self.options)}, not {value!r}.")
        return value


@dataclass(frozen=True)
class Switch:
    """On or off."""

    label: str
    help: str

    def check(self, name: str, value: Any) -> Any:
        if value not in (True, False):
            raise InputError(f"{name} must be True or False, not {value!r}.")
        return bool(value)


@dataclass(frozen=True)
class Text:
    """Any text that is not empty."""

    label: str
    help: str

    def check(self, name: str, value: Any) -> Any:
        if not str(value):
            raise InputError(f"{name} must not be empty.")
        return str(value)


@dataclass(frozen=True)
class Names:
    """Any number of names or values, kept as text."""

    label: str
    help: str

    def check(self, name: str, value: Any) -> Any:
        is_many = isinstance(value, Collection) and not isinstance(value, str)
        return tuple(map(str, value if is_many else [value]))


Control = Number | Choice | Switch | Text | Names

SEED = Number("Seed", "The same seed gives the same result.", 0, math.inf, whole=True)


def numbers(text: str) -> float | dict[int, float]:
    """2.5, or a number for each edge size as in 2:1,3:4. The parameter checks the range."""
    try:
        if ":" not in text:
            return int(text) if text.isdecimal() else float(text)
        pairs = (entry.split(":") for entry in text.split(","))
        return {int(size): float(number) for size, number in pairs}
    except ValueError:
        raise ValueError(
            f"{text!r} is not a number, or sizes with numbers such as 2:1,3:4."
        ) from None


def by_size(value: PerSize | None, sizes: Iterable[int]) -> dict[int, float]:
    """One number stands for every size."""
    return (
        {}
        if value is None
        else dict(value)
        if isinstance(value, Mapping)
        else dict.fromkeys(sizes, value)
    )


def seeds_of(seeds: int | Iterable[int], least: int) -> list[int]:
    """Distinct seeds, from a collection of them or from how many."""
    listed = seeds if isinstance(seeds, Iterable) else range(SEED.check("seeds", seeds))
    distinct = list(dict.fromkeys(SEED.check("A seed", seed) for seed in listed))
    if len(distinct) < least:
        raise InputError(f"seeds must hold at least {least}, not {len(distinct)}.")
    return distinct


def parameter(control: Control, default: Any = None) -> Any:
    """Declare a field. One whose default is None is learnt from the data unless it is set."""
    return field(default=default, metadata={"control": control})


@dataclass(frozen=True)
class Parameters:
    """The base of every set of parameters. Values are checked when it is made."""

    def __post_init__(self) -> None:
        for declared in fields(self):
            value = getattr(self, declared.name)
            if value is None:
                value = declared.default
            else:
                value = declared.metadata["control"].check(declared.name, value)
            object.__setattr__(self, declared.name, value)

    @classmethod
    def controls(cls) -> dict[str, Control]:
        return {declared.name: declared.metadata["control"] for declared in fields(cls)}

    @classmethod
    def of(cls, owner: str, values: Mapping[str, Any]) -> Self:
        """Make them from a person's keywords, naming `owner` if one is unknown."""
        if unknown := [name for name in values if name not in cls.controls()]:
            known = ", ".join(cls.controls()) or "none"
            raise InputError(f"{owner} has no parameter {unknown[0]!r}. It takes: {known}.")
        return cls(**values)

    def changed(self) -> dict[str, Any]:
        """The values that are not the defaults."""
        values = {declared: getattr(self, declared.name) for declared in fields(self)}
        return {
            declared.name: value for declared, value in values.items() if value != declared.default
        }

    def active(self, is_hypergraph: bool) -> list[str]:
        """The parameters that have an effect, given the values of the others."""
        return list(self.controls())

    def refuse_inactive(self, owner: str) -> None:
        for name in self.changed():
            if name not in self.active(is_hypergraph=True):
                raise InputError(f"{owner} has no {name}.")
