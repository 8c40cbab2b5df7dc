"""Finding room on the picture: for labels, on a coarse grid, and for circles that overlap."""

import math

import numpy as np

from clusterlib.engine.kernel import Bytes, Flags, Singles, kernel

CELL = 3  # pixels
FREE, MARK, LABEL = 0, 1, 2
MOST_NUDGES, SLACK = 120, 0.5


@kernel
def place_labels(
    marks: Singles, anchors: Singles, sizes: Singles, may_cover: Flags, width: int, height: int
) -> Singles:
    """The centre of each label beside its anchor, or NaN. Earlier labels choose first.

    `marks` and `anchors` have rows of x, y and radius. No label covers another, and only one that
    `may_cover` and has no other place covers a mark. A radius below 0 asks for the very spot.
    """
    taken = np.zeros((height // CELL + 1, width // CELL + 1), np.uint8)
    for mark in range(len(marks)):
        radius = marks[mark, 2]
        _take(_box(taken, marks[mark, 0], marks[mark, 1], radius, radius), MARK)
    centres = np.full((len(anchors), 2), np.nan, np.float32)
    for label in range(len(anchors)):
        half_width, half_height = sizes[label, 0] / 2, sizes[label, 1] / 2
        for attempt in range(8 if may_cover[label] else 4):
            reach, sign = anchors[label, 2] + CELL + 1, 1 - 2 * (attempt % 2)
            sign, is_beside = sign * (anchors[label, 2] >= 0), attempt % 4 < 2
            x = anchors[label, 0] + is_beside * sign * (reach + half_width)
            y = anchors[label, 1] - (not is_beside) * sign * (reach + half_height)
            if not (
                half_width <= x <= width - half_width and half_height <= y <= height - half_height
            ):
                continue
            if _is_within(
                _box(taken, x, y, half_width, half_height), MARK if attempt >= 4 else FREE
            ):
                _take(_box(taken, x, y, half_width + CELL, half_height), LABEL)
                centres[label, 0], centres[label, 1] = x, y
                break
    return centres


@kernel
def _box(taken: Bytes, x: float, y: float, across: float, down: float) -> Bytes:
    top, bottom = max(int(y - down), 0) // CELL, max(int(y + down), 0) // CELL
    left, right = max(int(x - across), 0) // CELL, max(int(x + across), 0) // CELL
    return taken[top : bottom + 1, left : right + 1]


@kernel
def _take(box: Bytes, kind: int) -> None:
    for row in range(box.shape[0]):
        for column in range(box.shape[1]):
            box[row, column] = kind


@kernel
def _is_within(box: Bytes, most: int) -> bool:
    for row in range(box.shape[0]):
        for column in range(box.shape[1]):
            if box[row, column] > most:
                return False
    return True


@kernel
def separate(points: Singles, radii: Singles) -> None:
    """Nudge circles apart in place until none overlap, sweeping along x to find the pairs."""
    count, widest = len(points), 0.0
    order = np.arange(count)
    for node in range(count):
        widest = max(widest, radii[node])
    for _ in range(MOST_NUDGES):
        for place in range(1, count):  # an insertion sort, since the order hardly changes
            while place and points[order[place - 1], 0] > points[order[place], 0]:
                order[place - 1], order[place] = order[place], order[place - 1]
                place -= 1
        is_clear = True
        for place in range(count):
            one = order[place]
            for other in order[place + 1 :]:
                across, down = points[other, 0] - points[one, 0], points[other, 1] - points[one, 1]
                if across > radii[one] + widest:
                    break
                apart, squared = radii[one] + radii[other], across * across + down * down
                if squared >= apart * apart:
                    continue
                if squared < 1e-4:  # on one spot, so any direction will do
                    across, down, squared = 0.01 * math.cos(other), 0.01 * math.sin(other), 1e-4
                push, is_clear = 0.7 * ((apart + SLACK) / math.sqrt(squared) - 1), False
                points[one, 0] -= push * across
                points[one, 1] -= push * down
                points[other, 0] += push * across
                points[other, 1] += push * down
        if is_clear:
            return
