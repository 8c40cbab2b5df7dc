"""The clustering methods: one module each, and one line here."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from clusterlib.errors import InputError
from clusterlib.methods.baselines import BASELINES
from clusterlib.methods.blackhole import BLACKHOLE
from clusterlib.methods.dcsbm import DCSBM
from clusterlib.methods.hmll import HMLL
from clusterlib.methods.method import Method, Origin, Step
from clusterlib.methods.mmsb import MMSB
from clusterlib.methods.pics import PICS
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
    check_network(network)
    chosen = find_method(method)
    values = chosen.parameters.of(chosen.title, parameters)
    given = {name: getattr(values, name) for name in parameters if parameters[name] is not None}
    origin = Origin(chosen.name, SEED.check("seed", seed), given)
    said = (PROJECTED,) * (chosen.on_pairs and network.is_hypergraph)
    run = chosen.steps(network, values, origin.seed)
    return (replace(step, notes=(*step.notes, *said), origin=origin) for step in run)


def fit(network: Network, method: str = "hmll", seed: int = 0, **parameters: Any) -> Step:
    """Cluster a network. Parameters that are left out are learnt from it.

    >>> from clusterlib import load
    >>> fit(load("karate"), "dcsbm", gamma=1)
    <Step: 4 clusters, Modularity 0.420 (higher is better)>
    """
    return deque(steps(network, method, seed, **parameters), maxlen=1).pop()
