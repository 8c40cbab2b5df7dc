"""The search for the general blockmodel of least description length.

It starts from fine communities, and merges and sweeps. Then, round after round, it splits groups
at random, lets the nodes sort themselves between the halves, and merges back what did not pay.
The splits are what find cores, peripheries and bipartite sides. Every fifth round anneals instead.
"""

import math
from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from clusterlib.engine.block_search import best_partners, sweep
from clusterlib.engine.blocks import Blocks, count_blocks
from clusterlib.engine.kernel import Flags, Ints
from clusterlib.engine.partition import by_size, compact
from clusterlib.errors import InputError
from clusterlib.methods.description_length import DescriptionLength
from clusterlib.methods.louvain import rough_communities
from clusterlib.methods.trail import MOST_NODES, Move, Trail, in_turn
from clusterlib.network import Network, counted

MAX_GROUPS = 1000  # the matrix of groups is dense
MERGE_PROPOSALS = 24
MAX_SWEEPS = 8
HEATS = np.linspace(1.5, 0.3, 25)
MAX_ROUNDS = 200
NEGLIGIBLE = 2e-4  # a share of the length that is not worth another sweep or round


class Found(NamedTuple):
    labels: Ints
    length: float
    sentence: str
    draft: bool
    trail: Trail | None = None


