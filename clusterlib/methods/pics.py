"""PICS: group the nodes and their features so that both matrices compress best.

It has nothing to tune. From one group of each, it splits groups, shuffles members between them and
merges them, for as long as the description length falls.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Ints
from clusterlib.engine.partition import by_size
from clusterlib.errors import InputError
from clusterlib.features import gathered, usual_columns
from clusterlib.methods.card import Card, Formula
from clusterlib.methods.method import Method, Objective, Step, by_modularity
from clusterlib.methods.pics_code import Bits, Grouping, Matrices, Side
from clusterlib.methods.trail import Aim, other_clusters, within
from clusterlib.network import Features, Network, counted
from clusterlib.parameters import Names, Parameters, Switch, parameter

PATIENCE = (1e4, 1e5), (30, 4)  # by the ones in the matrices: failed rounds that end the search
MAX_SHUFFLES = 20
NEGLIGIBLE = 2e-4  # a share of the cost that is not worth another shuffle or round

Move = tuple[Grouping, str]


@dataclass(frozen=True)
class PICSParameters(Parameters):
    columns: tuple[str, ...] | None = parameter(
        Names(
            "Columns as features",
            "Each category is a feature, and so is each fifth of a column of numbers.",
        )
    )
    feature_file: bool = parameter(
        Switch("Features file", "The features that came in a file of their own."),
        True,
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PICSStep(Step):
    """`history` has the cost of each answer so far and then of this step, which used `features`."""

    features: Features
    feature_assignment: Ints
    history: tuple[Bits, ...]

    @property
    def bits(self) -> Bits:
        return self.history[-1]

    @cached_property
    def feature_groups(self) -> Ints:
        return by_size(self.feature_assignment)

    @property
    def feature_labels(self) -> pd.Series:
        """Each feature's group, indexed by feature name. 0 is the largest."""
        return pd.Series(self.feature_groups.astype(np.int64), self.features.names, name="group")


def steps(network: Network, parameters: PICSParameters, seed: int) -> Iterator[Step]:
    """A grouping that does not beat the cheapest so far is a draft."""
    if parameters.columns is None:
        parameters = replace(parameters, columns=usual_columns(network))
    features = gathered(network, parameters.columns or (), parameters.feature_file)
    notes = () if len(features.names) else ("There are no features, so only links were used.",)
    matrices = Matrices(network.links, features.matrix, network.is_directed)
    history: tuple[Bits, ...] = ()
    last = Grouping.single(matrices)
    for trial, sentence in _search(last, np.random.default_rng(seed)):
        is_better = not history or trial.bits <= sum(history[-1])
        costs = (*history, trial.parts)
        yield PICSStep(
            network,
            trial.nodes,
            Objective(trial.bits, "Description length", higher_is_better=False, unit="bits"),
            sentence,
            parameters,
            notes,
            draft=not is_better,
            moved=None if trial.nodes is last.nodes else trial.moved,
            features=features,
            feature_assignment=trial.features,
            history=costs,
        )
        last, history = trial, costs if is_better else history


def _search(best: Grouping, rng: np.random.Generator) -> Iterator[Move]:
    """Each round upsets the best grouping and lets it settle. After failures it upsets less."""
    yield best, "All nodes start in one group."
    n_ones, failures = len(best.matrices.rows["nodes"].columns), 0
    patience = round(float(np.interp(n_ones, *PATIENCE)))
    for turn in count(1):
        before = best.bits
        if failures % 3 == 2:
            upset = (
                best.with_near_pair_joined(rng),
                "Joined two of the best groups that are much alike.",
            )
        else:
            upset = _split_groups(best, 0.5 ** min(failures, 1 + failures % 3), turn % 3 > 0, rng)
        for trial, sentence in _settling(upset):
            best = trial if trial.bits < best.bits else best
            yield trial, within(f"Round {turn}", sentence)
        failures = 0 if best.bits < before * (1 - 2 * NEGLIGIBLE) else failures + 1
        if failures == patience:
            sentence = f"Stopped when {patience} rounds in a row saved next to nothing."
            yield replace(best, moved=None), sentence
            return


