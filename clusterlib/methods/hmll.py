"""HMLL: hypergraph maximum-likelihood Louvain.

With the All-or-Nothing affinity it maximises J = Σ_k β_k (h_k − γ_k m_k Σ_c v_c^k): the weight of
the size-k edges that lie inside one cluster, against what chance would give. Higher γ gives more,
smaller clusters, and higher β_k lets size k count for more. What is not given is learnt, by
alternating Louvain with the likeliest parameters for its clusters.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from clusterlib.engine.kernel import Ints
from clusterlib.methods.all_or_nothing import AllOrNothingAffinity, Fitted
from clusterlib.methods.card import Card, Formula
from clusterlib.methods.group_number import GroupNumberAffinity
from clusterlib.methods.learning import Learner, News
from clusterlib.methods.loners import place_loners
from clusterlib.methods.louvain import SKETCHED, sketch
from clusterlib.methods.method import GAMMA, Method, Objective, Offer, Step
from clusterlib.methods.tally import in_counts
from clusterlib.methods.trail import Aim
from clusterlib.network import Network
from clusterlib.parameters import Choice, Number, Parameters, PerSize, parameter

WEAK_EVIDENCE = (
    "The evidence for these clusters is weak: naming each node's cluster costs more than the"
    " clusters explain."
)
AFFINITY = Choice(
    "Affinity",
    "All-or-nothing asks whether an edge lies inside one cluster. Group number asks how many"
    " clusters it touches, and learns a rate for each answer.",
    ("all-or-nothing", "group-number"),
)
BETA = Number(
    "Weight β",
    "How much the edges of one size count, in the clusters and in the layout.",
    0,
    12,
    limits=(0, 1e6),
    per_size=True,
)


@dataclass(frozen=True)
class HMLLParameters(Parameters):
    affinity: str = parameter(AFFINITY, "all-or-nothing")
    gamma: PerSize | None = parameter(replace(GAMMA, per_size=True))
    beta: PerSize | None = parameter(BETA)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.refuse_inactive(f"The {self.affinity} affinity")

    def active(self, is_hypergraph: bool) -> list[str]:
        if self.affinity == "group-number":
            return ["affinity"]
        return ["affinity", "gamma", "beta"] if is_hypergraph else ["gamma", "beta"]


def steps(network: Network, parameters: HMLLParameters, seed: int) -> Iterator[Step]:
    counts, rng = in_counts(network), np.random.default_rng(seed)
    if parameters.affinity == "group-number":
        learner = Learner(GroupNumberAffinity(counts), np.ones(len(counts.size_weights)), rng)
        yield from (_step(network, news, None) for news in learner.run())
        return

    held, known = AllOrNothingAffinity(counts, parameters.beta, parameters.gamma), []
    is_gamma_given = not np.isnan(held.gamma).any()
    if not is_gamma_given or np.isnan(held.beta).any():
        # With every γ given, β is still learnt freely, so that γ alone sets the scale.
        free = AllOrNothingAffinity(counts, parameters.beta, None) if is_gamma_given else held
        learner = Learner(free, free.by_size(np.nan_to_num(free.beta, nan=1)), rng)
        for news in learner.run():
            yield _step(network, news._replace(draft=news.draft or is_gamma_given), learner.finest)
        if parameters == HMLLParameters() and network.is_hypergraph and news.found.evidence > 0:
            placed = free.estimate(place_loners(counts, news.found.labels, news.found.fitted.tally))
            if placed.evidence > news.found.evidence:
                sentence = f"{news.sentence[:-1]}, then placed the nodes that it left alone."
                yield _step(network, News(placed, sentence, draft=False), learner.finest)
        known, held.beta = [news.found.labels], news.found.fitted.beta
    if is_gamma_given:
        yield from (_step(network, news, held.finest) for news in held.hold(known, rng))


def _step(network: Network, news: News, finest: Ints | None) -> Step:
    (labels, gain, evidence, fitted), sentence, draft, aim, trail = news
    used, notes = HMLLParameters("group-number"), [WEAK_EVIDENCE] if evidence < 0 else []
    if isinstance(fitted, Fitted):
        sizes = fitted.tally.sizes.tolist()
        beta, gamma = (dict(zip(sizes, each.tolist(), strict=True)) for each in fitted[1:])
        used = HMLLParameters(gamma=gamma, beta=beta)
        if {*beta.values(), *gamma.values()} == {1}:
            notes.append(f"Kamiński's strict modularity is {fitted.tally.modularity():.4f}.")
    objective = Objective(gain, "Gain G", higher_is_better=True, unit="nats")
    return Step(
        network,
        labels,
        objective,
        sentence,
        used,
        tuple(notes),
        draft,
        finest,
        aim=aim,
        trail=trail,
    )


def _aim(step: Step) -> Aim:
    counts, used = in_counts(step.network), step.parameters
    if used.affinity == "group-number":
        by_parts = GroupNumberAffinity(counts)
        return by_parts.aim(by_parts.estimate(step.assignment).fitted)
    held = AllOrNothingAffinity(counts, used.beta, used.gamma)
    return held.aim(held.estimate(step.assignment).fitted)


def _revise(result: Step, parameters: HMLLParameters) -> Step | None:
    held = AllOrNothingAffinity(in_counts(result.network), parameters.beta, parameters.gamma)
    if result.finest is None or np.isnan(held.beta + held.gamma).any():
        return None
    problem = held.problem(held.estimate(result.finest).fitted)
    found = held.estimate(sketch(problem, result.finest))
    return _step(result.network, News(found, SKETCHED, draft=True), result.finest)


def _split(result: Step) -> Offer:
    learnt = result.parameters.gamma or dict.fromkeys(result.network.size_counts, 1)
    return Offer(
        "Here, keeping every edge whole is worth more than any split.",
        "Raise γ",
        "hmll",
        {
            "gamma": {size: max(4 * value, 2.0) for size, value in learnt.items()},
            "beta": result.parameters.beta,
        },
    )


def _presets(network: Network) -> tuple[Offer, ...]:
    if not network.is_hypergraph:
        return ()
    ones = dict.fromkeys(network.size_counts, 1.0)
    return (
        Offer(
            "Kamiński's strict modularity: every β and γ is 1.",
            "Strict modularity",
            "hmll",
            {"gamma": ones, "beta": ones},
        ),
        Offer(
            "The baseline: Louvain on the pairs within each hyperedge, weighted or not.",
            "Clique projection",
            "dcsbm",
            {"model": "assortative", "gamma": 1.0},
        ),
    )


CARD = Card(
    "An edge is likelier when all of its members are in one cluster, by a factor that may differ"
    " for each edge size. Apart from that, nodes join edges in proportion to their degrees.",
    (
        Formula(
            "Louvain maximises J: the edges kept whole, against chance",
            r"J = \sum_k\, \beta_k\, (h_k - \gamma_k\, m_k\, S_k), \qquad S_k = \sum_c\, v_c^{\,k}",
            "J is the sum over edge sizes k of beta k times the difference between h k and gamma k"
            " m k S k. S k is the sum over clusters c of v c to the power k.",
            {
                "m_k": "the weight of the edges of size k",
                "h_k": "that of those inside one cluster",
                "v_c": "cluster c's share of all degrees",
                "S_k": "the chance that k nodes drawn by degree share a cluster",
            },
        ),
        Formula(
            "The result reports G: the log-likelihood above that of one cluster, in nats",
            r"G = \sum_k\, \left[\, h_k\, \ln \dfrac{h_k}{m_k S_k}"
            r" + (m_k - h_k)\, \ln \dfrac{m_k - h_k}{m_k (1 - S_k)}\, \right]",
            "G is the sum over edge sizes k of two terms, for the whole edges and the split ones."
            " Each is their weight times the logarithm of that weight over what chance would give.",
            {},
        ),
    ),
    (
        "Large edges that only lean towards a cluster are never whole, so all-or-nothing cannot"
        " see them. Try the group-number affinity.",
        "All-or-nothing also misses cores and sides.",
        "It gives clusters for noise too, with a note that the evidence is weak.",
    ),
)
HMLL = Method(
    "hmll",
    "HMLL",
    "Keeps hyperedges whole inside clusters, and learns which sizes to trust.",
    HMLLParameters,
    steps,
    _split,
    presets=_presets,
    on_pairs=False,
    revise=_revise,
    aim=_aim,
    card=CARD,
    reference=(
        "Chodrow, Veldt and Benson (2021). Generative hypergraph clustering: from blockmodels to "
        "modularity. Science Advances 7, eabh1303."
    ),
)
