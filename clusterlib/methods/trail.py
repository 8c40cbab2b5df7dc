"""What a search leaves behind, so that its single moves can be told afterwards.

A trail is lazy: a run that nobody watches move by move pays nothing for it.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from clusterlib.engine.kernel import Ints
from clusterlib.engine.partition import compact

MOST_NODES = 400  # up to which single moves are told


class Move(NamedTuple):
    """The labels before and after, in one numbering. Without a sentence, it is a single move."""

    before: Ints | None
    after: Ints
    sentence: str = ""


class Aim(NamedTuple):
    """The objective that a search is working on. It can be pickled, as a result can.

    Attributes:
        value: Of labels that are numbered without gaps.
        targets: The labels that a node may take. One that is not in use stands for being alone.
        is_cost: Whether lower is better, so that a gain is what a move saves.
    """

    name: str
    value: Callable[[Ints], float]
    targets: Callable[[Ints, int], Ints]
    unit: str = ""
    is_cost: bool = False

    def merit(self, labels: Ints) -> float:
        """The value of any labels, signed so that higher is better."""
        return self.value(compact(labels)[0]) * (-1 if self.is_cost else 1)


class Trail(NamedTuple):
    """The moves that led up to a step.

    Attributes:
        context: Where in the run they were made, such as "Start 2 of 8".
        score: The step's own objective for any labels, if that is not the value of its aim.
        is_aside: Whether the step shows other clusters than those that were being worked on.
    """

    moves: Iterable[Move]
    context: str = ""
    score: Callable[[Ints], float] | None = None
    is_aside: bool = False


def within(context: str, sentence: str) -> str:
    return f"{context}: {sentence[0].lower()}{sentence[1:]}" if context else sentence


def in_turn(before: Ints, after: Ints) -> Iterator[Move]:
    """The moves of a sweep that visited each node at most once, in the order of the rows."""
    for node in np.flatnonzero(before != after):
        labels = before.copy()
        labels[node] = after[node]
        yield Move(before, labels)
        before = labels


def other_clusters(labels: Ints, node: int) -> Ints:
    return np.setdiff1d(labels, labels[node])
