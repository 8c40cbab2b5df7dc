"""Finding a node by its name or id."""

import dash_mantine_components as dmc
import numpy as np

from clusterlib.network import Network
from clusterlib.render.lettering import shortened
from clusterlib.ui.widgets import icon, select

MOST_MATCHES = 12


def box() -> dmc.Select:
    return select(
        "find",
        "Search nodes",
        data=[],
        size="sm",
        w=160,
        searchable=True,
        placeholder="Search nodes",
        nothingFoundMessage="Type part of a name, or an id.",
        leftSection=icon("search"),
        className="search",
        classNames={"dropdown": "search-matches"},
        comboboxProps={"width": 320, "position": "bottom-end"},
    )


def matches(network: Network, text: str) -> list[dict[str, str]]:
    """Those that are just that, then those that start with it, and the best connected first."""
    text, ids = text.strip().lower(), network.nodes.index
    names, is_id = network.names.str.lower(), ids.str.lower() == text
    rows = np.flatnonzero(names.str.contains(text, regex=False) | is_id)
    is_exact, is_start = (
        (names.iloc[rows] == text) | is_id[rows],
        names.iloc[rows].str.startswith(text),
    )
    order = np.lexsort((-network.degrees[rows], ~is_start, ~is_exact))
    return [
        {"value": str(row), "label": _label(network.names.iloc[row], ids[row])}
        for row in rows[order[:MOST_MATCHES]].tolist()
    ]


def _label(name: str, node_id: str) -> str:
    return name if name == node_id else f"{name} ({shortened(node_id)})"
