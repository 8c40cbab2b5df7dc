"""DCSBM: the degree-corrected stochastic blockmodel.

The general model lets each pair of groups link at its own rate, and picks the groups that give the
graph its shortest description. The assortative model has one rate inside groups and one between;
fitting it maximises the modularity Q = Σ_c (m_c / M − γ v_c²), where higher γ gives more, smaller
clusters. Setting γ selects the assortative model.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace

import numpy as np

from clusterlib.engine.kernel import Ints
from clusterlib.methods.aims import modularity_aim
from clusterlib.methods.blockmodel import MAX_GROUPS, Search
from clusterlib.methods.dcsbm_card import CARD
from clusterlib.methods.description_length import DescriptionLength, as_counts
from clusterlib.methods.louvain import SKETCHED, communities, pair_problem, sketch
from clusterlib.methods.method import GAMMA, Method, Objective, Offer, Step, rounded
from clusterlib.methods.sampling import assortative_chain, general_chain, sample
from clusterlib.methods.tally import Tally
from clusterlib.methods.trail import Aim, Trail, within
from clusterlib.network import Network, counted
from clusterlib.parameters import Choice, Number, Parameters, Switch, parameter

MAX_ROUNDS = 20
MODEL = Choice(
    "Model",
    "The assortative model finds communities. The general one also finds cores, peripheries and"
    " sides, and picks its groups by description length.",
    ("assortative", "general"),
)
BETA = Number(
    "Inverse temperature β",
    "Unset, the result is the best fit. At 1 a chain samples the posterior, and shows how sure each"
    " node is.",
    0.25,
    4,
    limits=(0, 1e6),
    log=True,
    ends=("hotter", "best fit"),
    unset="best fit",
)
CORRECTION = Switch(
    "Degree correction", "Without it, the model spends its groups on sorting nodes by degree."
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
    beta: float | None = parameter(BETA)
    degree_correction: bool = parameter(CORRECTION, True)
    projection: str = parameter(PROJECTION, "weighted")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.model is None:
            object.__setattr__(self, "model", "general" if self.gamma is None else "assortative")
        self.refuse_inactive(f"The {self.model} model")

    def active(self, is_hypergraph: bool) -> list[str]:
        is_general = self.model == "general"
        own = [
            "model",
            *(["groups", "beta", "degree_correction"] if is_general else ["gamma", "beta"]),
        ]
        return [*own, "projection"] if is_hypergraph else own

    def graph_of(self, network: Network) -> Network:
        return network.graph if self.projection == "weighted" else network.unweighted_graph


def steps(network: Network, parameters: DCSBMParameters, seed: int) -> Iterator[Step]:
    if parameters.model == "general":
        return _general(network, parameters, seed)
    return _communities(network, parameters, seed)


def _general(network: Network, parameters: DCSBMParameters, seed: int) -> Iterator[Step]:
    graph = parameters.graph_of(network)
    notes: tuple[str, ...] = ()
    if not graph.has_whole_weights:
        notes = ("The weights are not whole numbers, so the general model counts each edge once.",)
    elif graph.edges.weights.max(initial=1) > 1:
        notes = ("The general model counts whole-number weights as parallel edges.",)
    counts = as_counts(graph)
    length = DescriptionLength(counts, parameters.degree_correction)

    def step(
        labels: Ints, nats: float, sentence: str, draft: bool = False, trail: Trail | None = None
    ) -> Step:
        objective = Objective(nats, "Description length", higher_is_better=False, unit="nats")
        used = replace(parameters, groups=min(int(labels.max()) + 1, MAX_GROUPS))
        return Step(
            network,
            labels,
            objective,
            sentence,
            used,
            notes,
            draft,
            aim=trail and length.aim,
            trail=trail,
        )

    for found in Search(counts, length, parameters.groups, seed).steps():
        yield step(*found)
    if parameters.beta is not None:
        chain = general_chain(
            length, found.labels, parameters.beta, parameters.groups is None, seed
        )
        yield from sample(
            graph, chain, lambda labels, text: step(labels, length.general(labels), text)
        )


def _communities(network: Network, parameters: DCSBMParameters, seed: int) -> Iterator[Step]:
    fit = _learn_gamma if parameters.gamma is None else _assortative
    best = yield from fit(network, parameters, seed)
    if parameters.beta is not None:
        graph, used = parameters.graph_of(network), best.parameters
        chain = assortative_chain(graph, best.assignment, used.gamma, parameters.beta, seed)
        yield from sample(graph, chain, lambda labels, text: _scored(network, used, labels, text))


def _assortative(
    network: Network, parameters: DCSBMParameters, seed: int, is_trial: bool = False
) -> Generator[Step, None, Step]:
    """Louvain, several times over where that is cheap, since one run can end in a rut."""
    assert parameters.gamma
    graph, rng, best, finest = parameters.graph_of(network), np.random.default_rng(seed), None, None
    alone = graph.degrees / (graph.degrees.sum() or 1)
    ends, total = graph.edges.members, graph.degrees.sum() / 2 or 1
    unmoved = (
        graph.edges.weights[ends[::2] == ends[1::2]].sum() / total
        - parameters.gamma * (alone**2).sum()
    )
    aim, n_starts = (
        modularity_aim(graph, parameters.gamma),
        np.clip(3000 // (graph.n_edges + 1), 1, 8),
    )
    for start in range(1, n_starts + 1):
        places = [f"Start {start} of {n_starts}"] * int(n_starts > 1)
        context = " ".join(places + [f"at γ = {parameters.gamma:g}"] * is_trial)
        context = context[:1].upper() + context[1:]
        for labels, gain, sentence, draft, moves in communities(graph, parameters.gamma, rng):
            finest = labels if finest is None else finest
            modularity = Objective(unmoved + gain / total, "Modularity")
            sentence = within(context, sentence)
            step = Step(network, labels, modularity, sentence, parameters, finest=finest)
            if not draft and (best is None or step.objective >= best.objective):
                best = step
            yield replace(step, draft=step is not best, aim=aim, trail=Trail(moves, context))
    assert best
    kept = f", and this is the best of {n_starts} starts" * int(n_starts > 1)
    yield replace(best, sentence=f"Louvain has converged at γ = {parameters.gamma:g}{kept}.")
    return best


def _scored(network: Network, parameters: DCSBMParameters, labels: Ints, sentence: str) -> Step:
    modularity = Tally.of(parameters.graph_of(network), labels).modularity(parameters.gamma or 1)
    return Step(network, labels, Objective(modularity, "Modularity"), sentence, parameters)


def _revise(result: Step, parameters: DCSBMParameters) -> Step | None:
    if parameters.gamma is None or parameters.beta is not None or result.finest is None:
        return None
    problem = pair_problem(parameters.graph_of(result.network), parameters.gamma)
    step = _scored(result.network, parameters, sketch(problem, result.finest), SKETCHED)
    return replace(step, draft=True, finest=result.finest)


def _learn_gamma(
    network: Network, parameters: DCSBMParameters, seed: int
) -> Generator[Step, None, Step]:
    """Alternate the fit with γ = (ω_in − ω_out) / (ln ω_in − ln ω_out), starting from γ = 1."""
    tried = [1.0]
    while True:
        step = yield from _assortative(network, replace(parameters, gamma=tried[-1]), seed, True)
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
    return step


def _aim(step: Step) -> Aim:
    used = step.parameters
    graph = used.graph_of(step.network)
    if used.model == "general":
        return DescriptionLength(as_counts(graph), used.degree_correction).aim
    return modularity_aim(graph, used.gamma)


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
    aim=_aim,
    card=CARD,
    reference=(
        "Karrer and Newman (2011). Stochastic blockmodels and community structure in networks. "
        "Physical Review E 83, 016107.\n"
        "Newman (2016). Equivalence between modularity optimization and maximum likelihood "
        "methods for community detection. Physical Review E 94, 052315.\n"
        "Peixoto (2017). Nonparametric Bayesian inference of the microcanonical stochastic block "
        "model. Physical Review E 95, 012317."
    ),
)
