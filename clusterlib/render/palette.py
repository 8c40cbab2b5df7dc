"""Colours for clusters and for node attributes. The same ones serve both themes."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import colorcet
import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Bytes, Flags, Floats, Ints
from clusterlib.engine.partition import by_size
from clusterlib.features import is_measure

GREY, PALE = "#9aa1ad", "#c3c8d0"
# Mostly from Petroff's and from Okabe and Ito's palettes for colour-blind readers.
FIRST_COLOURS = (
    *("#3f90da", "#ffa90e", "#d1352b", "#009e73", "#9a55d1", "#f08bc0"),
    *("#a96b59", "#5ccbd8", "#e76300", "#b9ac70", "#4a55c8", "#8fc93a"),
)
LEGEND_ENTRIES = 12
SCALE_STEPS = 32


class Theme(NamedTuple):
    paper: str
    ink: str
    text: str
    accent: str


LIGHT = Theme("#ffffff", "#566072", "#1d2330", "#3b5bdb")
DARK = Theme("#14161a", "#9aa5b8", "#e4e7ed", "#91a7ff")


@dataclass(frozen=True, eq=False)
class Colouring:
    """Node `i` has the colour `colours[codes[i]]`. Where nodes overlap, the higher code shows.

    With `shares` of each colour, a node is drawn as a pie or as their blend. `blends` may also be
    given alone.
    """

    codes: Ints
    colours: Bytes
    legend: tuple[tuple[str, str], ...] = ()
    blends: Bytes | None = None
    shares: Floats | None = None
    lit: Flags | None = None

    def by_node(self) -> tuple[Ints, Bytes]:
        """Codes and colours for the nodes themselves, which their edges may not share."""
        if self.blends is None:
            return self.codes, self.colours
        return np.arange(len(self.codes), dtype=np.int32), self.blends

    def spotlight(self, lit: Flags, theme: Theme, kept: float = 0.18) -> "Colouring":
        """The same, with all other nodes faded and underneath."""
        paper, codes = rgb(theme.paper), self.codes + lit * np.int32(len(self.colours))
        colours = np.concatenate((_mixed(self.colours, paper, kept), self.colours))
        if self.blends is None:
            return Colouring(codes, colours, lit=lit)
        return Colouring(
            codes, colours, blends=_mixed(self.blends, paper, np.where(lit, 1, kept)), lit=lit
        )

    def faded(self, sureness: Floats) -> "Colouring":
        """Each node as grey as it is unsure. At one half, it is as likely to be elsewhere."""
        return replace(
            self, blends=_mixed(self.colours[self.codes], rgb(PALE), (2 * sureness - 1).clip(0))
        )


def _mixed(colours: Bytes, other: Bytes, strength: Floats | float) -> Bytes:
    share = np.asarray(strength)[..., None]
    return np.rint(share * colours + (1 - share) * other).astype(np.uint8)


def rgb(colour: str) -> Bytes:
    return np.array(list(bytes.fromhex(colour[1:])), np.uint8)


def css(colour: Bytes) -> str:
    return f"#{colour.tobytes().hex()}"


@cache
def _categories() -> Bytes:
    """The first colours, then Glasbey's, less those too pale, dark, grey or like the first."""
    first = np.array([rgb(colour) for colour in FIRST_COLOURS])
    more = np.array([rgb(colour) for colour in colorcet.b_glasbey_category10])
    brightness = more @ [0.299, 0.587, 0.114]
    nearest = np.linalg.norm(more[:, None] - first.astype(float), axis=2).min(axis=1)
    is_clear = (brightness > 85) & (brightness < 200) & (np.ptp(more, axis=1) > 60) & (nearest > 45)
    return np.concatenate((first, more[is_clear]))


def uniform(n_nodes: int) -> Colouring:
    return Colouring(np.zeros(n_nodes, np.int32), rgb(GREY)[None])


def by_cluster(clusters: Ints, identities: Ints, fold_below: int = 2) -> Colouring:
    """A colour for each identity. Clusters run from large to small, so the small ones show."""
    colours = _categories()[identities % len(_categories())]
    colours[np.bincount(clusters) < fold_below] = rgb(GREY)
    return Colouring(clusters, colours)


def by_shares(clusters: Ints, identities: Ints, shares: Floats) -> Colouring:
    """Column j of `shares` is cluster j. Columns past the last cluster are grey."""
    colours = np.full((shares.shape[1], 3), rgb(GREY))
    colours[: len(identities)] = by_cluster(clusters, identities).colours
    return Colouring(clusters, colours, blends=(shares @ colours).astype(np.uint8), shares=shares)


def by_attribute(values: pd.Series) -> Colouring:
    if is_measure(values):
        return _by_rank(values)
    codes, names = pd.factorize(values, sort=True)
    ranks = by_size((codes + 1).astype(np.int32))
    stands_for = np.empty(ranks.max() + 1, np.int64)
    stands_for[ranks] = codes
    colours = _categories()[stands_for % len(_categories())]
    colours[stands_for < 0] = rgb(GREY)
    legend = [
        (str(names[stands_for[rank]]) if stands_for[rank] >= 0 else "no value", css(colours[rank]))
        for rank in np.argsort(stands_for[:LEGEND_ENTRIES] % (len(names) + 1))
    ]
    if len(stands_for) > LEGEND_ENTRIES:
        legend.append((f"and {len(stands_for) - LEGEND_ENTRIES:,} more", "transparent"))
    return Colouring(ranks, colours, tuple(legend))


def _by_rank(values: pd.Series) -> Colouring:
    """A scale by quantile, since attributes of nodes are often skewed."""
    scale = [colorcet.bmy[step] for step in np.linspace(45, 235, SCALE_STEPS).astype(int)]
    steps = np.ceil(values.rank(pct=True).astype(float) * SCALE_STEPS).fillna(0)
    legend = tuple(
        (f"{values.quantile(share):,.4g}", scale[round(share * (SCALE_STEPS - 1))])
        for share in (0, 0.25, 0.5, 0.75, 1)
    )
    colours = np.array([rgb(colour) for colour in (GREY, *scale)])
    return Colouring(steps.to_numpy().astype(np.int32), colours, legend)