def _sides(grouping: Grouping) -> list[Side]:
    return ["nodes", "features"] if grouping.matrices.n_features > 1 else ["nodes"]


def _split_groups(start: Grouping, share: float, spectral: bool, rng: np.random.Generator) -> Move:
    trial = start
    for side in _sides(start):
        trial = trial.relabelled(side, start.split(side, share, spectral, rng))
    how = "by their top singular vectors" if spectral else "by peeling off costly members"
    return trial, f"Split the best groups {how}, into {_counts(trial)}."


def _settling(move: Move) -> Iterator[Move]:
    """Shuffle and merge by turns, until neither pays. New groups get two shuffles' grace."""
    yield move
    grouping, shuffles = move[0], 2
    while True:
        start = grouping
        for _ in range(shuffles):
            before = grouping
            for side in _sides(grouping):
                grouping = min(grouping, grouping.shuffled(side), key=lambda each: each.bits)
            if grouping is not before:
                yield grouping, "Moved all members at once to the groups that code them best."
            if grouping.bits >= before.bits * (1 - NEGLIGIBLE):
                break
        for side in _sides(grouping):
            while (merged := grouping.merged(side)).bits < grouping.bits:
                grouping = merged
                yield grouping, f"Merged groups that did not pay, leaving {_counts(grouping)}."
        if shuffles == MAX_SHUFFLES and grouping.bits >= start.bits * (1 - NEGLIGIBLE):
            return
        shuffles = MAX_SHUFFLES


def _counts(grouping: Grouping) -> str:
    return " and ".join(
        counted(grouping.count(side), f"{side.removesuffix('s')} group")
        for side in _sides(grouping)
    )


def _aim(step: Step) -> Aim:
    if not isinstance(step, PICSStep):
        raise InputError("A saved result lacks its features. Fit it again to weigh its moves.")
    matrices = Matrices(step.network.links, step.features.matrix, step.network.is_directed)
    bits = partial(_bits, matrices, step.feature_assignment)
    return Aim("description length", bits, other_clusters, "bits", is_cost=True)


def _bits(matrices: Matrices, features: Ints, nodes: Ints) -> float:
    return Grouping(matrices, nodes, features).bits


def _unused(network: Network) -> tuple[str, ...]:
    return ("columns",) * network.nodes.columns.empty + ("feature_file",) * (not network.features)


CARD = Card(
    "Nodes fall into groups, and so do their features, such that each block of the adjacency and"
    " feature matrices is evenly dense or evenly sparse. The best groups are those with which the"
    " two matrices take the fewest bits to write down.",
    (
        Formula(
            "It minimises the description length, in bits",
            r"L = \log^{*} N + \log^{*} f + \log^{*} k + \log^{*} \ell + N\, H(r) + f\, H(c)"
            r" + \sum_b\, [\,\log_2 (s_b + 1) + s_b H(p_b)\,]",
            "L is the bits for the four numbers N, f, k and l, plus N times the entropy of r, plus"
            " f times the entropy of c, plus, for each block b, the logarithm of s b plus one, and"
            " s b times the entropy of p b.",
            {
                "N, f": "how many nodes and features",
                r"k, \ell": "how many groups of each",
                "r, c": "those groups' shares",
                "s_b, p_b": "block b's cells, and the share of them that are ones",
                "H": "entropy",
                r"\log^{*}": "the bits for a whole number",
            },
        ),
    ),
    (
        "It does not allow for degree, so it often sorts hubs from the rest before it finds"
        " communities.",
        "Many features can outweigh the links, and many links the features.",
        "It ignores weights.",
    ),
)
PICS = Method(
    "pics",
    "PICS",
    "Groups nodes and features so that both compress best. It has no parameters to tune.",
    PICSParameters,
    steps,
    by_modularity(
        "One group compresses best: naming each node's group takes more bits than any split saves."
    ),
    unused=_unused,
    aim=_aim,
    card=CARD,
    reference=(
        "Akoglu, Tong, Meeder and Faloutsos (2012). PICS: parameter-free identification of "
        "cohesive subgroups in large attributed graphs. SIAM International Conference on Data "
        "Mining."
    ),
)
