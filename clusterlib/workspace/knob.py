"""One control: its value, its slider's scale, and what turning it does."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from clusterlib.methods.method import rounded
from clusterlib.parameters import Control, Number
from clusterlib.study.settings import Settings


@dataclass(frozen=True)
class Knob:
    """One control. `turn` gives the settings for a new value.

    Attributes:
        group: Where it goes: "method", "layout", "seed", "filters", "appearance", "generator",
            or the name of a per-size parameter.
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

    def value_at(self, position: float) -> float | None:
        assert isinstance(self.control, Number)
        if self.control.unset and position >= self.position_of(self.control.high):
            return None
        within = 10 ** min(position, 9) if self.control.log else position
        value = rounded(self.unit * min(max(within, self.control.low), self.control.high))
        return round(value) if self.control.whole else value
