"""What a method tells a reader about itself."""

from collections.abc import Mapping
from typing import NamedTuple


class Formula(NamedTuple):
    """An objective. The mathematics is TeX, as far as matplotlib's mathtext reads it.

    Attributes:
        spoken: The formula in words, for those who cannot see it.
        symbols: What each symbol stands for.
    """

    title: str
    tex: str
    spoken: str
    symbols: Mapping[str, str]


class Card(NamedTuple):
    """The controls and the reference are not here, since the method declares them anyway."""

    assumes: str = ""
    formulas: tuple[Formula, ...] = ()
    fails: tuple[str, ...] = ()
