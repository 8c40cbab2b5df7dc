"""The Profile view: the best set of each size, and how compact those sets are."""

import numpy as np
import pandas as pd

from clusterlib.analysis.profiles import LOCAL_SPECTRAL, METIS_MQI
from clusterlib.analysis.scores import SCORES, score_table
from clusterlib.network import counted
from clusterlib.render.chart import Chart, Plot, Scale, number
from clusterlib.render.palette import FIRST_COLOURS, GREY
from clusterlib.render.picture import Card, Text
from clusterlib.study.study import Study

COLOURS = {LOCAL_SPECTRAL: FIRST_COLOURS[10], METIS_MQI: FIRST_COLOURS[8]}
MOST_CLUSTERS = 500


def profile_chart(study: Study, chart: Chart) -> None:
    if study.findings.profile is None or study.findings.profile.empty:
        chart.saying("The best set of each size shows whether good clusters exist, and how large.")
    elif study.settings.profile == "scores":
        _scores(study, study.findings.profile, chart)
    elif (measured := study.findings.compactness) is not None and len(measured):
        _compactness(study.findings.profile[: len(measured)], measured, chart)
    else:
        chart.saying("The sets are measured once the search has ended.")


def _scores(study: Study, sets: pd.DataFrame, chart: Chart) -> None:
    found, name, result = study.findings, study.settings.score, study.result
    clusters = (
        score_table(study.network, result.clusters, result.n_clusters) if result else sets[:0]
    )
    clusters = clusters[clusters["size"] > 1][:MOST_CLUSTERS]
    tables = [table for table in (sets, clusters, found.rewired) if table is not None]
    sizes, values = (
        np.concatenate([table[column] for table in tables]) for column in ("size", name)
    )
    way = "higher" if SCORES[name].higher_is_better else "lower"
    y = Scale.around(
        f"{SCORES[name].title}, {way} is better",
        [*values, *(found.bounds or ())],
        not (values < 0).any(),
    )
    box = 64, 40, chart.width - 24, chart.height - 64
    plot = chart.plot(box, Scale.around("Nodes in the set", sizes, is_log=True), y)
    if found.rewired is not None:
        chart.line(plot.points(found.rewired["size"], found.rewired[name]), GREY)
    _bounds(study, plot, sets["size"].max(), chart)
    _series(study, sets, sets[name], SCORES[name].title, plot, chart, is_joined=True)
    points = plot.points(clusters["size"], clusters[name])
    chart.dots(
        points,
        study.subject.cluster_colours[clusters.index],
        np.where(clusters.index == study.lit, 8, 5),
    )
    for (x, y_), (cluster, row) in zip(points.tolist(), clusters.iterrows(), strict=True):
        facts = [("nodes", f"{row['size']:,.0f}"), (SCORES[name].title.lower(), number(row[name]))]
        chart.cards.append(
            Card(study.title_of(cluster), facts, (x, y_), ("spotlight-cluster", cluster))
        )
    key = [
        *COLOURS.items(),
        ("rewired graph", GREY),
        ("large dots: your clusters", FIRST_COLOURS[0]),
    ]
    chart.key(key, 64, chart.height - 14)


def _bounds(study: Study, plot: Plot, largest: int, chart: Chart) -> None:
    spectral, semidefinite = study.findings.bounds or (0, 0)
    for bound, start, name in (
        (spectral, plot.x.low, "no set is below this (spectral bound)"),
        (semidefinite, largest / 2, "no half is below this (semidefinite bound)"),
    ):
        if bound > 0:
            chart.line(ends := plot.points([start, plot.x.high], bound), chart.theme.text, 1)
            chart.texts.append(Text(name, ends[1, 0], ends[1, 1] + 9, "right"))


def _series(
    study: Study | None,
    sets: pd.DataFrame,
    values: pd.Series,
    title: str,
    plot: Plot,
    chart: Chart,
    is_joined: bool = False,
) -> None:
    points = plot.points(sets["size"], values)
    for method, colour in COLOURS.items():
        own = points[sets["method"] == method]
        if is_joined and method == LOCAL_SPECTRAL:  # flow meets some sizes only by accident
            chart.line(own, colour, 1.5)
        chart.dots(own, colour, 2 if is_joined else 3)
    n_selected = len(study.settings.selected) if study else 0
    for row, (size, method, members) in enumerate(
        sets[["size", "method", "members"]].itertuples(index=False)
    ):
        facts = [
            ("found by", method),
            (title.lower(), number(values.iloc[row])),
            ("click", "to select"),
        ]
        chart.cards.append(
            Card(counted(size, "node"), facts, tuple(points[row]), ("profile-set", row))
        )
        if (
            study
            and size == n_selected
            and tuple(study.network.rows_of(members)) == study.settings.selected
        ):
            chart.dots(points[row], chart.theme.text, 5.5)


def _compactness(sets: pd.DataFrame, measured: pd.DataFrame, chart: Chart) -> None:
    middle, x = chart.width / 2, Scale.around("Nodes in the set", sets["size"], is_log=True)
    for left, column, title in (
        (0, "mean_path_length", "Mean path length inside"),
        (middle, "conductance_ratio", "Outer over inner conductance"),
    ):
        values = measured[column].replace(np.inf, np.nan)
        y = Scale.around(title, values, is_log=column == "conductance_ratio")
        plot = chart.plot((left + 52, 64, left + middle - 16, chart.height - 64), x, y)
        _series(None, sets, values, title, plot, chart)
        chart.dots(
            plot.points(sets["size"], values)[~measured["connected"]], chart.theme.paper, 1.7
        )
    chart.key(list(COLOURS.items()), 52, chart.height - 14)
    chart.texts.append(
        Text(
            "Lower is more compact. A hollow dot is a set in pieces.",
            chart.width - 16,
            chart.height - 14,
            "right",
        )
    )
