"""The views other than the network and the matrix, as pictures and as tables."""

from clusterlib.methods.pics import PICSStep
from clusterlib.render.chart import Chart
from clusterlib.render.picture import Picture
from clusterlib.render.scene import Window
from clusterlib.study.checks_chart import checks_chart, checks_tables
from clusterlib.study.compare_chart import compare_picture
from clusterlib.study.comparing import Pair, comparison_tables
from clusterlib.study.model_tables import model_tables, size_section
from clusterlib.study.overview import overview_picture
from clusterlib.study.profile_chart import profile_chart
from clusterlib.study.recovery_chart import recovery_chart
from clusterlib.study.sections import Section
from clusterlib.study.study import Study
from clusterlib.study.sweep_chart import sweep_chart
from clusterlib.study.tables import cluster_section

PLOTTED = {
    "profile": profile_chart,
    "sweep": sweep_chart,
    "checks": checks_chart,
    "recovery": recovery_chart,
}
CHARTED = (*PLOTTED, "overview", "compare")


def charted(study: Study, window: Window) -> tuple[Picture, Chart]:
    """The picture, and the chart that knows its cards."""
    view, chart = study.settings.view, Chart(window)
    if view in PLOTTED:
        PLOTTED[view](study, chart)
        return chart.picture(), chart
    if not study.result:
        return chart.saying("This fills in once there are clusters.").picture(), chart
    if view == "overview":
        return overview_picture(study, window, chart), chart
    return compare_picture(study, Pair.of(study), window, chart), chart


def tables(study: Study) -> list[Section]:
    """Those that the view consists of, or that go below its chart."""
    view, result = study.settings.view, study.result
    if view == "checks":
        return checks_tables(study)
    if result and view == "compare":
        return comparison_tables(study, Pair.of(study))
    if result and view == "model":
        sizes = [] if isinstance(result, PICSStep) else [size_section(result)]
        return sizes + model_tables(result, study.remarks)
    return [cluster_section(study)] if result and view == "table" else []
