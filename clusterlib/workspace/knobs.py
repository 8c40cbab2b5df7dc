"""Parameters as a flat list of controls, and what turning each one does."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from clusterlib.forces.layout import LayoutParameters
from clusterlib.methods.method import rounded
from clusterlib.network import counted
from clusterlib.parameters import SEED, Choice, Control, Number
from clusterlib.workspace.settings import Settings
from clusterlib.workspace.workspace import Workspace

SIZES_SHOWN = 4
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Knob:
    """One control. `turn` gives the settings for a new value.

    Attributes:
        group: Where it goes: "method", "layout", "seed", or a per-size parameter's name.
        value: None while it has yet to be learnt.
        unit: The value that the slider's range is a multiple of.
    """

    key: str
    group: str
    control: Control
    value: Any
    turn: Callable[[Any], Settings]
    is_learnt: bool = False
    unit: float = 1.0

    def position_of(self, value: float) -> float:
        """A slider runs over the values themselves, or over their logarithms."""
        assert isinstance(self.control, Number)
        within = min(max(value / self.unit, self.control.low), self.control.high)
        return round(math.log10(within) if self.control.log else within, 2)

    def value_at(self, position: float) -> float:
        assert isinstance(self.control, Number)
        within = 10 ** min(position, 9) if self.control.log else position
        return rounded(self.unit * min(max(within, self.control.low), self.control.high))


def knobs(workspace: Workspace) -> dict[str, Knob]:
    if not workspace.network:
        return {}
    settings = workspace.settings
    found = [*_method_knobs(workspace)]
    if not settings.chosen.moves_nodes:
        found += _layout_knobs(workspace)
    found.append(
        Knob("seed", "seed", SEED, settings.seed, lambda seed: replace(settings, seed=seed))
    )
    return {knob.key: knob for knob in found}


def learning(settings: Settings) -> Settings:
    """The settings with every number that can be learnt left to be."""
    declared = settings.chosen.parameters()
    kept = {
        name: value
        for name, value in settings.given.items()
        if isinstance(declared.controls()[name], Choice) or getattr(declared, name) is not None
    }
    return settings.giving(kept)


def shown_sizes(workspace: Workspace) -> tuple[list[int], list[int]]:
    """The edge sizes that always have a slider, and the others, of which one at a time has."""
    assert workspace.network
    counts, weights = workspace.network.size_counts, workspace.network.size_weights
    ranked = sorted((size for size in counts if weights[size]), key=lambda size: -counts[size])
    shown = len(ranked) if len(ranked) <= SIZES_SHOWN + 1 else SIZES_SHOWN
    return sorted(ranked[:shown]), sorted(ranked[shown:])


def _method_knobs(workspace: Workspace) -> Iterator[Knob]:
    settings = workspace.settings
    declared = settings.chosen.parameters(**settings.given)
    values = {}
    for name in declared.active():
        values[name] = getattr(declared, name)
        if values[name] is None and workspace.result:
            values[name] = getattr(workspace.result.parameters, name)
    for name, value in values.items():
        control = declared.controls()[name]
        is_learnt = getattr(declared, name) is None
        if isinstance(control, Number) and control.per_size:
            yield from _size_knobs(workspace, name, control, values, is_learnt)
            continue

        def turn(new: Any, name: str = name, control: Control = control) -> Settings:
            kept = {} if isinstance(control, Choice) else settings.given  # another model
            return settings.giving({**kept, name: new})

        yield Knob(name, "method", control, value, turn, is_learnt)


def _size_knobs(
    workspace: Workspace, name: str, control: Number, values: Mapping[str, Any], is_learnt: bool
) -> Iterator[Knob]:
    """A knob for each size on show. A logarithmic parameter also gets one that scales them all.

    Turning one holds all the others where they are, so that nothing else moves under the hand.
    """
    assert workspace.network and workspace.clustering
    settings, counts, by_size = (
        workspace.settings,
        workspace.network.size_counts,
        values[name] or {},
    )
    sizes, others = shown_sizes(workspace)
    learnt = getattr(workspace.clustering.learnt.get(settings.method), name, None) or {}

    def knob(key: str, group: str, shown: Number, size: int, scales_all: bool) -> Knob:
        def turn(new: float) -> Settings:
            if not by_size:
                return settings
            factor = new / by_size[size] if scales_all else 1
            scaled = {each: float(f"{value * factor:.6g}") for each, value in by_size.items()}
            return settings.giving({**values, name: scaled | {size: new}})

        usual = learnt.get(size, 1.0)  # both grow with the size, γ steeply
        unit = (
            (usual if size > 2 else 1.0) if control.log else max(1.0, 1.25 * usual / control.high)
        )
        return Knob(
            key, group, replace(shown, per_size=False), by_size.get(size), turn, is_learnt, unit
        )

    if control.log and sizes:
        yield knob(name, "method", control, max(sizes, key=counts.__getitem__), scales_all=True)
    if len(sizes) > 1:  # a lone β would only rescale the objective
        for size in sizes + [settings.other_size or others[0] for _ in others[:1]]:
            label = control.label[-1] + str(size).translate(SUBSCRIPTS)
            about = f"{counted(counts[size], 'edge')} of size {size}"
            shown = replace(control, label=label, help=about, ends=None)
            yield knob(f"{name}-{size}", name, shown, size, scales_all=False)


def _layout_knobs(workspace: Workspace) -> Iterator[Knob]:
    assert workspace.network
    settings = workspace.settings
    forces = LayoutParameters(**settings.layout)
    forces = replace(forces, exponent=forces.exponent_for(workspace.network))
    for name, control in forces.controls().items():

        def turn(new: float, name: str = name) -> Settings:
            return replace(settings, layout={**settings.layout, name: new})

        yield Knob(f"layout-{name}", "layout", control, getattr(forces, name), turn)
