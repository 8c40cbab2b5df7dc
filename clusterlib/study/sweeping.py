"""Which settings the page's sweep tries."""

from typing import Any, NamedTuple

import numpy as np

from clusterlib.errors import InputError
from clusterlib.methods.hmll import HMLLParameters
from clusterlib.methods.method import Step, rounded
from clusterlib.methods.tally import GAMMA_LIMITS
from clusterlib.study.settings import Settings

SWEPT = ("gamma", "groups", "radius")
GAMMAS = tuple(rounded(2 ** (step / 2)) for step in range(-6, 11))
GROUPS = (2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32)
TILTS = {
    -4: "β ∝ 1 / size⁴",
    -2: "β ∝ 1 / size²",
    -1: "β ∝ 1 / size",
    0: "equal β",
    1: "β ∝ size",
    2: "β ∝ size²",
    4: "β ∝ size⁴",
}


class Plan(NamedTuple):
    """`parameters` are for `sweep`. Its settings run along `across` within each of the `rows`."""

    name: str
    across: tuple[float, ...]
    parameters: dict[str, Any]
    rows: tuple[str, ...] = ("",)

    def setting(self, index: int) -> dict[str, Any]:
        """The keywords for `fit`."""
        row, column = divmod(index, len(self.across))
        lists = [name for name, values in self.parameters.items() if isinstance(values, list)]
        places = dict(zip(lists[::-1], (column, row), strict=False))
        return {
            name: values[places[name]] if name in places else values
            for name, values in self.parameters.items()
        }


def held(settings: Settings) -> dict[str, Any]:
    """The values that a sweep leaves as they are. It fits, and does not sample."""
    given = {name: value for name, value in settings.given.items() if name not in (*SWEPT, "beta")}
    return given | (
        {"model": "assortative"} if "gamma" in settings.given and settings.method == "dcsbm" else {}
    )


def plan(result: Step, settings: Settings) -> Plan:
    network, used, kept = result.network, result.parameters, held(settings)
    active = settings.chosen.parameters(**settings.given).active(network.is_hypergraph)
    name = next((name for name in SWEPT if name in active), None)
    if name is None:
        raise InputError(f"{settings.chosen.title} has nothing to sweep here. Try HMLL or DCSBM.")
    if isinstance(used, HMLLParameters) and len(network.size_counts) > 1:
        return _map(result, kept)
    across: tuple[float, ...] = GAMMAS
    if name == "groups":
        across = tuple(groups for groups in (1, *GROUPS) if groups <= network.n_nodes)
    elif name == "radius":
        across = tuple(rounded((used.radius or 1e-3) * 2.0**step) for step in range(-3, 8))
    return Plan("γ" if name == "gamma" else name, across, kept | {name: list(across)})


def _map(result: Step, kept: dict[str, Any]) -> Plan:
    """γ scales as its main slider does. Only the ratios among the β matter, so they are tilted."""
    counts, used = result.network.size_counts, result.parameters
    commonest, sizes = max(counts, key=counts.__getitem__), np.array(list(counts), float)
    across = tuple(rounded(used.gamma[commonest] * 2.0**step) for step in range(-4, 5))
    gammas = [
        {
            size: rounded(np.clip(value * each / used.gamma[commonest], *GAMMA_LIMITS))
            for size, value in used.gamma.items()
        }
        for each in across
    ]
    tilted = (sizes**tilt / (sizes**tilt).max() for tilt in TILTS)
    betas = [
        dict(used.beta),
        *(dict(zip(counts, map(rounded, each), strict=True)) for each in tilted),
    ]
    rows = (
        "β at the start",
        *TILTS.values(),
    )
    return Plan("γ", across, kept | {"beta": betas, "gamma": gammas}, rows)
