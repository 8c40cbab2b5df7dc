"""The generators as sliders, with ranges in which a network is made and clustered at once."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from clusterlib.engine.kernel import Floats
from clusterlib.errors import InputError
from clusterlib.generators.attributed import attributed_graph
from clusterlib.generators.blockmodels import STRUCTURE, blockmodel, mixed_blockmodel
from clusterlib.generators.hypergraph import hypergraph_blockmodel
from clusterlib.generators.lfr import lfr
from clusterlib.generators.simple import core_with_whiskers, random_graph, ring_of_cliques
from clusterlib.network import Network
from clusterlib.parameters import SEED, Number, Parameters, parameter
from clusterlib.recipe import Recipe

NODES = Number("Nodes", "How many nodes there are.", 100, 3000, (50, 20_000), log=True, whole=True)
DEGREE = Number("Mean degree", "How many edges a node has.", 2, 30, (1, 40), whole=True)
GROUPS = Number("Groups", "How many groups are planted.", 2, 12, (1, 100), whole=True)
MIXING = Number("Mixing", "The share of the edges that ignore the groups.", 0, 1)
SPREAD = Number("Degree spread", "How unequal the degrees are.", 0, 2)
DRAW = replace(SEED, label="Draw", help="Another number draws another such network.")


@dataclass(frozen=True)
class Generator(Parameters):
    """`axes` are its leading sliders, which decide whether the planted groups can be found."""

    title: ClassVar[str]
    about: ClassVar[str]
    axes: ClassVar[tuple[str, ...]] = ("mixing",)

    def call(self) -> partial[Network]:
        """The library's generator, with all of its arguments as keywords."""
        raise NotImplementedError

    def thresholds(self) -> dict[str, Floats]:
        """Published lines over two axes, by name. Each is a row of values for either axis."""
        return {}


@dataclass(frozen=True)
class Planted(Generator):
    title = "Planted partition"
    about = "Groups that link inside, across, or as cores with peripheries."

    mixing: float = parameter(MIXING, 0.2)
    nodes: int = parameter(NODES, 400)
    groups: int = parameter(GROUPS, 4)
    degree: int = parameter(DEGREE, 12)
    spread: float = parameter(SPREAD, 0.0)
    structure: str = parameter(STRUCTURE, "assortative")
    seed: int = parameter(DRAW, 0)

    def call(self) -> partial[Network]:
        return partial(
            blockmodel,
            nodes=self.nodes,
            edges=self.nodes * self.degree // 2,
            groups=self.groups,
            structure=self.structure,
            mixing=self.mixing,
            degree_spread=self.spread,
            seed=self.seed,
        )


