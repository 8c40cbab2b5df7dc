"""Tables as a picture, for a figure file."""

import textwrap
from itertools import zip_longest

import numpy as np

from clusterlib.render.palette import Theme
from clusterlib.render.picture import EdgeMarks, Picture, Text
from clusterlib.render.scene import View
from clusterlib.study.sections import Section

MARGIN, LINE, GAP, LETTER = 20, 15, 14, 6.4  # pixels


def typeset(sections: list[Section], width: int, theme: Theme) -> Picture:
    """As tall as it takes."""
    texts, rules, y, room = [], [], float(MARGIN), width - 2 * MARGIN
    for title, about, headings, rows in sections:
        texts.append(Text(title, MARGIN, y, "left", is_bold=True))
        for line in textwrap.wrap(about, max(int(room / LETTER), 1)):
            texts.append(Text(line, MARGIN, y := y + LINE, "left"))
        cells = [[cell if isinstance(cell, str) else "" for cell in row] for row in (headings, *rows)]
        letters = _column_letters(cells, room)
        ends = MARGIN + np.cumsum(letters * LETTER + GAP) * room / max((letters * LETTER + GAP).sum(), 1)
        for number, row in enumerate(cells if rows else ()):
            y += 5
            for line in zip_longest(*map(textwrap.wrap, row, letters.tolist()), fillvalue=""):
                y += LINE
                for column, text in enumerate(line):
                    x, align = ([MARGIN, ends[0]][column], "left") if column < 2 else (ends[column], "right")
                    texts.append(Text(text, float(x), y, align, is_bold="best" in row))
            rules += [(MARGIN, y + 10, MARGIN + room, y + 10)] * (number == 0)
        y += 2.5 * LINE
    lines = EdgeMarks(np.array(rules, np.float32).reshape(-1, 4), [(theme.ink, 1, 0.4, len(rules))])
    return Picture(View(0, 0, 1, width, round(y)), edges=lines, texts=tuple(each for each in texts if each.text))


def _column_letters(cells: list[list[str]], room: float) -> np.ndarray:
    """Each column as wide as its longest cell, but with the widest narrowed until all fit."""
    letters = np.array([max(1, *map(len, column)) for column in zip(*cells, strict=True)], int)
    while (letters * LETTER + GAP).sum() > room and letters.max() > 4:
        letters[np.argmax(letters)] -= 1
    return letters
