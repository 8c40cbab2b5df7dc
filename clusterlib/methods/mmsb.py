"""MMSB: the mixed-membership stochastic blockmodel.

Each node has a share π_i in every group, and a pair links with probability π_iᵀ B π_j. B is a full
matrix, so the groups may also be sides. Unless the number of groups is given, it is the one that
best predicts hidden links.
"""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Floats
from clusterlib.errors import InputError
from clusterlib.methods.card import Card, Formula
from clusterlib.methods.held_out import HeldOut
from clusterlib.methods.method import Method, Objective, Offer, Step
from clusterlib.methods.mixture import EXACT_UP_TO, Mixture, mixtures, simple
from clusterlib.network import Network, counted
from clusterlib.parameters import Number, Parameters, parameter

CANDIDATES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
PATIENCE = 3  # candidates in a row that predict no better, after which no more are tried
WORTH_A_GROUP = 0.002  # in AUC
TRIAL_STEPS = 25  # of the sparse fit, which are enough to compare numbers of groups
SHOWN_EVERY = 10
MAX_SHARES = 200_000_000
SPARSE = f"Above {EXACT_UP_TO} nodes the fit is of a degree-corrected Poisson relative of MMSB."


@dataclass(frozen=True)
class MMSBParameters(Parameters):
    groups: int | None = parameter(
        Number(
            "Groups",
            "How many groups the nodes divide themselves among.",
            1,
            64,
            (1, 500),
            whole=True,
        )
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class MMSBStep(Step):
    """`held_out_auc` has the score of each number of groups that was tried."""

    mixture: Mixture
    held_out_auc: Mapping[int, float] = field(default_factory=dict)

    @cached_property
    def shares(self) -> Floats:
        """A column for each cluster, in order, and then the groups that lead in no node."""
        shares = self.mixture.memberships
        leading = np.empty(self.n_clusters, np.int64)
        leading[self.clusters] = self.assignment
        return shares[:, np.append(leading, np.setdiff1d(np.arange(shares.shape[1]), leading))]

    @property
    def memberships(self) -> pd.DataFrame:
        """Nodes by groups. Each row adds up to 1, and a node's label is its largest."""
        return pd.DataFrame(self.shares, self.network.nodes.index).rename_axis(columns="group")


def steps(network: Network, parameters: MMSBParameters, seed: int) -> Iterator[Step]:
    graph, groups = simple(network.graph), parameters.groups
    scores: dict[int, float] = {}
    most = min(graph.n_nodes, MAX_SHARES // graph.n_nodes)
    if groups is None:
        groups, scores = yield from _choose(
            network, HeldOut.of(graph, np.random.default_rng(seed)), most, seed
        )
    elif groups > most:
        raise InputError(f"groups is {groups}, but {counted(graph.n_nodes, 'node')} allow {most}.")
    step = yield from _fit(network, graph, groups, seed, "Fitting", draft=False)
    sentence = f"Fitted {counted(groups, 'group')}"
    if scores:
        sentence += f", the number that best predicts hidden links (AUC {scores[groups]:.3f})"
    yield replace(step, sentence=f"{sentence}.", held_out_auc=scores)


def _choose(
    network: Network, held: HeldOut, most: int, seed: int
) -> Generator[Step, None, tuple[int, dict[int, float]]]:
    best, scores = 1, {}
    for groups in (candidate for candidate in CANDIDATES if candidate <= most):
        step = yield from _fit(
            network, held.shown, groups, seed, "With links hidden, trying", draft=True
        )
        scores[groups] = held.auc(step.mixture)
        if scores[groups] > scores[best] + WORTH_A_GROUP:
            best = groups
        elif CANDIDATES.index(groups) - CANDIDATES.index(best) >= PATIENCE:
            break
    return best, scores


def _fit(
    network: Network, graph: Network, groups: int, seed: int, doing: str, draft: bool
) -> Generator[Step, None, MMSBStep]:
    def step(mixture: Mixture, number: int) -> MMSBStep:
        stage = f"step {number} of EM" if number else "the spectral start"
        return MMSBStep(
            network,
            np.argmax(mixture.memberships, axis=1).astype(np.int32),
            Objective(mixture.log_likelihood, "Log-likelihood", unit="nats"),
            f"{doing} {counted(groups, 'group')}: {stage}.",
            MMSBParameters(groups),
            () if mixture.is_exact else (SPARSE,),
            draft,
            mixture=mixture,
        )

    for number, mixture in enumerate(mixtures(graph, groups, np.random.default_rng(seed))):
        if draft and not mixture.is_exact and number == TRIAL_STEPS:
            break
        if number % SHOWN_EVERY == 0:
            yield step(mixture, number)
    return step(mixture, number)


def _split(result: Step) -> Offer:
    return Offer(
        "Every node leans to the same group: more would predict the links no better.",
        "Try one more group",
        "mmsb",
        {"groups": result.parameters.groups + 1},
    )


CARD = Card(
    "Each node divides itself among the groups. For every pair, each of the two draws a group by"
    " its shares, and they link with a probability that depends only on those two groups.",
    (
        Formula(
            "EM maximises the log-likelihood, in nats",
            r"\ln L = \sum_{i<j}\, [\,A_{ij}\, \ln\, p_{ij} + (1 - A_{ij})\, \ln (1 - p_{ij})\,],"
            r" \qquad p_{ij} = \pi_i^{\top} B\, \pi_j",
            "The log-likelihood is the sum over pairs of the logarithm of p i j if they are linked,"
            " and of one minus p i j if not. p i j is pi i transposed, times B, times pi j.",
            {
                "A_{ij}": "1 if i and j are linked, or else 0",
                r"\pi_i": "node i's shares in the groups",
                "B": "the chance of a link, for each pair of groups",
            },
        ),
    ),
    (
        "EM finds a local best, which depends on its start.",
        f"Up to {EXACT_UP_TO} nodes it does not allow for degree, so hubs may take a group of their"
        " own. Above that it fits a degree-corrected Poisson relative instead.",
        "A node with few edges gives little evidence for its shares.",
    ),
)
MMSB = Method(
    "mmsb",
    "MMSB",
    "Lets each node belong to several groups, each by a share.",
    MMSBParameters,
    steps,
    _split,
    card=CARD,
    reference=(
        "Airoldi, Blei, Fienberg and Xing (2008). Mixed membership stochastic blockmodels. "
        "Journal of Machine Learning Research 9, 1981–2014."
    ),
)
