"""A scene as the query string of an address, such as `sample=karate&method=dcsbm&gamma=2`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import parse_qs, urlencode

from clusterlib.errors import InputError
from clusterlib.filters import Filters
from clusterlib.forces.layout import LayoutParameters
from clusterlib.generators.playground import Draw
from clusterlib.methods import find_method
from clusterlib.network import Network
from clusterlib.parameters import SEED, Control, Names, Number, Parameters, Switch, Text, numbers
from clusterlib.render.looks import Appearance
from clusterlib.study.settings import CHOICES, Settings

DATA = {"sample": "sample", "file": "data", "generator": "generator"}  # a key, and its menu's
GROUPED: dict[str, type[Parameters]] = {
    "layout": LayoutParameters,
    "appearance": Appearance,
    "filters": Filters,
}
PLAIN: dict[str, Control] = {
    **CHOICES,
    "seed": SEED,
    "step": SEED,
    "pulls_together": Switch("", ""),
    "colour_by": Text("", ""),
    "hidden_sizes": Names("", ""),
}
LONGEST = 8000
ON_OR_OFF = {"on": True, "off": False}


@dataclass(frozen=True)
class Link:
    """`data` is a key of the data menu, or None for what the server opens on.

    `known_groups` and `focus` refer to the data, so they join the settings once that is read.
    """

    data: str | None
    settings: Settings
    known_groups: str | None = None
    focus: tuple[str, ...] = ()

    @classmethod
    def read(cls, query: Mapping[str, list[str]]) -> Self:
        left = dict(query)
        named = [f"{menu}:{left.pop(key)[-1]}" for key, menu in DATA.items() if key in left]
        if len(named) > 1:
            raise InputError("A link holds only one of sample, file and generator.")
        draw = None
        if "generator" in query:
            draw = Draw(query["generator"][-1])
            draw = replace(draw, values=_taken(left, draw.generator.controls(), "generator."))
        method = find_method(left.pop("method", ["hmll"])[-1])
        plain = _taken(left, PLAIN)
        plain |= {name: _taken(left, of.controls(), f"{name}.") for name, of in GROUPED.items()}
        sizes = plain.pop("hidden_sizes", ())
        settings = Settings(
            method.name,
            draw=draw,
            hidden_sizes=frozenset(int(size) for size in sizes if size.isdecimal()),
            **plain,
        )
        if given := _taken(left, method.parameters.controls()):
            settings = settings.giving(given)
        known_groups, focus = left.pop("known_groups", [None])[-1], left.pop("node", [])
        if left:
            raise InputError(f"A link for {method.title} has no key {next(iter(left))!r}.")
        return cls(next(iter(named), None), settings, known_groups, tuple(focus[:2]))

    @classmethod
    def of(cls, data: str, settings: Settings, network: Network) -> Self:
        """It leaves out pins, names, selections and an opened part."""
        outer = settings.trail[0]
        known = None if outer.known_groups == network.known_groups else outer.known_groups or ""
        focus = [network.nodes.index[row] for row in settings.focus if outer is settings]
        return cls(data, outer, known, tuple(focus))

    @property
    def address(self) -> str:
        """What `read` takes, without the values that it would assume."""
        settings, (menu, _, name) = self.settings, (self.data or "").partition(":")
        pairs = [(key, name) for key in DATA if DATA[key] == menu]
        pairs += _pairs(settings.draw.values if settings.draw else {}, "generator.")
        pairs.append(("method", settings.method))
        if settings.given != (opening := settings.chosen.opening):
            defaults = settings.chosen.parameters()  # which may not be what the page opens on
            pairs += _pairs(settings.given or {key: getattr(defaults, key) for key in opening})
        plain = {key: getattr(settings, key) for key in PLAIN}
        if settings.timeline != "method":
            del plain["step"]
        pairs += _pairs(
            {key: each for key, each in plain.items() if each != getattr(Settings, key)}
        )
        for group in GROUPED:
            pairs += _pairs(getattr(settings, group), f"{group}.")
        if self.known_groups is not None:
            pairs.append(("known_groups", self.known_groups))
        return urlencode([*pairs, *(("node", node) for node in self.focus)], safe=":,")

    def arranged(self, whole: Network) -> tuple[Settings, Network]:
        """The settings for that data, and the part of it that they leave."""
        network = self.settings.cut_from(whole)
        known = whole.known_groups if self.known_groups is None else self.known_groups or None
        focus = tuple(int(network.rows_of([node])[0]) for node in self.focus)
        settings = replace(self.settings, known_groups=known, focus=focus)
        settings.check(network)
        return settings, network


def parsed(address: str) -> dict[str, list[str]]:
    if len(address) > LONGEST:
        raise InputError(f"A link can have at most {LONGEST:,} characters.")
    return parse_qs(address.lstrip("?"), keep_blank_values=True)


def _pairs(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in values.items():
        many = sorted(value) if isinstance(value, frozenset) else value
        for each in (many or [""]) if isinstance(many, tuple | list) else [value]:
            yield prefix + name, _written(each)


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Mapping):
        return ",".join(f"{size}:{_written(each)}" for size, each in value.items())
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def _taken(
    left: dict[str, list[str]], controls: Mapping[str, Control], prefix: str = ""
) -> dict[str, Any]:
    """The checked values of those controls that the link sets, out of `left`."""
    return {
        name: control.check(key, _value(key, control, left.pop(key)))
        for name, control in controls.items()
        if (key := prefix + name) in left
    }


def _value(key: str, control: Control, texts: list[str]) -> Any:
    if isinstance(control, Names):
        return tuple(filter(None, texts))
    if isinstance(control, Switch):
        if texts[-1].lower() not in ON_OR_OFF:
            raise InputError(f"{key} must be on or off, not {texts[-1]!r}.")
        return ON_OR_OFF[texts[-1].lower()]
    try:
        return numbers(texts[-1]) if isinstance(control, Number) else texts[-1]
    except ValueError:
        return texts[-1]  # for the control's own check to refuse
