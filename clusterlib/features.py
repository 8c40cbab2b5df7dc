"""Binary features from the columns of a node table."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from clusterlib.errors import InputError
from clusterlib.network import Features, Network

MOST_CATEGORIES = 20  # a numeric column with more values is a measure
BINS = 5
# Ids, and what a drawing or an earlier clustering left in the table.
NO_FEATURE = re.compile(
    r".*[a-z]I[dD]|(?i:(.*[\W_])?id|[xyz]|colou?r|cluster( name)?|confidence|share \d+)"
)


def usual_columns(network: Network, known_groups: str | None = None) -> tuple[str, ...]:
    """The columns that are features unless the person chooses others.

    Names, ids and coordinates are not. Nor are the known groups, the network's own or those given,
    or a column that only merges or subdivides them.
    """
    table = network.nodes
    withheld = [table[name] for name in (network.known_groups, known_groups) if name in table]
    return tuple(
        name
        for name, values in table.items()
        if not NO_FEATURE.fullmatch(name)
        and name not in (network.known_groups, known_groups)
        and _tells_kinds_apart(values)
        and not any(_restates(values, groups) for groups in withheld)
    )


def _tells_kinds_apart(values: pd.Series) -> bool:
    distinct, filled = values.nunique(), values.count()
    if pd.api.types.is_numeric_dtype(values):
        is_id = distinct == filled and (values.dropna() % 1 == 0).all()
        return distinct > 1 and not is_id
    return 1 < distinct <= filled / 2


def _restates(values: pd.Series, groups: pd.Series) -> bool:
    both = pd.DataFrame({"value": values, "group": groups}).dropna()
    pairs = len(both.drop_duplicates())
    return 0 < pairs <= len(both) / 2 and pairs in both.nunique().tolist()


def gathered(network: Network, columns: Sequence[str], with_file: bool = True) -> Features:
    """The network's own features, and then one for each category or quantile of each column."""
    if unknown := [name for name in columns if name not in network.nodes]:
        known = ", ".join(network.nodes.columns) or "none"
        raise InputError(f"The nodes have no column {unknown[0]!r}. They have: {known}.")
    nothing = Features(
        pd.Index([], dtype="str"), sparse.csr_array((network.n_nodes, 0), dtype=bool)
    )
    parts = [network.features if with_file and network.features else nothing]
    parts += [
        _one_hot(values, is_category=name == network.known_groups)
        for name, values in network.nodes.items()
        if name in columns
    ]
    names = parts[0].names.append([part.names for part in parts[1:]]).rename("feature")
    return Features(names, sparse.hstack([part.matrix for part in parts], "csr"))


def is_measure(values: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(values) and values.nunique() > MOST_CATEGORIES


def _one_hot(values: pd.Series, is_category: bool) -> Features:
    if is_measure(values) and not is_category:
        codes, _ = pd.factorize((values.rank(method="min") - 1) * BINS // values.count(), sort=True)
        spans = values[codes >= 0].groupby(codes[codes >= 0]).agg(["min", "max"]).to_numpy()
        titles = [f"{low:g}" if low == high else f"{low:g} to {high:g}" for low, high in spans]
    else:
        codes, titles = pd.factorize(values, sort=True)
    nodes = np.flatnonzero(codes >= 0)
    cells = np.ones(len(nodes), bool), (nodes, codes[nodes])
    return Features(
        pd.Index([f"{values.name}: {title}" for title in titles], dtype="str"),
        sparse.csr_array(cells, shape=(len(values), len(titles))),
    )
