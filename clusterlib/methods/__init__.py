"""The clustering methods: one module each, and one line here."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from clusterlib.errors import InputError
from clusterlib.methods.baselines import BASELINES
from clusterlib.methods.blackhole import BLACKHOLE
from clusterlib.methods.dcsbm import DCSBM
from clusterlib.methods.hmll import HMLL
from clusterlib.methods.method import Method, Origin, Step
from clusterlib.methods.mmsb import MMSB
from clusterlib.methods.moving import gains, is_watchable, is_weighable, told
from clusterlib.methods.pics import PICS
from clusterlib.methods.trail import Aim
from clusterlib.network import Network, check_network
from clusterlib.parameters import SEED

METHODS = {method.name: method for method in (HMLL, DCSBM, PICS, BLACKHOLE, MMSB, *BASELINES)}

PROJECTED = "The method saw the clique projection: each hyperedge as the pairs within it."


def find_method(name: str) -> Method:
    if str(name).lower() not in METHODS:
        raise InputError(f"There is no method {name!r}. Choose from {', '.join(METHODS)}.")
    return METHODS[name.lower()]


def steps(
    network: Network, method: str = "hmll", seed: int = 0, **parameters: Any
) -> Iterator[Step]:
    """Run a method one step at a time. The last step is what `fit` returns.

    To cancel, stop iterating.
    """
    return (replace(step, trail=None) for step in _run(network, method, seed, parameters))


def moves(
    network: Network, method: str = "hmll", seed: int = 0, **parameters: Any
) -> Iterator[Step]:
    """The same run as `steps`, but on a small network with a step for each move that it made.

    >>> from clusterlib import load
    >>> run = moves(load("karate"), "dcsbm", gamma=1)
    >>> next(run).sentence
    'Start 1 of 8: each node starts alone.'
    >>> len(next(run).moved)
    1
    """
    check_network(network)
    if not is_watchable(network):
        return steps(network, method, seed, **parameters)
    return (each for step in _run(network, method, seed, parameters) for each in told(step))


def _run(network: Network, method: str, seed: int, parameters: dict[str, Any]) -> Iterator[Step]:
    check_network(network)
    chosen = find_method(method)
    values = chosen.parameters.of(chosen.title, parameters)
    given = {name: getattr(values, name) for name in parameters if parameters[name] is not None}
    origin = Origin(chosen.name, SEED.check("seed", seed), given)
    said = (PROJECTED,) * (chosen.on_pairs and network.is_hypergraph)
    run = chosen.steps(network, values, origin.seed)
    keeps_aim = is_weighable(network)  # an aim may hold a projection, which is large
    return (
        replace(
            step, notes=(*step.notes, *said), origin=origin, aim=step.aim if keeps_aim else None
        )
        for step in run
    )


def fit(network: Network, method: str = "hmll", seed: int = 0, **parameters: Any) -> Step:
    """Cluster a network. Parameters that are left out are learnt from it.

    >>> from clusterlib import load
    >>> fit(load("karate"), "dcsbm", gamma=1)
    <Step: 4 clusters, Modularity 0.420 (higher is better)>
    """
    return deque(steps(network, method, seed, **parameters), maxlen=1).pop()


def aim_of(step: Step) -> Aim:
    """The objective that is being optimised at a step."""
    if not (isinstance(step, Step) and step.origin):
        raise InputError(f"Expected a step from clusterlib.fit, not a {type(step).__name__}.")
    if not is_weighable(step.network):
        raise InputError("This network is too large to weigh a node's moves at once.")
    method = find_method(step.origin.method)
    if not (aim := step.aim or method.aim(step)):
        raise InputError(f"{method.title} does not weigh the moves of single nodes.")
    return aim


def move_gains(step: Step, node_id: Any) -> pd.DataFrame:
    """The moves that are open to a node at a step, best first.

    A row has the `cluster` that it would join and that one's best-connected `member`, both missing
    for standing alone; the `gain`, which is positive if the move pays; and the name of the
    `objective` that is being optimised at that step.

    >>> from clusterlib import load
    >>> bool((move_gains(fit(load("karate"), "dcsbm", gamma=1), "3").gain < 0).all())
    True
    """
    aim = aim_of(step)
    return gains(step, aim, int(step.network.rows_of([node_id])[0]))
