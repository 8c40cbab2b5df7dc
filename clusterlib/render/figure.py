"""A picture as a PNG, SVG or PDF file. Marks and words stay vectors, and shading stays an image."""

import io
import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager, patheffects
from matplotlib.axes import Axes
from matplotlib.collections import (
    EllipseCollection,
    LineCollection,
    PatchCollection,
    PolyCollection,
)
from matplotlib.figure import Figure
from matplotlib.patches import Wedge
from matplotlib.textpath import text_to_path

from clusterlib.render import lettering, notes
from clusterlib.render.palette import Theme
from clusterlib.render.picture import EdgeMarks, NodeMarks, Picture, Text

PIXELS_AN_INCH = 96
LEGEND_LINE, LEGEND_LETTERS = 18, 27
LATIN = ("Inter", "Helvetica", "Arial", "Liberation Sans", "DejaVu Sans")
OTHER_SCRIPTS = ("Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei", "Nirmala UI")
REAL_TEXT: Any = {"svg.fonttype": "none", "pdf.fonttype": 42, "svg.hashsalt": "clusterlib"}
NO_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}

_settings_lock = threading.Lock()  # Matplotlib's settings are shared by all threads


def figure_bytes(
    picture: Picture,
    legend: Sequence[notes.Entry],
    theme: Theme,
    kind: str,
    dpi: float,
    density: float = PIXELS_AN_INCH,
) -> bytes:
    """A `legend` goes beside the picture, of which `density` pixels make an inch."""
    width, height = picture.view.width + legend_width(legend), picture.view.height
    with _settings_lock, matplotlib.rc_context({**matplotlib.rcParamsDefault, **REAL_TEXT}):
        figure = Figure((width / density, height / density), facecolor=theme.paper)
        share = picture.view.width / width
        _paint(_axes(figure, 0, share, picture.view.width, height), picture, theme)
        if legend:
            _legend(
                _axes(figure, share, 1 - share, legend_width(legend), height), legend, height, theme
            )
        buffer = io.BytesIO()
        figure.savefig(buffer, format=kind, dpi=dpi, metadata=NO_DATE.get(kind))
    return buffer.getvalue()


def legend_width(legend: Sequence[notes.Entry]) -> int:
    names = (lettering.shortened(entry.name, LEGEND_LETTERS) for entry in legend[:50])
    return (
        round(36 + max(map(lettering.width_of, ("and 999 more" * (len(legend) > 10), *names))))
        if legend
        else 0
    )


def _point(axes: Axes) -> float:
    """How many points a pixel of the picture takes."""
    return 72 * axes.bbox.width / axes.figure.dpi / axes.get_xlim()[1]


def _axes(figure: Figure, left: float, share: float, width: int, height: int) -> Axes:
    """In pixels from the top left."""
    axes = figure.add_axes(
        (left, 0, share, 1), xlim=(0, width), ylim=(height, 0), autoscale_on=False
    )
    axes.set_axis_off()
    return axes


def _paint(axes: Axes, picture: Picture, theme: Theme) -> None:
    if picture.image is not None:
        height, width, _ = picture.image.shape
        extent = 0, picture.view.width, picture.view.width * height / width, 0
        axes.imshow(picture.image, extent=extent, aspect="auto", interpolation="none")
    for corners, colour, opacity in picture.patches:
        axes.fill(*np.transpose(corners), color=colour, alpha=opacity, linewidth=0, zorder=1)
    if picture.edges:
        _edges(axes, picture.edges, theme)
    if picture.nodes and len(picture.nodes.circles):
        _nodes(axes, picture.nodes, theme)
    for corners, colour in picture.outlines:
        _outline(axes, corners, colour)
    for text in picture.texts:
        _text(axes, text, theme)


