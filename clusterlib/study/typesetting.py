"""Tables as a picture, for a figure file."""

import textwrap
from dataclasses import replace
from functools import partial
from itertools import zip_longest

import numpy as np

from clusterlib.engine.kernel import Longs
from clusterlib.render.palette import Theme
from clusterlib.render.picture import EdgeMarks, Picture, Text
from clusterlib.render.scene import View
from clusterlib.study.sections import Section

MARGIN, LINE, GAP, LETTER = 20, 15, 14, 6.4  # pixels


def typeset(sections: list[Section], width: int, theme: Theme, above: Picture | None) -> Picture:
    """As tall as it takes, and below any other picture."""
    above = above or Picture(View(0, 0, 1, width, 0))
    if above.view.height and not sections:
        return above
    texts, rules, y, room = [], [], float(above.view.height + MARGIN), width - 2 * MARGIN
    wrap = partial(textwrap.wrap, break_long_words=False)
    for title, about, headings, rows in sections:
        texts.append(Text(title, MARGIN, y, "left", is_bold=True))
        for line in textwrap.wrap(about, max(int(room / LETTER), 1)):
            texts.append(Text(line, MARGIN, y := y + LINE, "left"))
        cells = [
            [cell if isinstance(cell, str) else "" for cell in row] for row in (headings, *rows)
        ]
        letters = _column_letters(cells, room)
        ends = MARGIN + np.cumsum(letters * LETTER + GAP) * room / max(
            (letters * LETTER + GAP).sum(), 1
        )
        for number, row in enumerate(cells if rows else ()):
            y += 5
            for parts in zip_longest(*map(wrap, row, letters.tolist()), fillvalue=""):
                y += LINE
                for column, text in enumerate(parts):
                    x, align = (
                        ([MARGIN, ends[0]][column], "left")
                        if column < 2
                        else (ends[column], "right")
                    )
                    texts.append(Text(text, float(x), y, align, is_bold="best" in row))
            rules += [(MARGIN, y + 10, MARGIN + room, y + 10)] * (number == 0)
        y += 2.5 * LINE
    lines, runs, *_ = above.edges or (np.empty((0, 4)), [])
    lines = np.vstack((lines, np.reshape(rules, (-1, 4)))).astype(np.float32)
    return replace(
        above,
        view=above.view._replace(height=round(y)),
        edges=EdgeMarks(lines, [*runs, (theme.ink, 1, 0.4, len(rules))]),
        texts=(*above.texts, *(each for each in texts if each.text)),
    )


def _column_letters(cells: list[list[str]], room: float) -> Longs:
    """Each column as wide as its longest cell, but with the widest narrowed until all fit."""
    letters = np.array([max(1, *map(len, column)) for column in zip(*cells, strict=True)], int)
    while (letters * LETTER + GAP).sum() > room and letters.max() > 4:
        letters[np.argmax(letters)] -= 1
    return letters
