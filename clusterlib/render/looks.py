"""The choices about how a picture looks, and about the sheet that a figure goes on."""

import math
from dataclasses import dataclass

from clusterlib.parameters import Control, Number, Parameters, Switch, Text, parameter


@dataclass(frozen=True)
class Appearance(Parameters):
    fold_below: int = parameter(
        Number(
            "Fold clusters under",
            'Smaller ones are grey, and listed as "other".',
            1,
            math.inf,
            whole=True,
        ),
        2,
    )
    node_names: bool = parameter(Switch("Node names", "As many as fit."), True)
    cluster_labels: bool = parameter(Switch("Cluster labels", "On those that lie together."), True)
    flags: bool = parameter(
        Switch("Marks", "On PICS's bridges and outliers, and BlackHole's noise."), True
    )
    open_clusters: bool = parameter(
        Switch("Open clusters out", "Shows BlackHole's members."), False
    )
    always_shade: bool = parameter(
        Switch("Always Datashader", "Otherwise, circles take over when few nodes are in view."),
        False,
    )


@dataclass(frozen=True)
class Sheet(Parameters):
    width: float | None = parameter(Number("Width", "In inches, with the legend.", 3, 40))
    height: float | None = parameter(Number("Height", "In inches.", 1.5, 40))
    dpi: int = parameter(
        Number("Resolution", "Pixels an inch. A GIF has 96.", 30, 1200, whole=True), 300
    )
    legend: bool = parameter(Switch("Legend", "Names the colours and marks."), True)


LOOKS: dict[str, Control] = {
    "view": Text(
        "View", "network, overview, matrix, table, model, profile, sweep, checks or compare."
    ),
    "positions": Text("Positions", "A table with x and y for each node, in place of the layout."),
    "colour_by": Text("Colour by", "A node attribute, in place of the clusters."),
    "dark": Switch("Dark", "Light on dark."),
    **Sheet.controls(),
    **Appearance.controls(),
}
