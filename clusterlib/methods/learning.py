"""HMLL without hand-tuning: many starts, each refined by alternation, and the best evidence kept.

From single nodes, a move could only ever complete an edge of two, so the start decides the result.
"""

import math
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple, Protocol

import numpy as np

from clusterlib.engine import edges
from clusterlib.engine.kernel import Floats, Ints
from clusterlib.methods.aims import modularity_aim
from clusterlib.methods.louvain import Problem, climb, communities, finish, optimise, pair_problem
from clusterlib.methods.trail import Aim, Move, Trail, within
from clusterlib.network import Network, counted

REACH = 5  # in the projection for a start, a member is paired with at most twice this many
SIZES_TRIED_ALONE = 4
RESOLUTION_STEP = 2.5
LOW_RESOLUTIONS = 0.8 ** np.arange(1, 11)  # close, since groups join soon after their pieces
ENGULFED = 0.9  # one cluster with this share of the degrees ends the way down
RUNG_SWEEPS = 3
MAX_ROUNDS = 8
THOROUGH_UP_TO = 1_000_000  # members of a hypergraph; past that, the first good start will do


class Candidate(NamedTuple):
    """A partition, its gain G, G less the cost of its labels, and the parameters that suit it."""

    labels: Ints
    gain: float
    evidence: float
    fitted: Any


class Rung(NamedTuple):
    """A start on a ladder of resolutions, and its number among all the starts."""

    found: Candidate
    origin: str
    resolution: float
    number: int


class News(NamedTuple):
    found: Candidate
    sentence: str
    draft: bool
    aim: Aim | None = None
    trail: Trail | None = None


class Affinity(Protocol):
    """A family of affinities on a network whose weights are counts."""

    network: Network

    def estimate(self, labels: Ints) -> Candidate: ...

    def problem(self, fitted: Any) -> Problem: ...

    def aim(self, fitted: Any) -> Aim: ...


def trail(affinity: Affinity, moves: Iterable[Move], context: str, is_aside: bool = False) -> Trail:
    """Whatever the moves were made for, their steps report G."""
    return Trail(moves, context, lambda labels: affinity.estimate(labels).gain, is_aside)


def projection_name(network: Network) -> str:
    return "the projection" if network.is_hypergraph else "the graph"


def projection_aim(network: Network, graph: Network, gamma: float) -> Aim:
    name = "the projection's modularity" if network.is_hypergraph else "modularity"
    return modularity_aim(graph, gamma, name)


def projection(network: Network, weight_by_size: Floats) -> Network:
    """The graph of pairs within edges, in time linear in the members: large edges are thinned."""
    if not network.is_hypergraph:
        return network
    weights = network.edges.weights
    if weight_by_size.any():
        weights = weights * weight_by_size[network.edge_sizes]
    kept = edges.select(network.edges._replace(weights=weights), weights > 0)
    held = edges.incidence(kept, network.n_nodes)
    return replace(network, edges=edges.project(kept, held, REACH, REACH * len(kept.members)))


