"""The peers, each with its graph ready-made. Those of the cases run in processes of their own."""

from functools import partial
from importlib.util import find_spec
from typing import Any

from benchmarks import inputs
from benchmarks.cases import MEDIUM, Case
from benchmarks.report import beside
from benchmarks.timing import in_new_process, timed

FITS = {
    "DCSBM, γ = 1": ("Leiden", "community_leiden", "modularity"),
    "Label propagation": ("igraph", "community_label_propagation"),
}
READERS = {
    ".csv": ("read_edgelist", {"delimiter": ","}),
    ".graphml": ("read_graphml", {}),
    ".gexf": ("read_gexf", {}),
    ".gml": ("read_gml", {}),
}


def as_igraph(network: Any) -> Any:
    import igraph

    return igraph.Graph(network.n_nodes, network.edges.members.reshape(-1, 2))


def as_networkit(network: Any) -> Any:
    import networkit

    pairs = network.edges.members.reshape(-1, 2).astype("uint64")
    return networkit.GraphFromCoo(tuple(pairs.T.copy()), network.n_nodes)


def of_fit(case: Case, nodes: int, ours: float) -> str:
    if case.title not in FITS or nodes > MEDIUM:
        return ""
    if not find_spec("igraph"):
        return "igraph is not installed"
    title, *call = FITS[case.title]
    return beside(ours, in_new_process(_fit, nodes, *call), title)


def _fit(nodes: int, method: str, *arguments: str) -> float:
    return timed(getattr(as_igraph(inputs.planted(nodes)), method), *arguments)[0]


def of_import(case: Case, nodes: int, ours: float) -> str:
    if case.name not in READERS or nodes > MEDIUM:
        return ""
    return beside(ours, in_new_process(_read, nodes, case.name), "NetworkX")


def _read(nodes: int, ending: str) -> float:
    import networkx

    reader, options = READERS[ending]
    return timed(partial(getattr(networkx, reader), **options), inputs.path_of(nodes, ending))[0]
