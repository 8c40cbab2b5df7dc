"""Writing XML a column at a time, for GraphML and GEXF."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from clusterlib.errors import InputError
from clusterlib.files import frames
from clusterlib.network import Network

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
FORBIDDEN = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
ESCAPES |= {space: f"&#{ord(space)};" for space in "\t\n\r"}


def refuse_control_characters(texts: pd.Series, holder: str) -> None:
    if len(faulty := texts[texts.str.contains(FORBIDDEN)]):
        raise InputError(
            f"{holder} cannot hold the control character in {faulty.iloc[0][:60]!r}."
            " Remove it, or save in another format."
        )


def escaped(values: Iterable[Any]) -> pd.Series:
    texts = pd.Series(values).astype("str").reset_index(drop=True)
    refuse_control_characters(texts, "XML")
    for character, escape in ESCAPES.items():
        texts = texts.str.replace(character, escape, regex=False)
    return texts


def column_of(values: pd.Series) -> tuple[str, pd.Series]:
    """The XML type of a column, and its values as text, missing where they are missing."""
    if types.is_bool_dtype(values):
        return "boolean", escaped(values).str.lower()
    if types.is_integer_dtype(values):
        return "long", escaped(values)
    if types.is_float_dtype(values):
        return "double", escaped(values).str.replace("inf", "Infinity")
    return "string", escaped(values)


def edge_columns(network: Network) -> tuple[pd.Series, pd.Series, pd.Series]:
    """The sources, targets and weights of the arcs, or else of the edges between pairs."""
    _, members, weights = network.arcs or network.graph.edges
    ids = escaped(network.nodes.index).array
    sources, targets = (pd.Series(ids.take(members[end::2].astype(np.int64))) for end in (0, 1))
    return sources, targets, frames.as_text(pd.Series(weights))


def description(network: Network) -> str:
    projected = (
        ": the clique projection of a hypergraph. Each pair within a hyperedge of k members has"
        " 1 / (k - 1) of its weight."
    )
    return escaped([re.sub(FORBIDDEN, "", network.name) + projected * network.is_hypergraph])[0]


def joined(*parts: str | pd.Series) -> bytes:
    return b"".join(
        (part if isinstance(part, str) else "".join(part.tolist())).encode() for part in parts
    )
