"""The force layout, after Noack's energy models.

Edges pull with the energy w d^a / a, and all pairs push with -m_i m_j ln d, where a node's mass is
its degree. A lower exponent a draws clusters tighter.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Singles
from clusterlib.forces.field import Forces
from clusterlib.network import Network
from clusterlib.parameters import SEED, Number, Parameters, parameter

# The heat at first, by iteration. At full heat the untangling is over in ten, too quick to follow.
EASING_IN = (30, 60), (0.4, 1.0)
ANNEALING = 110  # iterations over which the exponent falls from 2 to its target
PATIENCE = 40  # iterations left for it to stop by itself, before it is damped
COOLING = 0.97
STILL = 2e-3  # a mean move below this, in units of the layout's radius, counts as rest
STILL_FOR = 5

EXPONENT = Number(
    "Attraction exponent",
    "How an edge's pull grows with its length. Lower draws clusters tighter.",
    0.01,
    2,
    ends=("collapse", "spread out"),
)
GRAVITY = Number(
    "Gravity", "The pull towards the centre, which keeps loose parts near.", 0.05, 5, log=True
)
ITERATIONS = Number("Iterations", "How many to run.", 0, 1e6, whole=True)


@dataclass(frozen=True)
class LayoutParameters(Parameters):
    exponent: float | None = parameter(EXPONENT)
    gravity: float = parameter(GRAVITY, 1.0)

    def exponent_for(self, network: Network) -> float:
        """Unless it is set: 1.4 up to a thousand nodes, falling to 1.2 at a hundred thousand."""
        suited = np.interp(np.log10(network.n_nodes), [3, 5], [1.4, 1.2])
        return self.exponent or round(float(suited), 2)


@dataclass(frozen=True)
class LayoutStep:
    """`positions` are centred, with a mass-weighted RMS radius of 1."""

    iteration: int
    positions: Singles
    energy: float
    sentence: str
    settled: bool


def layout_steps(
    network: Network,
    parameters: LayoutParameters,
    seed: int = 0,
    *,
    dimensions: int = 2,
    pull: Mapping[int, float] | None = None,
    after: LayoutStep | None = None,
    iterations: int | None = None,
) -> Iterator[LayoutStep]:
    """Yield a random start, and then each iteration until the layout settles.

    Args:
        pull: The relative pull of each edge size, such as HMLL's β.
        after: A step to go on from, in place of the random start.
        iterations: Run just this many, annealing over nine tenths of them.
    """
    forces = Forces(network, pull or {}, dimensions, np.random.default_rng(seed))
    target = parameters.exponent_for(network)
    annealing = ANNEALING if iterations is None else int(0.9 * iterations)
    first = after.iteration if after else 0
    positions = np.ascontiguousarray(after.positions[:, :dimensions]) if after else forces.scatter()
    still_for, moved = 0, 0.0
    for iteration in count(first):
        exponent = float(np.interp(iteration, [-1, annealing], [2, target]))
        heat = COOLING ** max(0, iteration - max(annealing, first) - PATIENCE)
        if iterations is None:
            heat *= float(np.interp(iteration, *EASING_IN))
        fine, settled = iteration >= annealing, still_for >= STILL_FOR
        following, distance, energy = forces.move(
            positions, exponent, parameters.gravity, heat, fine
        )
        if settled:
            sentence = _why_settled(iteration, damped=heat < 1)
        elif fine:
            sentence = (
                f"Settling: nodes move {moved or distance:.1%} of the layout's radius a step."
            )
        else:
            sentence = (
                f"Untangling: the attraction exponent is {exponent:.2f}, falling to {target:.2f}."
            )
        if not after or iteration > first:
            yield LayoutStep(iteration, positions, energy, sentence, settled)
        if settled if iterations is None else iteration == iterations:
            return
        positions, moved = following, distance
        still_for = still_for + 1 if fine and distance < STILL else 0


def _why_settled(iteration: int, damped: bool) -> str:
    cause = "after damping, nodes" if damped else "nodes"
    return f"Settled at iteration {iteration}: {cause} move under {STILL:.1%} of the radius a step."


def layout(
    network: Network, iterations: int | None = None, seed: int = 0, **parameters: Any
) -> pd.DataFrame:
    """Lay a network out, and return x and y indexed by node id.

    It runs until it settles, or for just `iterations`. The parameters are `exponent` and `gravity`.
    """
    network.check_weights()
    chosen = LayoutParameters.of("The layout", parameters)
    if iterations is not None:
        iterations = ITERATIONS.check("iterations", iterations)
    for step in layout_steps(network, chosen, SEED.check("seed", seed), iterations=iterations):
        positions = step.positions
    return pd.DataFrame(positions.astype(float), network.nodes.index, ["x", "y"])
