"""Every case through the page, from the request to the painted answer."""

from benchmarks import inputs
from benchmarks.browsing import AT_REST, IDLE, OPENED, WatchedPage, app_page
from benchmarks.cases import Case, Extent
from benchmarks.report import by_size
from benchmarks.timing import cost
from clusterlib.study.analyses import ANALYSES


def measured(page: WatchedPage, *intents: tuple, until: str = IDLE) -> str:
    peak, seconds = page.peak(), page.timed(*intents, until=until)
    if page.tab.locator("#notice .error").count():
        page.timed(("dismiss",))
        return "refused"
    return cost(seconds, peak.kilobytes)


def column(extent: Extent, nodes: int) -> dict[str, str]:
    def importing(case: Case) -> str:
        cell = measured(page, ("path", str(inputs.path_of(nodes, case.name))), until=OPENED)
        page.timed(("cancel",), ("step",))  # which also pauses the layout
        return cell

    def fitting(case: Case) -> str:
        typed = ((f"type:{name}", str(value)) for name, value in case.options.items())
        return measured(page, ("untuned", case.name), *typed, until=f"{IDLE} && now.facts.final")

    def viewing(case: Case) -> str:
        return measured(page, ("view", case.name), *[("analyse",)] * (case.name in ANALYSES))

    def exporting(case: Case) -> str:
        file = case.options.get("table", "") + case.name
        return measured(page, ("export", {"file": file, "sheet": {}}))

    saved = str(inputs.path_of(nodes, ".clusterlib"))
    with app_page() as page:
        page.watch()
        page.timed(("path", saved), until=f"({OPENED}) && {IDLE}")
        views = dict(extent.cells("View", nodes, viewing))
        page.timed(("view", "network"), until=AT_REST)
        exports = dict(extent.cells("Export", nodes, exporting))
        fits = dict(extent.cells("Fit", nodes, fitting))
    with app_page() as page:
        page.watch()
        imports = dict(extent.cells("Import", nodes, importing))
    return imports | fits | views | exports


def every_case(extent: Extent) -> str:
    return by_size({nodes: column(extent, nodes) for nodes in extent.sizes})