def _edges(axes: Axes, edges: EdgeMarks, theme: Theme) -> None:
    if colours := list(edges.hull_colours):
        opacity, hulls = 0.2 / np.sqrt(len(colours) + 1), list(edges.hulls)
        axes.add_collection(PolyCollection(hulls, facecolors=colours, linewidths=0, alpha=opacity))
        axes.add_collection(
            PolyCollection(
                hulls, facecolors="none", edgecolors=colours, linewidths=_point(axes), alpha=0.5
            )
        )
    lines = edges.lines.reshape(-1, 2, 2)
    for colour, width, opacity, count in edges.runs:
        run, lines = list(lines[:count]), lines[count:]
        axes.add_collection(
            LineCollection(
                run,
                colors=colour,
                linewidths=width * _point(axes),
                alpha=opacity,
                zorder=1,
                capstyle="butt",
            )
        )
    x, y = edges.hubs.reshape(-1, 2).T
    axes.scatter(
        x,
        y,
        s=(4 * _point(axes)) ** 2,
        marker="s",
        color=theme.paper,
        edgecolors=theme.ink,
        linewidths=_point(axes),
    )


def _nodes(axes: Axes, nodes: NodeMarks, theme: Theme) -> None:
    centres, radii = nodes.circles[:, :2], nodes.circles[:, 2]
    rims = {"edgecolors": theme.paper, "linewidths": _point(axes) * (radii > 2.5)}
    placed: dict[str, Any] = {
        "units": "xy",
        "offsets": centres,
        "offset_transform": axes.transData,
        **rims,
    }
    axes.add_collection(
        EllipseCollection(2 * radii, 2 * radii, 0, facecolors=nodes.colours / 255, **placed)
    )
    if nodes.pies.size:
        ends = 360 * np.cumsum(np.insert(nodes.pies[..., 0], 0, 0, axis=1), axis=1) - 90
        wedges = [
            Wedge(
                centres[node],
                radii[node] - 0.5,
                *ends[node, part : part + 2],
                linewidth=0,
                color=nodes.pies[node, part, 1:] / 255,
            )
            for node, part in np.argwhere(nodes.pies[..., 0] > 1e-3)
        ]
        axes.add_collection(PatchCollection(wedges, match_original=True))


def _outline(axes: Axes, corners: list[list[float]], colour: str) -> None:
    is_edge = len(corners) == 2
    path = np.array(corners if is_edge else corners + corners[:2])
    axes.plot(
        *path.T, color=colour, linewidth=1.5 * _point(axes), linestyle="--" if is_edge else "-"
    )


@cache
def _families() -> list[str]:
    installed = set(font_manager.get_font_names())
    return [family for family in (*LATIN, *OTHER_SCRIPTS) if family in installed]


def _text(axes: Axes, text: Text, theme: Theme) -> None:
    font = font_manager.FontProperties(
        family=_families(),
        size=lettering.SIZE * _point(axes),
        weight="bold" if text.is_bold else "normal",
    )
    if text.room:
        width = text_to_path.get_text_width_height_descent(text.text, font, False)[0]
        font.set_size(font.get_size() * min(1, text.room * _point(axes) / (width or 1)))
    is_down = text.align == "down"
    style: dict[str, Any] = {
        "fontproperties": font,
        "parse_math": False,
        "ha": "left" if is_down else text.align,
        "va": "center_baseline",
        "rotation": -90 * is_down,
        "rotation_mode": "anchor",
    }
    if text.badge:
        style["bbox"] = {
            "boxstyle": "round,pad=0.3",
            "fc": theme.paper,
            "ec": text.badge,
            "lw": 1.5 * _point(axes),
        }
    elif text.room:  # the halo is a shape of its own, since an effect would turn the text into one
        halo = [patheffects.Stroke(linewidth=3 * _point(axes), foreground=theme.paper)]
        axes.text(text.x, text.y, text.text, color=theme.paper, path_effects=halo, **style)
    axes.text(text.x, text.y, text.text, color=theme.text, **style)


def _legend(axes: Axes, entries: Sequence[notes.Entry], height: int, theme: Theme) -> None:
    most = max(height // LEGEND_LINE - 3, 1)
    if len(entries) > most:
        entries = [*entries[: most - 1], notes.Entry(f"and {len(entries) - most + 1:,} more")]
    for row, (name, colour, flag) in enumerate(entries):
        y = height / 2 + LEGEND_LINE * (row - (len(entries) - 1) / 2)
        if flag:
            _outline(axes, *notes.key_outline(flag, (12, y), theme))
        elif colour:
            axes.scatter(12, y, s=(10 * _point(axes)) ** 2, color=colour, linewidths=0)
        _text(axes, Text(lettering.shortened(name, LEGEND_LETTERS), 24, y, "left"), theme)
