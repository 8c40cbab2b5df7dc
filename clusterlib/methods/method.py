"""What a method is: parameters, and a generator of steps."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Floats, Ints, Singles
from clusterlib.engine.partition import by_size
from clusterlib.forces.moment import LayoutStep
from clusterlib.methods.card import Card
from clusterlib.methods.tally import GAMMA_LIMITS
from clusterlib.methods.trail import Aim, Trail
from clusterlib.network import Network, counted
from clusterlib.parameters import Number, Parameters

GAMMA = Number(
    "Resolution γ",
    "Higher γ gives more, smaller clusters. Gephi's resolution runs the other way.",
    0.03,
    100,
    limits=GAMMA_LIMITS,
    log=True,
    ends=("fewer, larger", "more, smaller"),
)


def rounded(value: float) -> float:
    """A learnt value is used as it is shown, to three digits."""
    return float(f"{value:.3g}")


class Objective(float):
    """A number that knows its name, its unit and which way is better."""

    name: str
    higher_is_better: bool
    unit: str

    def __new__(
        cls, value: float, name: str = "", higher_is_better: bool = True, unit: str = ""
    ) -> Self:
        objective = super().__new__(cls, value)
        objective.name, objective.higher_is_better, objective.unit = name, higher_is_better, unit
        return objective

    @property
    def value(self) -> float:
        return float(self)

    @property
    def figure(self) -> str:
        digits = 0 if abs(self) >= 1e4 else 1 if abs(self) >= 100 else 3
        return f"{self.value:z,.{digits}f} {self.unit}".strip()

    @property
    def direction(self) -> str:
        return f"{'higher' if self.higher_is_better else 'lower'} is better"

    def describe(self) -> str:
        return f"{self.name} {self.figure} ({self.direction})"


class Origin(NamedTuple):
    """The arguments of `fit` that give a result again."""

    method: str
    seed: int
    given: Mapping[str, Any]


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One moment of a method's run. The last step is its result.

    Attributes:
        assignment: Each node's cluster, in any numbering. `labels` is the tidy form.
        sentence: What just happened.
        parameters: Those in force, with the learnt values filled in.
        notes: What a reader of the result should know.
        draft: Whether this is work in progress that should not be taken for an answer.
        finest: The finest clusters that the search passed through, for a preview to start from.
        sureness: For each node, the share of a chain's samples that had it in its usual cluster.
        is_sample: Whether this is one state of a chain, meant to be seen in passing.
        motion: The state of the layout, from a method that moves the nodes.
        is_saved: Whether it was read from a workspace file, and so lacks its method's extras.
        moved: The rows of the nodes that have just moved, where the method can tell.
        aim: What the search was optimising, if that is not what `parameters` say.
        trail: The single moves that led here, on their way from a method to `moves`.
    """

    network: Network
    assignment: Ints
    objective: Objective
    sentence: str
    parameters: Any
    notes: tuple[str, ...] = ()
    draft: bool = False
    finest: Ints | None = None
    motion: LayoutStep | None = None
    sureness: Floats | None = None
    is_sample: bool = False
    origin: Origin | None = None
    is_saved: bool = False
    moved: Ints | None = None
    aim: Aim | None = None
    trail: Trail | None = None

    def __repr__(self) -> str:
        return f"<Step: {counted(self.n_clusters, 'cluster')}, {self.objective.describe()}>"

    @cached_property
    def clusters(self) -> Ints:
        """Each node's cluster as an array. 0 is the largest."""
        return by_size(self.assignment)

    @property
    def labels(self) -> pd.Series:
        """Each node's cluster, indexed by node id. 0 is the largest."""
        return pd.Series(self.clusters.astype(np.int64), self.network.nodes.index, name="cluster")

    @property
    def confidence(self) -> pd.Series | None:
        """`sureness`, indexed by node id, if the method sampled."""
        index = self.network.nodes.index
        return None if self.sureness is None else pd.Series(self.sureness, index, name="confidence")

    @property
    def positions(self) -> Singles | None:
        """Each node's coordinates, in the order of `labels`, if the method moves the nodes."""
        return self.motion.positions if self.motion else None

    @property
    def n_clusters(self) -> int:
        return int(self.clusters.max()) + 1


@dataclass(frozen=True)
class Offer:
    """A method and parameters that are one click away, and the reason to click."""

    reason: str
    label: str
    method: str
    parameters: Mapping[str, Any]


def by_modularity(reason: str, gamma: float = 1.0) -> Callable[[Step], Offer]:
    """The way to split one cluster, for a method that has none of its own."""
    offer = Offer(reason, "Split by modularity", "dcsbm", {"model": "assortative", "gamma": gamma})
    return lambda result: offer


@dataclass(frozen=True)
class Method:
    """An entry in the registry.

    Attributes:
        steps: Takes the network, the parameters and a seed. It yields at least once, and often
            enough that ceasing to iterate cancels it promptly.
        split: Explains a result of one cluster, and offers a way to split it.
        presets: Baselines and special cases, for a network.
        unused: The parameters that can have no effect on a network.
        opening: The parameters that the page starts with.
        on_pairs: Whether a hypergraph reaches it as its clique projection.
        moves_nodes: Whether its steps carry the positions to show.
        baseline_of: The method under which the page lists it, if it is only for comparison.
        card: What it assumes, its formulas, and when it fails.
        revise: A quick way from a result to one for other parameters, or None if there is none.
            Unless it is a draft, it is exactly what `steps` would end on.
        aim: The objective at a step's parameters, if the method moves nodes between clusters.
    """

    name: str
    title: str
    summary: str
    parameters: type[Parameters]
    steps: Callable[[Network, Any, int], Iterator[Step]]
    split: Callable[[Step], Offer]
    presets: Callable[[Network], tuple[Offer, ...]] = lambda network: ()
    unused: Callable[[Network], tuple[str, ...]] = lambda network: ()
    opening: Mapping[str, Any] = field(default_factory=dict)
    on_pairs: bool = True
    moves_nodes: bool = False
    baseline_of: str | None = None
    card: Card = field(default_factory=Card)
    reference: str = ""
    revise: Callable[[Step, Any], Step | None] = lambda result, parameters: None
    aim: Callable[[Step], Aim | None] = lambda step: None
