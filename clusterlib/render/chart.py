"""Charts, made of the same marks as every other picture so that they export and hover alike."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from clusterlib.engine.kernel import Floats
from clusterlib.render import lettering
from clusterlib.render.palette import rgb
from clusterlib.render.picture import Card, EdgeMarks, NodeMarks, Patch, Picture, Text
from clusterlib.render.scene import View, Window

Box = tuple[float, float, float, float]  # left, top, right, bottom


class Scale(NamedTuple):
    title: str
    low: float
    high: float
    is_log: bool = False

    @classmethod
    def around(cls, title: str, values: ArrayLike, is_log: bool = False) -> Self:
        """A linear scale takes in zero."""
        known = np.asarray(values, float)
        known = known[np.isfinite(known) & ((known > 0) | (not is_log))]
        low, high = (known.min(), known.max()) if len(known) else (1, 1)
        if is_log:
            return cls(title, low / 1.25, high * 1.25, True)
        return cls(title, min(low * 1.05, 0), max(high * 1.05, 0) or float(low >= 0))

    def shares(self, values: ArrayLike) -> Floats:
        stretch = np.log if self.is_log else np.asarray
        within = stretch(np.clip(np.asarray(values, float), self.low, self.high))
        return (within - stretch(self.low)) / (stretch(self.high) - stretch(self.low))

    def ticks(self, most: int) -> list[float]:
        """Round numbers, at most about so many."""
        top = math.floor(math.log10(self.high if self.is_log else self.high - self.low))
        choices: Iterable[ArrayLike]
        if self.is_log:
            decades = 10.0 ** np.arange(math.floor(math.log10(self.low)), top + 1)
            choices = (np.outer(decades, (1, 2, 5)).ravel(), decades, decades[::2], decades[::5])
        else:
            steps = 10.0**top * np.array([0.1, 0.2, 0.5, 1, 2, 5])
            choices = (step * np.arange(self.low // step, self.high // step + 2) for step in steps)
        for choice in choices:
            ticks = [tick for tick in np.ravel(choice).tolist() if self.low <= tick <= self.high]
            if len(ticks) <= most:
                break
        return ticks


class Plot(NamedTuple):
    box: Box
    x: Scale
    y: Scale

    def points(self, x: ArrayLike, y: ArrayLike) -> Floats:
        left, top, right, bottom = self.box
        across, up = np.broadcast_arrays(self.x.shares(x), self.y.shares(y))
        return np.column_stack((left + across * (right - left), bottom - up * (bottom - top)))


class Chart:
    """Gathers marks in pixels, and the cards to show near some of them."""

    def __init__(self, window: Window) -> None:
        self.width, self.height, self.theme = window.width, window.height, window.theme
        self.texts: list[Text] = []
        self.patches: list[Patch] = []
        self.cards: list[Card] = []
        self.reach = 16.0
        self._lines: list[Floats] = [np.empty((0, 4))]
        self._runs: list[tuple[str, float, float, int]] = []
        self._dots: list[Floats] = [np.empty((0, 6))]

    def plot(self, box: Box, x: Scale, y: Scale, has_grid: bool = True) -> Plot:
        """Axes with their grid. An axis with no title has no numbers."""
        (left, top, right, bottom), plot = box, Plot(box, x, y)
        faint = 0.14 * has_grid
        for tick in x.ticks(max(int(right - left) // 55, 3)):
            self.line(ends := plot.points(tick, [y.low, y.high]), self.theme.ink, 1, faint)
            self.texts += [Text(number(tick), ends[0, 0], bottom + 11)] * bool(x.title)
        for tick in y.ticks(max(int(bottom - top) // 28, 3)) if y.title else ():
            self.line(ends := plot.points([x.low, x.high], tick), self.theme.ink, 1, faint)
            self.texts.append(Text(number(tick), left - 6, ends[0, 1], "right"))
        self.line([[left, top], [left, bottom], [right, bottom]], self.theme.ink, 1, 0.6)
        self.texts += [
            Text(x.title, (left + right) / 2, bottom + 27),
            Text(y.title, left, top - 11, "left", is_bold=True),
        ]
        return plot

    def line(self, points: ArrayLike, colour: str, width: float = 2, opacity: float = 1) -> None:
        corners = np.asarray(points, float)
        self.segments(np.hstack((corners[:-1], corners[1:])), colour, width, opacity)

    def segments(self, ends: Floats, colour: str, width: float, opacity: float) -> None:
        self._lines.append(ends := ends[np.isfinite(ends).all(axis=1)])
        self._runs.append((colour, width, opacity, len(ends)))

    def dots(self, points: ArrayLike, colours: ArrayLike | str, radius: ArrayLike = 3) -> None:
        rows = np.empty((len(centres := np.reshape(points, (-1, 2))), 6))
        rows[:, :2], rows[:, 2] = centres, radius
        rows[:, 3:] = rgb(colours) if isinstance(colours, str) else colours
        self._dots.append(rows[np.isfinite(rows).all(axis=1)])

    def box(self, box: Box, colour: str, opacity: float = 1) -> None:
        left, top, right, bottom = map(float, box)
        corners = [[left, top], [right, top], [right, bottom], [left, bottom]]
        self.patches.append(Patch(corners, colour, opacity))

    def key(self, entries: Sequence[tuple[str, str]], x: float, y: float) -> None:
        """A row of colours with their meanings."""
        for name, colour in entries:
            self.dots([x + 4, y], colour, 4.5)
            self.texts.append(Text(name, x + 13, y, "left"))
            x += 28 + lettering.width_of(name)

    def saying(self, sentence: str) -> Self:
        self.texts.append(Text(sentence, self.width / 2, self.height / 2))
        return self

    def card_at(self, x: float, y: float) -> Card | None:
        near = (card for card in self.cards if math.dist(card.at, (x, y)) <= self.reach)
        return min(near, key=lambda card: math.dist(card.at, (x, y)), default=None)

    def picture(self) -> Picture:
        dots = np.vstack(self._dots)
        return Picture(
            View(0, 0, 1, self.width, self.height),
            patches=tuple(self.patches),
            edges=EdgeMarks(np.vstack(self._lines).astype(np.float32), self._runs),
            nodes=NodeMarks(dots[:, :3].astype(np.float32), dots[:, 3:].astype(np.uint8)),
            texts=tuple(text for text in self.texts if text.text),
        )


def number(value: float) -> str:
    """Short enough for an axis or a table."""
    text = f"{value:,.0f}" if 1000 <= abs(value) < 1e7 else f"{value:z.3g}"
    return "–" if math.isnan(value) else text.replace("-", "−", int(value < 0))
