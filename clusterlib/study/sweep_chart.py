"""The Sweep view: curves over one parameter, or a map over γ and β."""

from itertools import groupby

import numpy as np
import pandas as pd

from clusterlib.render.chart import Chart, Scale, number
from clusterlib.render.palette import FIRST_COLOURS
from clusterlib.render.picture import Card, Text
from clusterlib.study.study import Study
from clusterlib.study.sweeping import Plan

BLUE, ORANGE, STABLE, PURPLE = (FIRST_COLOURS[index] for index in (0, 8, 3, 4))
MEASURES = {
    "clusters": ("clusters", "Clusters"),
    "seed-agreement": ("seed_ari", "ARI between seeds"),
    "known-groups": ("known_ari", "ARI with the known groups"),
}


def by_setting(fits: pd.DataFrame) -> pd.DataFrame:
    """A row a setting. The number of clusters is that of the first seed, which a click loads."""
    means = {"clusters": "first", "seed_ari": "mean", "known_ari": "mean", "stable": "all"}
    return fits.groupby(np.arange(len(fits)) // fits["seed"].nunique()).agg(means)


def sweep_chart(study: Study, chart: Chart) -> None:
    plan, fits = study.findings.plan, study.findings.sweep
    if plan is None or fits is None or fits.empty:
        chart.saying("A sweep shows whether another setting would say otherwise.")
        return
    table = by_setting(fits)
    shown = next(
        (index for index in table.index if plan.setting(index) == study.settings.given), None
    )
    (_map if len(plan.rows) > 1 else _curves)(study, plan, table, shown, chart)


def _card(plan: Plan, table: pd.DataFrame, index: int, at: tuple[float, float]) -> Card:
    row, column = divmod(index, len(plan.across))
    values = table.loc[index]
    facts = [
        (title, number(values[name])) for name, title in MEASURES.values() if pd.notna(values[name])
    ]
    facts += [("Stable", "yes" if values["stable"] else "no"), ("Click", "to load it")]
    name = f"{plan.name} = {plan.across[column]:g}, {plan.rows[row]}".rstrip(", ")
    return Card(name, facts, at, ("swept", index))


def _curves(study: Study, plan: Plan, table: pd.DataFrame, shown: int | None, chart: Chart) -> None:
    across, x = (
        np.array(plan.across[: len(table)]),
        Scale.around(plan.name, plan.across, is_log=True),
    )
    right, middle, bottom = chart.width - 24, (chart.height - 30) / 2, chart.height - 64
    upper = chart.plot(
        (64, 36, right, middle - 22),
        x._replace(title=""),
        Scale.around("Clusters", table["clusters"], True),
    )
    lower = chart.plot((64, middle + 14, right, bottom), x, Scale("Agreement (ARI)", 0, 1.04))
    for is_stable, run in groupby(table.index, table["stable"].get):
        if is_stable:
            start, stop = upper.points(across[list(run)][[0, -1]], 1)[:, 0]
            chart.box((start - 6, 36, stop + 6, bottom), STABLE, 0.14)
    for plot, column, colour in (
        (upper, "clusters", BLUE),
        (lower, "seed_ari", PURPLE),
        (lower, "known_ari", ORANGE),
    ):
        points = plot.points(across, table[column].astype(float))
        chart.line(points, colour)
        chart.dots(points, colour, np.where(table.index == shown, 7, 4))
        chart.cards += [
            _card(plan, table, index, tuple(at)) for index, at in enumerate(points.tolist())
        ]
    known = [("with the known groups", ORANGE)] * bool(table["known_ari"].notna().any())
    chart.key([("between seeds", PURPLE), *known, ("stable range", STABLE)], 64, chart.height - 14)
    chart.reach = 30


def _map(study: Study, plan: Plan, table: pd.DataFrame, shown: int | None, chart: Chart) -> None:
    column, title = MEASURES[study.settings.sweep]
    values = table[column].astype(float)
    tones = (
        np.log(values + 1) / np.log(values.max() + 1) if column == "clusters" else values.clip(0)
    )
    xs = np.linspace(104, chart.width - 24, len(plan.across) + 1)
    ys = np.linspace(52, chart.height - 64, len(plan.rows) + 1)
    for index in table.index:
        row, place = divmod(index, len(plan.across))
        left, top, right, bottom = (
            xs[place] + 1.5,
            ys[row] + 1.5,
            xs[place + 1] - 1.5,
            ys[row + 1] - 1.5,
        )
        chart.box(
            (left, top, right, bottom), BLUE, 0.05 + 0.55 * float(np.nan_to_num(tones[index]))
        )
        middle = (left + right) / 2, (top + bottom) / 2
        text = (
            number(values[index])
            if column == "clusters" or pd.isna(values[index])
            else f"{values[index]:z.2f}"
        )
        chart.texts.append(Text(text, *middle))
        chart.cards.append(_card(plan, table, index, middle))
        if table["stable"][index]:
            chart.dots([right - 8, top + 8], STABLE, 4.5)
        if index == shown:
            chart.line(
                [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]],
                chart.theme.text,
            )
    chart.texts += [
        Text(name, xs[0] - 8, y, "right")
        for name, y in zip(plan.rows, (ys[1:] + ys[:-1]) / 2, strict=True)
    ]
    chart.texts += [
        Text(number(each), x, ys[-1] + 11)
        for each, x in zip(plan.across, (xs[1:] + xs[:-1]) / 2, strict=True)
    ]
    chart.texts += [
        Text(plan.name, xs.mean(), ys[-1] + 27),
        Text(title, xs[0], ys[0] - 13, "left", is_bold=True),
    ]
    chart.key(
        [("stable: the seeds agree, and so does a neighbour", STABLE)], xs[0], chart.height - 14
    )
    chart.reach = float(np.hypot(xs[1] - xs[0], ys[1] - ys[0])) / 2
