"""TeX as the outlines of its letters, so that a formula needs no font and no script to be shown."""

import threading
from functools import cache
from typing import NamedTuple

EM = 100
_PARSER = threading.Lock()  # matplotlib has one, and it keeps state


class Typeset(NamedTuple):
    """An SVG image with its size in em. `depth` is how far it reaches below the baseline."""

    svg: str
    width: float
    height: float
    depth: float


@cache
def typeset(tex: str) -> Typeset:
    from matplotlib.font_manager import FontProperties  # slow to import
    from matplotlib.path import Path
    from matplotlib.textpath import TextPath

    with _PARSER:
        outline = TextPath((0, 0), f"${tex}$", EM, FontProperties(math_fontfamily="stix"))
    letters = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
    commands, corners = [], []
    for numbers, code in outline.iter_segments(simplify=False):
        if code == Path.CLOSEPOLY:
            commands.append("Z")
            continue
        points = [(x, -y) for x, y in numbers.reshape(-1, 2).tolist()]
        commands.append(letters[code] + " ".join(f"{x:.1f} {y:.1f}" for x, y in points))
        corners += points
    (left, right), (top, bottom) = (
        (min(each) - 2, max(each) + 2) for each in zip(*corners, strict=True)
    )
    width, height = right - left, bottom - top
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:.1f} {top:.1f} {width:.1f} '
        f'{height:.1f}"><path d="{"".join(commands)}"/></svg>'
    )
    return Typeset(svg, width / EM, height / EM, bottom / EM)
