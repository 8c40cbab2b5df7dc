"""A study as a figure, and its layout's convergence as a GIF. Both yield their progress."""

import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np
from PIL import Image

from clusterlib import methods
from clusterlib.errors import InputError
from clusterlib.forces.moment import LayoutStep
from clusterlib.render import matrix, painter
from clusterlib.render.arrangement import Arrangement
from clusterlib.render.figure import PIXELS_AN_INCH, figure_bytes, legend_width
from clusterlib.render.looks import Sheet
from clusterlib.render.notes import Entry
from clusterlib.render.picture import Picture, Text
from clusterlib.render.scene import Window
from clusterlib.study import views
from clusterlib.study.study import Study
from clusterlib.study.typesetting import typeset
from clusterlib.study.work import Work, outcome

MOST_PIXELS = 64e6
LEAST_WIDTH, LEAST_CHART_WIDTH = 460, 720  # pixels
MOST_FRAMES, FRAME_MILLISECONDS, LAST_MILLISECONDS = 50, 80, 2000
GIF_CHUNKS = 3  # of edges in each frame


def _density(sheet: Sheet, least_width: int) -> float:
    """Pixels an inch. A narrow figure is laid out wider, and then scaled down."""
    return max(PIXELS_AN_INCH, least_width / sheet.width if sheet.width else 0)


def _window(sheet: Sheet, screen: Window, beside: int, density: float, dpi: int) -> Window:
    """What the screen shows, at this size less `beside` pixels."""
    width = round(sheet.width * density) - beside if sheet.width else screen.width
    height = round(sheet.height * density if sheet.height else width * screen.height / screen.width)
    if width * height * (dpi / density) ** 2 > MOST_PIXELS:
        most = f"{MOST_PIXELS / 1e6:.0f} million pixels"
        raise InputError(f"A figure can have {most}. Lower its size or dpi.")
    zoom = min(width / screen.width, height / screen.height)
    camera = screen.camera and (*screen.camera[:2], screen.camera[2] * zoom)
    return screen._replace(width=width, height=height, pixel_ratio=dpi / density, camera=camera)


def figure(study: Study, sheet: Sheet, kind: str) -> Work[bytes]:
    subject, view, mode = study.subject, study.settings.view, study.matrix_mode
    legend: list[Entry] = []
    if sheet.legend and view == "matrix":
        legend = [Entry(*each) for each in matrix.CAPTIONS[mode]] + subject.cluster_key
    elif sheet.legend and view == "network":
        legend = (
            subject.marks_key
            + subject.attribute_key
            + subject.cluster_key * (not subject.colour_by)
        )
    density = _density(
        sheet, LEAST_WIDTH if view in ("network", "overview", "matrix") else LEAST_CHART_WIDTH
    )
    window = _window(sheet, study.window, legend_width(legend), density, sheet.dpi)
    if view == "matrix":
        arranged = Arrangement(study.network, study.result)
        style = matrix.MatrixStyle.of(subject, mode, window, study.block)
        picture = matrix.paint(arranged, style, window.view(arranged.corners(mode)))
    elif view == "network":
        scene = subject.scene(study.layout, window)
        picture = yield from painter.finished(scene, subject.style(window.pixel_ratio))
    else:
        above = views.charted(study, window)[0] if view in views.CHARTED else None
        picture = typeset(views.tables(study), window.width, window.theme, above)
    yield "Writing the figure."
    return figure_bytes(picture, legend, window.theme, kind, sheet.dpi, density)


def animation(study: Study, sheet: Sheet) -> Work[bytes]:
    """The layout is run again from its start, in the colours of the finished clustering."""
    window = _window(sheet, study.window._replace(camera=None), 0, PIXELS_AN_INCH, PIXELS_AN_INCH)
    moments: list[LayoutStep] = []
    for moment in _moments(study):
        yield f"Running the layout: iteration {moment.iteration}."
        if not moments or moment.iteration % 3 == 0 or moment.settled:
            moments.append(moment)
    moments = [
        moments[place]
        for place in np.unique(np.linspace(0, len(moments) - 1, MOST_FRAMES).astype(int))
    ]
    everywhere = np.concatenate([each.turned(*window.turn)[0] for each in moments[::-4]])
    window = window._replace(camera=window.view(everywhere)[:3])
    frames: list[Image.Image] = []
    for moment in moments:
        yield f"Drawing frame {len(frames) + 1} of {len(moments)}."
        frames.append(_frame(study, moment, window))
    durations, buffer = [FRAME_MILLISECONDS] * (len(frames) - 1) + [LAST_MILLISECONDS], io.BytesIO()
    frames[0].save(
        buffer, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )
    return buffer.getvalue()


def _moments(study: Study) -> Iterator[LayoutStep]:
    if not study.settings.chosen.moves_nodes:
        return study.layout_steps()
    method, seed, given = study.settings.origin(study.network)
    steps = methods.steps(study.network, method, seed, **given)
    return (motion for motion, _ in groupby(step.motion for step in steps) if motion)


def _frame(study: Study, moment: LayoutStep, window: Window) -> Image.Image:
    subject = study.subject if moment.settled else study.subject.in_motion
    picture: Picture = outcome(
        painter.finished(subject.scene(moment, window), subject.style(1), GIF_CHUNKS)
    )
    counter = Text(f"Iteration {moment.iteration}", 10, window.height - 12, "left")
    png = figure_bytes(
        replace(picture, texts=(*picture.texts, counter)), (), window.theme, "png", PIXELS_AN_INCH
    )
    return Image.open(io.BytesIO(png)).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
