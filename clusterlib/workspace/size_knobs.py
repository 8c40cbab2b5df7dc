"""Controls for a parameter that has a value for each edge size."""

from collections.abc import Iterator
from dataclasses import replace

from clusterlib.network import counted
from clusterlib.parameters import Number, by_size
from clusterlib.study.settings import Settings
from clusterlib.workspace.knob import Knob
from clusterlib.workspace.workspace import Workspace

SIZES_SHOWN = 3
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def shown_sizes(workspace: Workspace) -> tuple[list[int], list[int]]:
    """The edge sizes that always have a slider, and the others, of which one at a time has."""
    assert workspace.network
    counts, weights = workspace.network.size_counts, workspace.network.size_weights
    ranked = sorted((size for size in counts if weights[size]), key=lambda size: -counts[size])
    shown = len(ranked) if len(ranked) <= SIZES_SHOWN + 2 else SIZES_SHOWN
    return sorted(ranked[:shown]), sorted(ranked[shown:])


def size_knobs(workspace: Workspace, name: str, control: Number) -> Iterator[Knob]:
    """A knob for each size on show. A logarithmic parameter also gets one that scales them all."""
    assert workspace.network
    counts, (sizes, others) = workspace.network.size_counts, shown_sizes(workspace)
    if control.log and sizes:
        commonest = max(sizes, key=counts.__getitem__)
        yield _knob(workspace, name, control, commonest, scales_all=True)
    chosen = workspace.settings.other_size or 0
    if len(sizes) > 1:  # a lone β would only rescale the objective
        for size in sizes + [chosen if chosen in others else first for first in others[:1]]:
            label = control.label[-1] + str(size).translate(SUBSCRIPTS)
            about = f"{counted(counts[size], 'edge')} of size {size}"
            own = replace(control, label=label, help=about, ends=None)
            yield _knob(workspace, name, own, size, scales_all=False)


def _in_force(workspace: Workspace, name: str) -> dict[int, float]:
    learnt = getattr(workspace.result and workspace.result.parameters, name, None)
    return (learnt or {}) | _given(workspace, name)


def _given(workspace: Workspace, name: str) -> dict[int, float]:
    assert workspace.network
    return by_size(workspace.settings.given.get(name), workspace.network.size_counts)


def _knob(workspace: Workspace, name: str, control: Number, size: int, scales_all: bool) -> Knob:
    assert workspace.stage
    sizes = workspace.stage.network.size_counts
    settings, values = workspace.settings, _in_force(workspace, name)

    def turn(new: float) -> Settings:
        """Hold every other value where it is, so that nothing else moves under the hand."""
        held = {each: _in_force(workspace, each) for each in ("gamma", "beta")}
        if scales_all and size in values:
            held[name] = {k: float(f"{v * new / values[size]:.6g}") for k, v in values.items()}
        elif scales_all:
            held[name] = dict.fromkeys(sizes, new)
        held[name][size] = new
        moved = {(name, each) for each in (held[name] if scales_all else [size])}
        return replace(settings, by_hand=settings.by_hand | moved).giving(
            {**settings.given, **held}
        )

    # Both grow with the size, γ steeply, so the range is set by what the data suggests.
    usual = (getattr(workspace.stage and workspace.stage.clustering.learnt, name, None) or {}).get(
        size, 1.0
    )
    unit = (usual if size > 2 else 1.0) if control.log else max(1.0, 1.25 * usual / control.high)
    key, group = (name, "method") if scales_all else (f"{name}-{size}", name)
    is_learnt = size not in _given(workspace, name)
    return Knob(
        key, group, replace(control, per_size=False), values.get(size), turn, is_learnt, unit
    )
