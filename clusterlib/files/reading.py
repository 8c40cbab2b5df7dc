"""The choices that decide how a file is read."""

from dataclasses import dataclass
from typing import Literal, get_args

from clusterlib.listing import WeightRule
from clusterlib.parameters import Choice, Parameters, Switch, Text, parameter

Shape = Literal[
    "guess",
    "pairs",
    "memberships",
    "hyperedges",
    "lists",
    "adjacency",
    "bipartite",
    "incidence",
    "incidence-by-row",
]
SHAPES: dict[Shape, str] = {
    "pairs": "each row as an edge",
    "memberships": "each row as one member of a hyperedge",
    "hyperedges": "each row as a hyperedge",
    "lists": "the list in one cell of each row as a hyperedge",
    "adjacency": "an adjacency matrix",
    "bipartite": "a matrix of edges between its rows and its columns",
    "incidence": "a matrix with a node in each row and a hyperedge in each column",
    "incidence-by-row": "a matrix with a hyperedge in each row and a node in each column",
}
MATRICES = ("adjacency", "bipartite", "incidence", "incidence-by-row")
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
SEPARATOR_NAMES = {mark: name for name, mark in SEPARATORS.items()}
NO_WEIGHT = "none"


@dataclass(frozen=True)
class Reading(Parameters):
    """What is left as None is guessed. A column is given by its heading, or its number from 1."""

    shape: Shape | None = parameter(
        Choice("Shape", "What the rows of a table stand for.", tuple(SHAPES))
    )
    separator: str | None = parameter(
        Choice("Separator", "What stands between the values of a row.", tuple(SEPARATORS))
    )
    header: bool | None = parameter(Switch("Header", "Whether the first row names the columns."))
    encoding: str | None = parameter(Text("Encoding", "Such as utf-8, cp1252 or shift-jis."))
    sheet: str | None = parameter(Text("Sheet", "The sheet of a workbook that holds the edges."))
    source: str | None = parameter(
        Text("Source", "The column of an edge's first end, of the groups, or of the lists.")
    )
    target: str | None = parameter(
        Text("Target", "The column of an edge's second end, or of the members.")
    )
    weight: str | None = parameter(
        Text("Weight", f"The column or edge attribute that holds the weights, or {NO_WEIGHT}.")
    )
    directed: bool | None = parameter(Switch("Directed", "Overrides what the file says."))
    weights: WeightRule | None = parameter(
        Choice(
            "Weights",
            "Keep them all, keep only the edges of positive weight, or count each edge as 1.",
            get_args(WeightRule),
        )
    )

    def __post_init__(self) -> None:
        if self.shape == "guess":
            object.__setattr__(self, "shape", None)
        if str(self.separator) in SEPARATOR_NAMES:
            object.__setattr__(self, "separator", SEPARATOR_NAMES[str(self.separator)])
        super().__post_init__()


GUESS = Reading()
