"""The Recovery view: curves over a generator's first slider, or maps over its first two."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from clusterlib.analysis.recovery import Survey
from clusterlib.network import counted
from clusterlib.render.chart import Chart, Plot, Scale
from clusterlib.render.palette import FIRST_COLOURS, GREY
from clusterlib.render.picture import Card, Text
from clusterlib.study.recovering import survey_of
from clusterlib.study.study import Study

BLUE, ORANGE, RED = (FIRST_COLOURS[index] for index in (0, 1, 2))
AGREEMENT = "Agreement with the planted groups (ARI)"


class Series(NamedTuple):
    """One method's columns in the table."""

    name: str
    detail: str
    ari: str
    clusters: str
    colour: str

    @property
    def title(self) -> str:
        return self.name + self.detail


class Plotted(NamedTuple):
    """`sliders` are those that move, and `now` is where they stand."""

    survey: Survey
    table: pd.DataFrame
    series: list[Series]
    sliders: dict[str, Any]
    now: list[float]

    def card(self, row: Any, at: Any) -> Card:
        point = {name: row[name] for name in self.sliders}
        name = "; ".join(f"{self.sliders[key].label} = {each:g}" for key, each in point.items())
        if row["problem"]:
            return Card(name, [("No result", row["problem"])], tuple(at), None)
        facts = [
            (each.name, f"ARI {row[each.ari]:z.2f}, {counted(int(row[each.clusters]), 'cluster')}")
            for each in self.series
        ]
        return Card(name, [*facts, ("Click", "to draw it")], tuple(at), ("redraw", point))

    @property
    def rows(self) -> list[dict[str, Any]]:
        return list(self.table.to_dict("records"))


def recovery_chart(study: Study, chart: Chart) -> None:
    settings, table = study.settings, study.findings.recovery
    if not (settings.draw and (survey := survey_of(settings))):
        chart.saying("Choose a generator that plants groups, to see where they can be found.")
        return
    detail = " on the projection" if study.whole.is_hypergraph else ", γ = 1"
    louvain = Series("Louvain", detail, "louvain_ari", "louvain_clusters", GREY)
    series = [Series(settings.chosen.title, "", "ari", "clusters", BLUE), louvain]
    generator = settings.draw.generator
    found = Plotted(
        survey,
        survey.table() if table is None else table,  # a new network's analysis has yet to start
        [louvain._replace(colour=BLUE)] if survey.is_louvain else series,
        {name: generator.controls()[name] for name in generator.axes},
        [getattr(generator, name) for name in generator.axes],
    )
    (_curves if len(generator.axes) == 1 else _maps)(found, chart)


def _curves(found: Plotted, chart: Chart) -> None:
    ((name, slider),), table = found.sliders.items(), found.table
    x = Scale(slider.label, slider.low, slider.high, slider.log)
    right, bottom = chart.width - 24, chart.height - 64
    middle = 0.62 * bottom
    counts = Scale.around("Clusters found", table[[each.clusters for each in found.series]], True)
    upper = chart.plot((56, 36, right, middle), x._replace(title=""), Scale(AGREEMENT, 0, 1.04))
    lower = chart.plot((56, middle + 36, right, bottom), x, counts)
    for plot in (upper, lower):
        chart.line(plot.points(found.now, [plot.y.low, plot.y.high]), ORANGE, 2.5)
        for each in found.series[::-1]:
            points = plot.points(table[name], table[each.ari if plot is upper else each.clusters])
            chart.line(points, each.colour, 2.5)
            chart.dots(points, each.colour, 4)
            chart.cards += map(found.card, found.rows, np.nan_to_num(points, nan=bottom).tolist())
    key = [(each.title, each.colour) for each in found.series]
    chart.key([*key, ("the network on show", ORANGE)], 56, chart.height - 14)
    chart.reach = 30


def _maps(found: Plotted, chart: Chart) -> None:
    stops, count = found.survey.stops, len(found.series)
    x, y = (
        Scale(found.sliders[name].label, 1.5 * own[0] - own[1] / 2, 1.5 * own[-1] - own[-2] / 2)
        for name, own in stops.items()
    )
    side = max(min(chart.width / count - 64, chart.height - 140), 40)
    margin, top = (chart.width - count * (side + 56)) / 2 + 40, (chart.height - side - 32) / 2
    lines = found.survey.generator.thresholds()
    thresholds = list(zip(lines, (RED, chart.theme.text), strict=False))
    for place, each in enumerate(found.series):
        left = margin + place * (side + 56)
        plot = chart.plot((left, top, left + side, top + side), x, y, has_grid=False)
        chart.texts.append(Text(each.title, left + side / 2, top - 34, is_bold=True))
        _cells(found, each, plot, chart)
        for name, colour in thresholds:
            chart.line(plot.points(*lines[name]), colour, 2.5)
        chart.dots(plot.points(*found.now), chart.theme.paper, 8)
        chart.dots(plot.points(*found.now), ORANGE, 6)
    chart.key([("recovered (ARI)", BLUE), ("on show", ORANGE)], margin, top + side + 48)
    chart.key(
        [(f"the paper's {name}", colour) for name, colour in thresholds], margin, top + side + 66
    )


def _cells(found: Plotted, series: Series, plot: Plot, chart: Chart) -> None:
    """Until a cell has its own result, it has the tone of the nearest that does."""
    if found.table.empty:
        return
    across, up = found.survey.stops.values()
    done = plot.points(*(found.table[name] for name in found.sliders))
    tones = found.table[series.ari].fillna(0).clip(0).to_numpy()
    reach = (plot.box[2] - plot.box[0]) / len(across) / 2
    for middle in plot.points(np.repeat(across, len(up)), np.tile(up, len(across))):
        tone = tones[np.linalg.norm(done - middle, axis=1).argmin()]
        chart.box((*middle - reach + 0.5, *middle + reach - 0.5), BLUE, 0.06 + 0.94 * float(tone))
    chart.cards += map(found.card, found.rows, done.tolist())
    chart.reach = reach * 2**0.5