class Search:
    """One run on a graph whose weights are counts. `groups` fixes their number."""

    def __init__(
        self, counts: Network, length: DescriptionLength, groups: int | None, seed: int
    ) -> None:
        if groups and groups > counts.n_nodes:
            raise InputError(f"groups is {groups}, but there are only {counts.n_nodes} nodes.")
        self.counts, self.groups, self.rng = counts, groups, np.random.default_rng(seed)
        self.length, self.tables = length, length.tables
        self.graph = self.length.graph
        together = self._blocks(np.zeros(counts.n_nodes, np.int32))
        self.best = self._found(together, "One group is the description to beat.")
        self._context, self._untold = "", list[Move]()
        self.floor = NEGLIGIBLE * self.best.length

    def steps(self) -> Iterator[Found]:
        yield self.best._replace(draft=True)
        n_edges = self.counts.n_edges
        if self.groups:
            self.best = self.best._replace(length=math.inf)
        patience, failures = int(np.clip(200_000 // (n_edges + 1), 2, 12)), 0
        for number in range(MAX_ROUNDS):
            self._context = f"Round {number + 1}"
            # One group is a rut: no single split may pay, though many at once would.
            is_fresh = number == 0 or (number % 3 == 0 and not self.best.labels.any())
            if is_fresh:
                action, shaken = "merged fine communities", self._start()
            elif number % 5 == 0:
                action, shaken = "heated and cooled the nodes", (yield from self._anneal())
            else:
                action, shaken = "split, swept and merged", self._shake(number)
            blocks = yield from self._descend(*shaken)
            left = counted(len(blocks.sizes), "group")
            found = self._found(blocks, f"{self._context}: {action} into {left}, the best so far.")
            failures = 0 if found.length < self.best.length - self.floor else failures + 1
            if found.length < self.best.length:
                self.best = found
                yield found
            if failures >= patience:
                break
        self._context = "Last round"
        self._note(self.best.labels, "Went back to the best groups, to polish them.")
        polished = yield from self._descend(*self._whole(self.best.labels))
        self.best = min(self.best, self._found(polished, ""), key=lambda found: found.length)
        sentence = f"The shortest description from {number + 1} rounds of search."
        yield self.best._replace(sentence=sentence)

    def _blocks(self, labels: Ints) -> Blocks:
        return count_blocks(self.graph, compact(labels)[0])

    def _found(self, blocks: Blocks, sentence: str) -> Found:
        return Found(blocks.labels, self.length.general(blocks.labels), sentence, draft=False)

    def _note(self, labels: Ints, sentence: str, before: Ints | None = None) -> None:
        """Put a change of many nodes at once on the trail of the next sweep."""
        if len(labels) <= MOST_NODES:
            self._untold.append(Move(before, labels.copy(), sentence))

    def _sweep(
        self, blocks: Blocks, twins: Ints, awake: Flags, heat: float
    ) -> Generator[Found, None, float]:
        """Returns the change in length. The step is of the best groups, whose length is known."""
        before = blocks.labels.copy() if len(awake) <= MOST_NODES else None
        change = sweep(self.graph, blocks, self.tables, twins, awake, heat, self._state())
        moves: Iterable[Move] = () if before is None else in_turn(before, blocks.labels.copy())
        context = self._context + f", at heat {heat:.2f}" * bool(heat)
        trail, self._untold = Trail(chain(self._untold, moves), context, is_aside=True), []
        trial = counted(len(twins), "group")
        sentence = f"{context}: sweeping a trial of {trial}, while the best so far stands."
        yield self.best._replace(sentence=sentence, draft=True, trail=trail)
        return change

    def _start(self) -> tuple[Blocks, Ints]:
        """More groups than the description can pay for, which is about the root of the edges."""
        most = min(MAX_GROUPS, 2 + math.isqrt(self.counts.n_edges))
        labels = by_size(rough_communities(self.counts, math.sqrt(most), self.rng))
        labels = np.minimum(labels, most - 1)
        if self.groups and labels.max() + 1 < self.groups:
            founders = self.rng.permutation(len(labels))[: self.groups]
            labels[founders] = most + np.arange(self.groups)
        fine = counted(len(np.unique(labels)), "fine cluster")
        self._note(labels, f"Started from {fine}, found by Louvain.")
        return self._whole(labels)

    def _whole(self, labels: Ints) -> tuple[Blocks, Ints]:
        """Blocks in which each group is its own twin."""
        blocks = self._blocks(labels)
        return blocks, np.arange(len(blocks.sizes), dtype=np.int32)

    def _anneal(self) -> Generator[Found, None, tuple[Blocks, Ints]]:
        """On a sparse graph, many nodes sit on a plateau that no greedy move leaves."""
        blocks, twins = self._whole(self.best.labels)
        self._note(blocks.labels, "Heated the best groups, so that a move may cost a little.")
        for heat in HEATS:
            yield from self._sweep(blocks, twins, np.ones(len(blocks.labels), bool), heat)
        return blocks, twins

    def _shake(self, number: int) -> tuple[Blocks, Ints]:
        """Split the best groups in two, at random or by degree. Also returns each half's twin."""
        blocks = self._blocks(self.best.labels)
        labels, count = blocks.labels, len(blocks.sizes)
        if number % 3 == 0 and not self.groups:  # a forced merge frees a group from a rut
            labels = self._merge(blocks, np.arange(count, dtype=np.int32), max(1, count * 4 // 5))
        is_split = self.rng.random(count) < min(1 if number < 3 else 0.5, MAX_GROUPS / count - 1)
        if number % 4 == 3:  # on a sparse graph, nodes move only together with their neighbours
            pieces = rough_communities(self.counts, count * self.rng.uniform(0.5, 3), self.rng)
            how, is_half = "along communities", (self.rng.random(pieces.max() + 1) < 0.5)[pieces]
        elif number % 2:
            how, is_half = "at random", self.rng.random(len(labels)) < 0.5
        else:
            totals = np.bincount(labels, np.sqrt(self.graph.degrees))
            typical = totals / np.maximum(np.bincount(labels), 1)
            how, is_half = "by degree", np.sqrt(self.graph.degrees) > typical[labels]
        halves = 2 * labels + (is_half & is_split[labels])
        present, numbered = np.unique(halves, return_inverse=True)
        twins = np.searchsorted(present, present ^ 1).clip(max=len(present) - 1)
        trial = counted(len(present), "group")
        self._note(halves, f"Split the best groups {how}, to try {trial}.")
        return count_blocks(self.graph, numbered.astype(np.int32)), twins.astype(np.int32)

    def _descend(self, blocks: Blocks, twins: Ints) -> Generator[Found, None, Blocks]:
        """Sweep and merge in turn, until no merge pays or the number of groups is reached."""
        awake = np.ones(len(blocks.labels), bool)
        while True:
            for _ in range(MAX_SWEEPS):
                change = yield from self._sweep(blocks, twins, awake, 0.0)
                if -change < self.floor / 2:
                    break
            merged = self._merge(blocks, twins, self.groups)
            present, labels = np.unique(merged, return_inverse=True)
            if len(present) == len(twins):
                return blocks
            sentence = f"Merged groups in pairs, which leaves {len(present):,}."
            self._note(merged, sentence, blocks.labels)
            awake |= merged != blocks.labels
            renamed = np.empty(len(twins), np.int32)
            renamed[blocks.labels] = labels
            blocks, twins = (
                count_blocks(self.graph, labels.astype(np.int32)),
                renamed[twins[present]],
            )

    def _merge(self, blocks: Blocks, twins: Ints, target: int | None) -> Ints:
        """Merge disjoint pairs, cheapest first: down to `target`, or else while it pays."""
        count = len(twins)
        by_group = np.argsort(blocks.labels, kind="stable").astype(np.int32)
        starts = np.cumsum(blocks.sizes) - blocks.sizes
        picks = self.rng.integers(blocks.sizes[:, None], size=(count, MERGE_PROPOSALS))
        members = by_group[starts[:, None] + picks]
        partners, changes = best_partners(
            self.graph, blocks, self.tables, twins, members, self._state()
        )
        into, is_used, left = np.arange(count, dtype=np.int32), np.zeros(count, bool), count
        for group in np.argsort(changes, kind="stable")[: max(2, count // 2)]:
            if left <= (target or 1):
                break
            saving = self.length.of_count(left) - self.length.of_count(left - 1)
            partner = partners[group] if partners[group] != group else group - 1
            if not target and changes[group] >= saving:
                break
            if not is_used[[group, partner]].any():
                into[group], is_used[[group, partner]], left = into[partner], True, left - 1
        return into[blocks.labels]

    def _state(self) -> int:
        return int(self.rng.integers(2**62))
