"""Networks that are always at hand, offline."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from clusterlib.files import objects
from clusterlib.generators.blockmodels import blockmodel, mixed_blockmodel
from clusterlib.listing import Listing
from clusterlib.shipped import shipped_folder

OPENING_SAMPLE = "campus"


@dataclass(frozen=True)
class Sample:
    """`source` gives something that `load` takes."""

    title: str
    about: str
    source: Callable[[], Any]


def _networkx(name: str) -> Any:
    import networkx  # slow to import

    return getattr(networkx, name)()


def _karate() -> Listing:
    return replace(objects.from_networkx(_networkx("karate_club_graph")), weights=None, notes=())


def _southern_women() -> list[list[str]]:
    attendance = _networkx("davis_southern_women_graph")
    return [list(attendance[event]) for event in attendance.graph["bottom"]]


SAMPLES = {
    "campus": Sample(
        "Campus meetings",
        "A generated hypergraph: teams within departments within faculties.",
        lambda: shipped_folder("sample_data") / "campus",
    ),
    "karate": Sample(
        "Karate club", "Friendships in a club that split in two (Zachary, 1977).", _karate
    ),
    "les-miserables": Sample(
        "Les Misérables",
        "Characters who share a chapter (Knuth, 1993).",
        lambda: _networkx("les_miserables_graph"),
    ),
    "southern-women": Sample(
        "Southern Women",
        "A hypergraph of who attended each event (Davis, Gardner and Gardner, 1941).",
        _southern_women,
    ),
    "papers": Sample(
        "Papers and keywords",
        "A generated graph whose nodes have features.",
        lambda: shipped_folder("sample_data") / "papers",
    ),
    "overlapping": Sample(
        "Overlapping groups",
        "A generated graph in which nodes have a share in each of four groups.",
        lambda: mixed_blockmodel(160, 1800, 4),
    ),
    "cores": Sample(
        "Cores and peripheries",
        "A generated graph of three cores, each with a periphery that links only to it.",
        lambda: blockmodel(900, 9000, 6, "core-periphery", mixing=0.05),
    ),
    "planted-10k": Sample(
        "Planted groups, 10k",
        "A generated graph with 30 groups.",
        lambda: blockmodel(10_000, 100_000, 30, mixing=0.25, degree_spread=0.4, size_ratio=6),
    ),
    "planted-100k": Sample(
        "Planted groups, 100k",
        "A generated graph with 100 groups.",
        lambda: blockmodel(100_000, 1_000_000, 100, mixing=0.25, degree_spread=0.3, size_ratio=6),
    ),
}
