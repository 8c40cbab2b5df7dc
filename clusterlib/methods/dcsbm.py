"""DCSBM: the degree-corrected stochastic blockmodel.

The general model lets each pair of groups link at its own rate, and picks the groups that give the
graph its shortest description. The assortative model has one rate inside groups and one between;
fitting it maximises the modularity Q = Σ_c (m_c / M − γ v_c²), where higher γ gives more, smaller
clusters. Setting γ selects the assortative model.

Karrer and Newman, "Stochastic blockmodels and community structure in networks" (2011).
Newman, "Equivalence between modularity optimization and maximum likelihood methods" (2016).
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace

import numpy as np

from clusterlib.engine.kernel import Ints
from clusterlib.methods.blockmodel import MAX_GROUPS, Search
from clusterlib.methods.description_length import as_counts
from clusterlib.methods.louvain import SKETCHED, Progress, communities, pair_problem, sketch
from clusterlib.methods.method import GAMMA, Method, Objective, Offer, Step, rounded
from clusterlib.methods.tally import Tally
from clusterlib.network import Network, counted
from clusterlib.parameters import Choice, Number, Parameters, parameter

MAX_ROUNDS = 20
MODEL = Choice(
    "Model",
    "The assortative model finds communities. The general one also finds cores, peripheries and"
    " sides, and picks its groups by description length.",
    ("assortative", "general"),
)
PROJECTION = Choice(
    "Projection",
    "Whether each pair within a hyperedge of k members gets 1 / (k − 1) of its weight, or all.",
    ("weighted", "unweighted"),
)
GROUPS = Number(
    "Groups", "How many groups the general model has.", 1, 60, (1, MAX_GROUPS), whole=True
)


@dataclass(frozen=True)
class DCSBMParameters(Parameters):
    model: str | None = parameter(MODEL)
    gamma: float | None = parameter(GAMMA)
    groups: int | None = parameter(GROUPS)
    projection: str = parameter(PROJECTION, "weighted")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.model is None:
            object.__setattr__(self, "model", "general" if self.gamma is None else "assortative")
        self.refuse_inactive(f"The {self.model} model")

    def active(self, is_hypergraph: bool) -> list[str]:
        own = ["model", "groups" if self.model == "general" else "gamma"]
        return [*own, "projection"] if is_hypergraph else own

    def graph_of(self, network: Network) -> Network:
        return network.graph if self.projection == "weighted" else network.unweighted_graph


def steps(network: Network, parameters: DCSBMParameters, seed: int) -> Iterator[Step]:
    if parameters.model == "general":
        yield from _general(network, parameters, seed)
    elif parameters.gamma is None:
        yield from _learn_gamma(network, parameters, seed)
    else:
        yield from _assortative(network, parameters, seed)


def _general(network: Network, parameters: DCSBMParameters, seed: int) -> Iterator[Step]:
    graph = parameters.graph_of(network)
    notes: tuple[str, ...] = ()
    if not graph.has_whole_weights:
        notes = ("The weights are not whole numbers, so the general model counts each edge once.",)
    elif graph.edges.weights.max(initial=1) > 1:
        notes = ("The general model counts whole-number weights as parallel edges.",)
    for found in Search(as_counts(graph), parameters.groups, seed).steps():
        length = Objective(found.length, "Description length", higher_is_better=False, unit="nats")
        used = replace(parameters, groups=min(int(found.labels.max()) + 1, MAX_GROUPS))
        yield Step(network, found.labels, length, found.sentence, used, notes, found.draft)


def _assortative(
    network: Network, parameters: DCSBMParameters, seed: int
) -> Generator[Step, None, Step]:
    """Louvain, several times over where that is cheap, since one run can end in a rut."""
    assert parameters.gamma
    graph, rng, best, finest = parameters.graph_of(network), np.random.default_rng(seed), None, None
    for _ in range(np.clip(10_000 // (graph.n_edges + 1), 1, 8)):
        for progress in communities(graph, parameters.gamma, rng):
            finest = progress.labels if finest is None else finest
            step = _scored(network, parameters, progress, finest)
            if not step.draft and (best is None or step.objective >= best.objective):
                best = step
            yield step if step is best else replace(step, draft=True)
    assert best
    yield replace(best, sentence=f"Louvain has converged at γ = {parameters.gamma:g}.")
    return best


def _scored(
    network: Network, parameters: DCSBMParameters, progress: Progress, finest: Ints
) -> Step:
    labels, sentence, draft = progress
    tally = Tally.of(parameters.graph_of(network), labels)
    modularity = Objective(tally.modularity(parameters.gamma or 1), "Modularity")
    return Step(network, labels, modularity, sentence, parameters, draft=draft, finest=finest)


def _revise(result: Step, parameters: DCSBMParameters) -> Step | None:
    if parameters.gamma is None or result.finest is None:
        return None
    problem = pair_problem(parameters.graph_of(result.network), parameters.gamma)
    progress = Progress(sketch(problem, result.finest), SKETCHED, draft=True)
    return _scored(result.network, parameters, progress, result.finest)


def _learn_gamma(network: Network, parameters: DCSBMParameters, seed: int) -> Iterator[Step]:
    """Alternate the fit with γ = (ω_in − ω_out) / (ln ω_in − ln ω_out), starting from γ = 1."""
    tried = [1.0]
    while True:
        step = yield from _assortative(network, replace(parameters, gamma=tried[-1]), seed)
        beta, gamma = Tally.of(parameters.graph_of(network), step.assignment).estimate(shrinkage=0)
        if not beta.any():
            sentence = f"Kept γ = {tried[-1]:g}: these clusters give no estimate of it."
            break
        learnt = rounded(gamma[0])
        if min(abs(learnt / earlier - 1) for earlier in tried) < 0.01 or len(tried) == MAX_ROUNDS:
            rounds = counted(len(tried), "round")
            sentence = f"Learnt γ = {tried[-1]:g} in {rounds}; its clusters give {learnt:g}."
            break
        tried.append(learnt)
    yield replace(step, sentence=sentence)


def _split(result: Step) -> Offer:
    if result.parameters.model == "general":
        return Offer(
            "One group gives the shortest description: any split costs more to write down than it"
            " saves, so the degrees alone explain this network.",
            "Split in two anyway",
            "dcsbm",
            {"groups": 2},
        )
    return Offer(
        "At this γ, no split keeps more edges inside clusters than it is charged for.",
        "Raise γ",
        "dcsbm",
        {"model": "assortative", "gamma": max(2 * result.parameters.gamma, 2.0)},
    )


DCSBM = Method(
    "dcsbm",
    "DCSBM",
    "Fits a blockmodel: groups whose members link alike, allowing for their degrees.",
    DCSBMParameters,
    steps,
    _split,
    opening={"model": "assortative"},
    revise=_revise,
)
