"""Names beside the things that they name, as many as fit without touching."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from clusterlib.engine.kernel import Singles
from clusterlib.engine.placing import place_labels
from clusterlib.render.picture import Text
from clusterlib.render.scene import View

LONGEST_NAME = 32
SIZE, BADGE_PADDING = 11, (11, 6)  # pixels
CENTRED = -1
EMS = {
    letter: width
    for letters, width in ((" iljI.,:;'!|", 0.32), ("frt-()", 0.42), ("mwMW@%…", 0.95))
    for letter in letters
}


class Label(NamedTuple):
    """`anchor` is the x, y and radius of what it names. An urgent label may cover a node."""

    text: str
    anchor: ArrayLike
    is_urgent: bool = False
    badge: str | None = None


def shortened(name: str, most: int = LONGEST_NAME) -> str:
    name = " ".join("".join(each if each.isprintable() else " " for each in name).split())
    return name if len(name) <= most else name[: most - 1] + "…"


def placed(labels: list[Label], circles: Singles, view: View) -> tuple[Text, ...]:
    """Earlier labels choose first, and all keep clear of the `circles` where they can."""
    texts = [shortened(label.text) for label in labels]
    widths = np.array([width_of(text) for text in texts])
    sizes = np.outer([bool(label.badge) for label in labels], BADGE_PADDING)
    centres = place_labels(
        circles,
        np.array([label.anchor for label in labels], np.float32).reshape(-1, 3),
        (sizes + np.column_stack((widths, np.full_like(widths, SIZE)))).astype(np.float32),
        np.array([label.is_urgent for label in labels], bool),
        view.width,
        view.height,
    )
    return tuple(
        Text(text, x, y, room=width, badge=label.badge)
        for text, label, (x, y), width in zip(
            texts, labels, centres.tolist(), widths.tolist(), strict=True
        )
        if not np.isnan(x)
    )


@lru_cache(4096)
def width_of(text: str) -> float:
    """About its width in a sans-serif font. The painter holds it to that."""
    return SIZE * sum(
        EMS.get(letter, 1 if letter >= "\u2e80" else 0.72 if letter.isupper() else 0.61)
        for letter in text
    )
