"""Every method, view, import and export: what the library, the command and the page each run."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

SIZES = SMALL, MEDIUM, LARGE = 1000, 100_000, 1_000_000  # nodes


@dataclass(frozen=True)
class Case:
    """Unless the run is thorough, it goes up to `in_library` nodes there, and up to `elsewhere`."""

    title: str
    name: str  # of the method or the view, or the end of the file's name
    in_library: int = LARGE
    elsewhere: int = MEDIUM
    options: Mapping[str, Any] = field(default_factory=dict)


METHODS = (
    Case("HMLL", "hmll", elsewhere=LARGE),
    Case("DCSBM, γ = 1", "dcsbm", elsewhere=LARGE, options={"model": "assortative", "gamma": 1}),
    Case("DCSBM, γ learnt", "dcsbm", options={"model": "assortative"}),
    Case("DCSBM, general", "dcsbm"),
    Case("DCSBM, β = 1", "dcsbm", MEDIUM, SMALL, {"beta": 1}),
    Case("PICS", "pics"),
    Case("MMSB, 10 groups", "mmsb", MEDIUM, options={"groups": 10}),
    Case("Label propagation", "propagation"),
    Case("Spectral", "spectral", MEDIUM, SMALL),
    Case("BlackHole", "blackhole"),
    Case("k-means", "kmeans", MEDIUM, SMALL),
)
VIEWS = (
    Case("Overview", "overview", elsewhere=LARGE),
    Case("Matrix", "matrix", elsewhere=LARGE),
    Case("Table", "table"),
    Case("Model", "model"),
    Case("Profile", "profile", SMALL, SMALL),
    Case("Sweep", "sweep", MEDIUM, SMALL),
    Case("Checks", "checks", MEDIUM, SMALL),
    Case("Compare", "compare", SMALL, SMALL),
    Case("Network", "network"),
)
IMPORTS = (
    Case("CSV", ".csv", elsewhere=LARGE),
    Case("Parquet", ".parquet"),
    Case("Excel", ".xlsx", SMALL, SMALL),
    Case("Matrix Market", ".mtx"),
    Case("hMETIS", ".hgr"),
    Case("Pajek", ".net", MEDIUM, SMALL),
    Case("GraphML", ".graphml", MEDIUM),
    Case("GEXF", ".gexf", MEDIUM, SMALL),
    Case("GML", ".gml", MEDIUM, SMALL),
    Case("HIF", ".hif", MEDIUM, SMALL),
    Case("Node-link JSON", ".links.json", MEDIUM, SMALL),
    Case("XGI JSON", ".xgi.json", MEDIUM, SMALL),
    Case("Workspace", ".clusterlib"),
)
EXPORTS = (
    Case("PNG", ".png", MEDIUM),
    Case("SVG", ".svg", MEDIUM, SMALL),
    Case("PDF", ".pdf", MEDIUM, SMALL),
    Case("GIF", ".gif", MEDIUM, SMALL),
    Case("Nodes as CSV", ".csv", elsewhere=LARGE),
    Case("Clusters as CSV", ".csv", options={"table": "clusters"}),
    Case("Excel", ".xlsx", MEDIUM, SMALL),
    Case("GEXF", ".gexf", MEDIUM),
    Case("GraphML", ".graphml"),
    Case("HIF", ".hif.json", MEDIUM),
    Case("Workspace", ".clusterlib"),
    Case("Script", ".py"),
    Case("Methods note", ".txt"),
)
KINDS = {"Fit": METHODS, "View": VIEWS, "Import": IMPORTS, "Export": EXPORTS}


class Extent(NamedTuple):
    sizes: tuple[int, ...]
    is_thorough: bool

    @property
    def is_trial(self) -> bool:
        return self.sizes != SIZES

    def cells(
        self, kind: str, nodes: int, measure: Callable[[Case], str], is_library: bool = False
    ) -> Iterable[tuple[str, str]]:
        """The title and the measure of each case of that kind. Each is printed as it comes."""
        for case in KINDS[kind]:
            is_due = self.is_thorough or nodes <= (
                case.in_library if is_library else case.elsewhere
            )
            title, cell = f"{kind}: {case.title}", measure(case) if is_due else "not run"
            print(f"{nodes:,} nodes. {title}: {cell}", flush=True)
            yield title, cell
