"""Checks on the generators' arguments."""

from typing import Any

import numpy as np

from clusterlib.parameters import SEED, Number

MAX_MEMBERS = 200_000_000


def checked(name: str, value: float, low: float, high: float, whole: bool = False) -> Any:
    return Number(name, "", low, high, whole=whole).check(name, value)


def seeded(seed: int) -> np.random.Generator:
    return np.random.default_rng(SEED.check("seed", seed))
