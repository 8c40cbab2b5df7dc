"""A workspace's parameters as a flat list of controls."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from clusterlib.filters import Filters
from clusterlib.forces.layout import LayoutParameters
from clusterlib.network import Network
from clusterlib.parameters import SEED, Choice, Number, Parameters, Switch
from clusterlib.study.settings import Settings
from clusterlib.workspace.knob import Knob
from clusterlib.workspace.size_knobs import size_knobs
from clusterlib.workspace.workspace import Workspace

TOGETHER = Switch("Pull clusters together", "Beware: it makes any clustering look right.")


def knobs(workspace: Workspace) -> dict[str, Knob]:
    network, whole, settings = workspace.network, workspace.whole, workspace.settings
    if not (network and whole):
        return {}
    found = [*_generator_knobs(workspace), *_method_knobs(workspace)]
    if not settings.chosen.moves_nodes:
        forces = LayoutParameters(**settings.layout)
        moment = workspace.stage and workspace.stage.player.moment
        exponent = forces.exponent_for(network, bool(moment and moment.has_shape))
        found += _plain_knobs(settings, "layout", replace(forces, exponent=exponent))
        found.append(
            Knob(
                "together",
                "layout",
                TOGETHER,
                settings.pulls_together,
                lambda is_on: replace(settings, pulls_together=is_on),
            )
        )
    idle = {"pics": ["open_clusters"], "blackhole": []}.get(
        settings.method, ["flags", "open_clusters"]
    )
    looks = _plain_knobs(settings, "appearance", settings.look)
    found += [knob for knob in looks if knob.key.removeprefix("appearance-") not in idle]
    found.append(
        Knob("seed", "seed", SEED, settings.seed, lambda seed: replace(settings, seed=seed))
    )
    filters = Filters(**{"max_size": max(whole.size_counts, default=2), **settings.filters})
    found += [
        knob
        for knob in _plain_knobs(settings, "filters", filters)
        if knob.key.removeprefix("filters-") not in _idle_filters(whole, filters)
    ]
    return {knob.key: knob for knob in found}


def _idle_filters(whole: Network, filters: Filters) -> list[str]:
    idle = ["min_size", "max_size"] * (len(whole.size_counts) < 2)
    return idle + ["attribute"] * whole.nodes.columns.empty + ["values"] * (not filters.attribute)


def learning(settings: Settings, keep_by_hand: bool = False) -> Settings:
    """Let go of every number that can be learnt, or of all but those moved by hand."""
    declared = settings.chosen.parameters()
    kept = {
        name: value
        for name, value in settings.given.items()
        if not isinstance(declared.controls()[name], Number) or getattr(declared, name) is not None
    }
    if not keep_by_hand:
        return replace(settings, by_hand=frozenset()).giving(kept)
    for name, by_size in settings.given.items():
        if isinstance(by_size, dict):
            moved = {size: by_size[size] for size in by_size if (name, size) in settings.by_hand}
            kept |= {name: moved} if moved else {}
        else:
            kept[name] = by_size
    return settings.giving(kept)


def _generator_knobs(workspace: Workspace) -> Iterator[Knob]:
    """They show the values of a network that is still being drawn."""
    settings, opening = workspace.settings, workspace.opening
    if not (draw := settings.draw):
        return
    if workspace.is_opening and opening and opening.draw and opening.draw.name == draw.name:
        draw = opening.draw
    for name, control in (generator := draw.generator).controls().items():

        def turn(new: Any, name: str = name) -> Settings:
            return replace(settings, draw=draw.setting(name, new))

        yield Knob(f"generator-{name}", "generator", control, getattr(generator, name), turn)


def _method_knobs(workspace: Workspace) -> Iterator[Knob]:
    assert workspace.network
    settings, result = workspace.settings, workspace.result
    declared = settings.chosen.parameters(**settings.given)
    controls = declared.controls()
    for name in declared.active(workspace.network.is_hypergraph):
        control, given = controls[name], getattr(declared, name)
        if name in settings.chosen.unused(workspace.network):
            continue
        if isinstance(control, Number) and control.per_size:
            yield from size_knobs(workspace, name, control)
            continue

        is_learnt = given is None and not getattr(control, "unset", None)
        value = getattr(result.parameters, name) if is_learnt and result else given
        yield Knob(name, "method", control, value, partial(_turn, settings, name), is_learnt)


def _turn(settings: Settings, name: str, value: Any) -> Settings:
    """A choice of another model drops the values that this one has no use for."""
    declared, given = settings.chosen.parameters, {**settings.given, name: value}
    if isinstance(declared.controls()[name], Choice):
        choices = {key: given[key] for key in given if isinstance(declared.controls()[key], Choice)}
        given = {key: given[key] for key in declared(**choices).active(True) if key in given}
    return settings.giving({key: each for key, each in given.items() if each is not None})


def _plain_knobs(settings: Settings, field: str, values: Parameters) -> Iterator[Knob]:
    """For a mapping among the settings, in which nothing is learnt."""
    for name, control in values.controls().items():

        def turn(new: Any, name: str = name) -> Settings:
            changed: Any = {
                key: each
                for key, each in {**getattr(settings, field), name: new}.items()
                if each is not None
            }
            if name == "attribute":
                changed.pop("values", None)
            return (
                settings.filtering(changed)
                if field == "filters"
                else replace(settings, **{field: changed})
            )

        yield Knob(f"{field}-{name}", field, control, getattr(values, name), turn)
