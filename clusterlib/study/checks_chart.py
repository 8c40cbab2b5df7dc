"""The Checks view: how much the seed matters, and what the method scores on shuffles."""

import numpy as np
import pandas as pd

from clusterlib.analysis.null_model import NullCheck
from clusterlib.network import counted
from clusterlib.render.chart import Chart, Scale
from clusterlib.render.palette import FIRST_COLOURS, GREY
from clusterlib.render.picture import Card, Text
from clusterlib.study.sections import Action, Section
from clusterlib.study.study import Study

UNSTABLE = 0.25  # the share of the pairs of seeds from which a node counts as changing
LISTED = 10


def checks_chart(study: Study, chart: Chart) -> None:
    stability, null = study.findings.stability, study.findings.null
    if stability is None or stability.empty:
        chart.saying("Would another seed say the same? Would a random network score as well?")
        return
    _changes(stability["changes"], chart)
    if null:
        _shuffles(null, chart)


def _changes(changes: pd.Series, chart: Chart) -> None:
    counts, bounds = np.histogram(100 * changes, 10, (0, 100))
    x = Scale("Pairs of seeds in which it changes cluster, %", 0, 100)
    plot = chart.plot(
        (56, 36, chart.width / 2 - 20, chart.height - 44),
        x,
        Scale("Nodes", 0.6, 1.3 * counts.max(), True),
    )
    for count, low, high in zip(counts.tolist(), bounds, bounds[1:], strict=False):
        (left, bottom), (right, top) = plot.points([low, high], [0, count]).tolist()
        chart.box((left + 1, top, right - 1, bottom), FIRST_COLOURS[0])
        facts = [("change in", f"{low:.0f}% to {high:.0f}% of the pairs")]
        chart.cards.append(Card(counted(count, "node"), facts, ((left + right) / 2, top), None))


def _shuffles(null: NullCheck, chart: Chart) -> None:
    mine, values = null.objective, [*null.shuffled, null.objective.value]
    margin = 0.12 * np.ptp(values) or 1
    x = Scale(f"{mine.name}, {mine.direction}", min(values) - margin, max(values) + margin)
    plot = chart.plot(
        (chart.width / 2 + 24, 36, chart.width - 32, chart.height - 44), x, Scale("", 0, 1)
    )
    chart.dots(plot.points(null.shuffled, np.linspace(0.1, 0.5, len(null.shuffled))), GREY, 4)
    chart.dots(plot.points(mine.value, 0.72), FIRST_COLOURS[0], 7)
    for name, value, height in (
        ("shuffles", np.mean(null.shuffled), 0.5),
        ("this network", mine.value, 0.72),
    ):
        ((at_x, at_y),) = plot.points(value, height).tolist()
        chart.texts.append(Text(name, at_x, at_y - 18))
    chart.texts.append(Text("Against chance", plot.box[0], 25, "left", is_bold=True))


def checks_tables(study: Study) -> list[Section]:
    stability, null = study.findings.stability, study.findings.null
    caveat = " Direction is left out of this check." * study.network.is_directed
    sections = [Section("Is it real?", null.verdict + caveat)] if null else []
    if stability is None or stability.empty:
        return sections
    changes = stability["changes"].reset_index(drop=True)
    unstable, title = changes[changes >= UNSTABLE].nlargest(len(changes)), "Does the seed matter?"
    if unstable.empty:
        return [*sections, Section(title, "Hardly: every node nearly always stays in its cluster.")]
    about = (
        f"{len(unstable):,} of {counted(len(changes), 'node')} change cluster between at least"
        f" {UNSTABLE:.0%} of the pairs of seeds."
    )
    rows: list[tuple[str | Action, ...]] = [
        ("All of them", "", "", Action("Select", "select-unstable"))
    ]
    rows += [
        (
            study.network.names.iloc[node],
            study.title_of(stability["cluster"].iloc[node]),
            f"{share:.0%}",
            Action("Show", "focus", [node]),
        )
        for node, share in unstable[:LISTED].items()
    ]
    return [*sections, Section(title, about, ("Node", "Now in", "Changes", ""), rows)]
