"""The force layout, after Noack's energy models.

Edges pull with the energy w d^a / a, and all pairs push with -m_i m_j ln d, where a node's mass is
its degree. A lower exponent a draws clusters tighter.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from clusterlib.forces.field import Forces, Influences
from clusterlib.forces.moment import LayoutStep, steered
from clusterlib.forces.packing import Packing
from clusterlib.network import Network
from clusterlib.parameters import SEED, Number, Parameters, parameter

# The heat at first, by iteration. At full heat the untangling is over in ten, too quick to follow.
EASING_IN = (30, 60), (0.4, 1.0)
ANNEALING = (0, 1), (170, 110)  # by the target: iterations over which the exponent falls from 2
SETTLED_BY = 170  # the iteration that positions from elsewhere count as
PATIENCE = 40  # iterations left for it to stop by itself, before it is damped
COOLING = 0.97
STILL = 2e-3  # a mean move below this, in units of the layout's radius, counts as rest
STILL_FOR = 5
SPREAD_OUT, GENTLE = 3.0, 0.4  # the exponent and the heat that keep a shape

EXPONENT = Number(
    "Attraction exponent",
    "How an edge's pull grows with its length. Lower draws clusters tighter.",
    0.01,
    3,
    ends=("collapse", "spread out"),
)
GRAVITY = Number(
    "Gravity", "The pull towards the centre, which keeps loose parts near.", 0.05, 5, log=True
)
PRESETS = {
    "ForceAtlas2": {"exponent": 2.0, "gravity": 1.0},
    "LinLog": {"exponent": 1.0, "gravity": 1.0},
    "BlackHole": {"exponent": 0.01, "gravity": 0.3},
}
ITERATIONS = Number("Iterations", "How many to run.", 0, 1e6, whole=True)


@dataclass(frozen=True)
class LayoutParameters(Parameters):
    exponent: float | None = parameter(EXPONENT)
    gravity: float = parameter(GRAVITY, 1.0)

    def exponent_for(self, network: Network, has_shape: bool) -> float:
        """Unless it is set: lower the larger the network, and higher if it is sparse.

        A long network or a tree has no clusters to draw tight, and is spread out.
        """
        suited = np.interp(np.log10(network.n_nodes), [3, 5], [1.4, 1.2])
        suited += np.interp(len(network.edges.members) / network.n_nodes, [4, 10], [0.3, 0])
        return self.exponent or (SPREAD_OUT if has_shape else round(float(suited), 2))


def layout_steps(
    network: Network,
    parameters: LayoutParameters,
    seed: int = 0,
    influences: Influences | None = None,
    *,
    dimensions: int = 2,
    after: LayoutStep | None = None,
    iterations: int | None = None,
) -> Iterator[LayoutStep]:
    """Yield the start, and then each iteration until the layout settles.

    Args:
        after: A step to go on from, in place of the start.
        iterations: Run just this many, annealing over nine tenths of them.
    """
    forces = Forces(network, influences or Influences(), dimensions, np.random.default_rng(seed))
    positions, has_shape = (after.flat, after.has_shape) if after else forces.start()
    packing = after.packing if after else Packing.of(network.components)
    target = parameters.exponent_for(network, has_shape)
    annealing = (
        round(np.interp(target, *ANNEALING)) if iterations is None else int(0.9 * iterations)
    )
    first, still_for, moved, plane = after.iteration if after else 0, 0, 0.0, None
    for iteration in count(first):
        exponent = float(np.interp(iteration, [-1, annealing], [max(2, target), target]))
        heat = COOLING ** max(0, iteration - max(annealing, first) - PATIENCE)
        if iterations is None:
            heat *= float(np.interp(iteration, *EASING_IN))
        heat = min(heat, GENTLE) if has_shape else heat
        fine, settled = iteration >= annealing, still_for >= STILL_FOR
        following, distance, energy = forces.move(
            positions, exponent, parameters.gravity, heat, fine
        )
        if settled:
            sentence = _why_settled(iteration, damped=iteration > max(annealing, first) + PATIENCE)
        elif fine or exponent == target:
            sentence = (
                f"Settling: nodes move {moved or distance:.1%} of the layout's radius a step."
            )
        else:
            sentence = (
                f"Untangling: the attraction exponent is {exponent:.2f}, falling to {target:.2f}."
            )
        plane = steered(plane, positions)
        if not after or iteration > first:
            yield LayoutStep(
                iteration, positions, energy, sentence, settled, has_shape, packing, plane
            )
        if settled if iterations is None else iteration == iterations:
            return
        positions, moved = following, distance
        still_for = still_for + 1 if fine and distance < STILL else 0


def _why_settled(iteration: int, damped: bool) -> str:
    cause = "after damping, nodes" if damped else "nodes"
    return f"Settled at iteration {iteration}: {cause} move under {STILL:.1%} of the radius a step."


def layout(
    network: Network,
    iterations: int | None = None,
    seed: int = 0,
    together: pd.Series | None = None,
    **parameters: Any,
) -> pd.DataFrame:
    """Lay a network out, and return x and y indexed by node id.

    It runs until it settles, or for just `iterations`. The parameters are `exponent` and `gravity`.
    Given labels as `together`, it pulls each of those clusters together.
    """
    network.check_weights()
    chosen = LayoutParameters.of("The layout", parameters)
    if iterations is not None:
        iterations = ITERATIONS.check("iterations", iterations)
    influences = Influences(clusters=None if together is None else network.codes_of(together))
    run = layout_steps(network, chosen, SEED.check("seed", seed), influences, iterations=iterations)
    return pd.DataFrame(deque(run, 1).pop().drawn.astype(float), network.nodes.index, ["x", "y"])