@dataclass(frozen=True)
class LFR(Generator):
    title = "LFR benchmark"
    about = "Communities of unequal sizes, and nodes of unequal degrees."

    mixing: float = parameter(
        Number("Mixing μ", "The share of each node's edges that leave its community.", 0, 1), 0.3
    )
    nodes: int = parameter(replace(NODES, low=300, limits=(300, 20_000)), 1000)
    degree: int = parameter(replace(DEGREE, low=8, limits=(4, 30)), 20)
    seed: int = parameter(DRAW, 0)

    def call(self) -> partial[Network]:
        return partial(
            lfr,
            nodes=self.nodes,
            mixing=self.mixing,
            mean_degree=self.degree,
            sizes=(50, max(100, self.nodes // 7)),
            seed=self.seed,
        )


@dataclass(frozen=True)
class Ring(Generator):
    title = "Ring of cliques"
    about = "Cliques, each joined to the next by one edge."
    axes = ("cliques",)

    cliques: int = parameter(Number("Cliques", "How many.", 3, 80, (3, 1000), whole=True), 30)
    size: int = parameter(Number("Clique size", "Nodes in each.", 3, 12, (2, 30), whole=True), 5)

    def call(self) -> partial[Network]:
        return partial(ring_of_cliques, cliques=self.cliques, size=self.size)


@dataclass(frozen=True)
class Hypergraph(Generator):
    title = "Hypergraph blockmodel"
    about = "Pairs and triples, each size with its own loyalty to the groups."
    axes = ("pairs", "triples")

    pairs: float = parameter(Number("Pairs inside, p₂", "The share inside a group.", 0, 1), 0.7)
    triples: float = parameter(Number("Triples inside, p₃", "The share inside a group.", 0, 1), 0.9)
    nodes: int = parameter(NODES, 500)
    groups: int = parameter(replace(GROUPS, limits=(2, 16)), 2)
    degree: int = parameter(replace(DEGREE, help="In pairs, and in triples.", high=15), 5)
    seed: int = parameter(DRAW, 0)

    def call(self) -> partial[Network]:
        members = self.nodes * self.degree
        return partial(
            hypergraph_blockmodel,
            nodes=self.nodes,
            groups=self.groups,
            edges={2: (members // 2, self.pairs), 3: (members // 3, self.triples)},
            others_cross=True,
            seed=self.seed,
        )

    def thresholds(self) -> dict[str, Floats]:
        """Those in the detectability figure of Chodrow, Veldt and Benson (2021), for two groups."""
        if self.groups != 2:
            return {}
        degree, pairs = self.degree, np.linspace(0, 1, 201)
        triples = 1 / 3 + ((6 * degree) ** 0.5 - (2 * pairs - 1) * degree) / (3 * degree)
        by_pairs, by_triples = 1 / 2 + (2 * degree) ** -0.5, 1 / 3 + degree**-0.5 / 2
        return {
            "graph threshold": np.array([pairs, triples])[:, triples <= 1],
            "hypergraph threshold": np.array(
                [[0, by_pairs, by_pairs], [by_triples, by_triples, 0]]
            ),
        }


@dataclass(frozen=True)
class Attributed(Generator):
    title = "Attributed graph"
    about = "Groups that share links and features, with bridges and outliers among them."

    mixing: float = parameter(
        replace(MIXING, help="The share of the links and features that ignore the groups."), 0.05
    )
    bridges: int = parameter(Number("Bridges", "Nodes in two groups.", 0, 20, whole=True), 4)
    outliers: int = parameter(Number("Outliers", "Nodes in none.", 0, 20, whole=True), 4)
    nodes: int = parameter(NODES, 400)
    groups: int = parameter(GROUPS, 4)
    seed: int = parameter(DRAW, 0)

    def call(self) -> partial[Network]:
        return partial(
            attributed_graph,
            nodes=self.nodes,
            groups=self.groups,
            features=20 * self.groups,
            feature_groups=self.groups,
            mixing=self.mixing,
            bridges=self.bridges,
            outliers=self.outliers,
            seed=self.seed,
        )


@dataclass(frozen=True)
class Mixed(Generator):
    title = "Mixed membership"
    about = "Nodes that have a share in each group."
    axes = ("overlap",)

    overlap: float = parameter(
        Number("Overlap α", "Near 0 a node has one group.", 0.01, 2, log=True), 0.1
    )
    nodes: int = parameter(replace(NODES, high=1000), 160)
    groups: int = parameter(replace(GROUPS, high=8), 4)
    degree: int = parameter(replace(DEGREE, low=6), 22)
    seed: int = parameter(DRAW, 0)

    def call(self) -> partial[Network]:
        return partial(
            mixed_blockmodel,
            nodes=self.nodes,
            edges=self.nodes * self.degree // 2,
            groups=self.groups,
            overlap=self.overlap,
            seed=self.seed,
        )


@dataclass(frozen=True)
class Random(Generator):
    title = "Random graph"
    about = "Every pair is as likely to be linked, so there is nothing to find."
    axes = ()

    degree: int = parameter(DEGREE, 4)
    nodes: int = parameter(NODES, 300)
    seed: int = parameter(DRAW, 0)

    def call(self) -> partial[Network]:
        edges = self.nodes * self.degree // 2
        return partial(random_graph, nodes=self.nodes, edges=edges, seed=self.seed)


@dataclass(frozen=True)
class Whiskers(Generator):
    title = "Core with whiskers"
    about = "A random core, and small groups that hang from it by a few edges."
    axes = ("ties",)

    ties: int = parameter(Number("Ties", "The edges that hold each whisker.", 1, 61, whole=True), 1)
    whiskers: int = parameter(Number("Whiskers", "How many.", 1, 80, (1, 500), whole=True), 40)
    core: int = parameter(replace(NODES, label="Core", help="How many nodes it has."), 1500)
    seed: int = parameter(DRAW, 0)

    def call(self) -> partial[Network]:
        return partial(
            core_with_whiskers,
            core=self.core,
            whiskers=self.whiskers,
            ties=self.ties,
            seed=self.seed,
        )


GENERATORS: dict[str, type[Generator]] = {
    "planted": Planted,
    "lfr": LFR,
    "ring": Ring,
    "hypergraph": Hypergraph,
    "attributed": Attributed,
    "mixed": Mixed,
    "whiskers": Whiskers,
    "random": Random,
}


@dataclass(frozen=True)
class Draw:
    """A generator by name, and those of its values that are set."""

    name: str
    values: Mapping[str, int | float | str] = field(default_factory=dict)

    @property
    def generator(self) -> Generator:
        if self.name not in GENERATORS:
            known = ", ".join(GENERATORS)
            raise InputError(f"There is no generator {self.name!r}. Choose from {known}.")
        return GENERATORS[self.name].of(GENERATORS[self.name].title, self.values)

    def setting(self, name: str, value: Any) -> "Draw":
        return replace(self, values={**self.values, name: value})

    def network(self) -> Network:
        call = self.generator.call()
        recipe = Recipe.of(call.func.__name__, **call.keywords)
        return replace(call(), name=self.generator.title, recipe=recipe)