class Learner:
    """`weight_by_size` weights the projection. `finest` ends as a start for previews."""

    def __init__(
        self, affinity: Affinity, weight_by_size: Floats, rng: np.random.Generator
    ) -> None:
        self.affinity, self.network, self.rng = affinity, affinity.network, rng
        self.weight_by_size = weight_by_size
        self.finest: Ints | None = None
        self._best: Candidate | None = None
        self._origin, self._n_starts, self._whole = "", 0, projection_name(self.network)

    def run(self) -> Generator[News, None, Candidate]:
        is_large = self.network.is_hypergraph and len(self.network.edges.members) > THOROUGH_UP_TO
        whole = None if is_large else projection(self.network, self.weight_by_size)
        plain = whole and (yield from self._plain(whole))
        rungs: list[tuple[int | None, Rung]] = []  # not their graphs, which would fill the memory
        for size in self._sizes_alone():
            rung = yield from self._ladder(self._alone(size), f"the edges of size {size}")
            rungs.append((size, rung))
            if is_large and self._best:
                break
        else:
            whole = whole or projection(self.network, self.weight_by_size)
            plain = plain or (yield from self._plain(whole))
            rungs.append((None, (yield from self._ladder(whole, self._whole))))
        # At resolution 1, a few large groups in a sparse network are still in many pieces.
        leader = self._origin
        for alone, rung in rungs:
            if rung.resolution == 1 and leader in ("", rung.origin):
                graph = self._alone(alone) if alone else whole
                assert graph
                yield from self._ladder(graph, rung.origin, above=rung)
        starts = counted(self._n_starts, "start")
        if self._best:
            self.finest = self._best.labels if self.finest is None else self.finest
            kept = f"one from {self._origin}" if self.network.is_hypergraph else "the best"
            yield News(self._best, f"Learnt from {starts}, and kept {kept}.", draft=False)
            return self._best
        # A model without evidence has only noise to go by, so it is not left to move the nodes.
        assert plain and whole
        aim = projection_aim(self.network, whole, 1.0)
        sentence = f"None of {starts} beat one cluster, so these clusters come from {aim.name}."
        yield News(plain, sentence, False, aim)
        return plain

    def _sizes_alone(self) -> list[int]:
        """The commonest sizes, those with the fewest pairs first."""
        counts = self.network.size_counts
        sizes = [
            size for size in counts if self.weight_by_size[size] and self.network.size_weights[size]
        ]
        commonest = sorted(sizes, key=lambda size: -counts[size])[:SIZES_TRIED_ALONE]
        return sorted(commonest, key=lambda size: counts[size] * size**2) if len(sizes) > 1 else []

    def _plain(self, graph: Network) -> Generator[News, None, Candidate]:
        """The projection's clusters at resolution 1, which are also the answer of last resort."""
        self._n_starts += 1
        aim, context = projection_aim(self.network, graph, 1.0), self._start_on(self._whole)
        untold = []
        for labels, _, sentence, draft, moves in communities(graph, 1.0, self.rng):
            self.finest = labels if self.finest is None else self.finest
            untold.append(moves)
            if not draft:
                plain, led = self.affinity.estimate(labels), chain(*untold)
                sentence, is_draft, untold = within(context, sentence), self._best is not None, []
                yield News(plain, sentence, is_draft, aim, trail(self.affinity, led, context))
        yield from self._alternate(plain, self._whole, self._n_starts)
        return plain

    def _start_on(self, origin: str) -> str:
        return f"Start {self._n_starts}" + f", on {origin}" * self.network.is_hypergraph

    def _alone(self, size: int) -> Network:
        return projection(self.network, (np.arange(len(self.weight_by_size)) == size) * 1.0)

    def _ladder(
        self, graph: Network, origin: str, above: Rung | None = None
    ) -> Generator[News, None, Rung]:
        """Merge from fine clusters to coarse at falling resolution, and refine the best new rung.

        It goes from single nodes down to resolution 1, or on down from the rung `above`.
        """
        if best := above:
            labels, resolutions = best.found.labels, LOW_RESOLUTIONS
        else:
            n_rungs = 3 + max(0, round(math.log(graph.n_nodes / 600, RESOLUTION_STEP)))
            labels = np.arange(graph.n_nodes, dtype=np.int32)
            resolutions = RESOLUTION_STEP ** np.arange(n_rungs)[::-1]
        for resolution in resolutions:
            lowered = Move(None, labels, f"Lowered the resolution to {resolution:.3g}.")
            rises = climb(pair_problem(graph, resolution), labels, self.rng, RUNG_SWEEPS)
            labels, moves = finish(rises)
            if above and np.bincount(labels, graph.degrees).max() > ENGULFED * graph.degrees.sum():
                break
            found = self.affinity.estimate(labels)
            self._n_starts += 1
            yield News(
                found,
                f"Start {self._n_starts}: clustered {origin} at resolution {resolution:.3g}.",
                draft=True,
                aim=projection_aim(self.network, graph, resolution),
                trail=trail(
                    self.affinity, chain([lowered] if best else [], moves), self._start_on(origin)
                ),
            )
            if best is None or found.evidence > best.found.evidence:
                best = Rung(found, origin, resolution, self._n_starts)
            elif found.evidence < best.found.evidence > 0:
                break
        assert best
        if best is not above:
            yield from self._alternate(best.found, origin, best.number)
        return best

    def _alternate(self, start: Candidate, origin: str, start_number: int) -> Iterator[News]:
        """Louvain and estimation in turn, while the evidence rises."""
        before, best = start, None
        for number in range(1, MAX_ROUNDS + 1):
            problem, aim = self.affinity.problem(before.fitted), self.affinity.aim(before.fitted)
            context = f"Start {start_number}, round {number}"
            estimated = "Estimated the model from these clusters"
            opening = [
                Move(None, before.labels, f"{estimated}, so that moves now raise {aim.name}.")
            ]
            sentence = within(context, f"{estimated}, and Louvain is at work on it.")
            if is_hopeful := before.evidence > 0:
                for progress in optimise(problem, before.labels, self.rng):
                    labels, moves, opening = progress.labels, chain(opening, progress.moves), []
                    aside = trail(self.affinity, moves, context, is_aside=True)
                    yield News(before, sentence, True, aim, aside)
                led = None
            else:  # only a quick look, to see whether the evidence is climbing towards zero
                labels, rest = finish(climb(problem, before.labels, self.rng, RUNG_SWEEPS))
                led = trail(self.affinity, chain(opening, rest), context)
            found = self.affinity.estimate(labels)
            left = counted(int(labels.max()) + 1, "cluster")
            yield News(found, f"{context}: Louvain on the model leaves {left}.", True, aim, led)
            if is_hopeful and (best is None or found.evidence > best.evidence):
                best = found
            least_rise = 1e-3 * found.evidence if is_hopeful else -0.25 * found.evidence
            if found.evidence - before.evidence <= least_rise:
                break
            before = found
        if best and best.evidence > (self._best.evidence if self._best else 0):
            self._best, self._origin = best, origin
            yield News(
                best, f"Start {start_number}, refined, has the most evidence so far.", draft=False
            )
