"""Binary features from the columns of a node table."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from clusterlib.engine.kernel import Flags
from clusterlib.errors import InputError
from clusterlib.network import Features, Network

MOST_CATEGORIES = 20  # a numeric column with more values is a measure
BINS = 5
# Ids, and what a drawing or an earlier clustering left in the table.
NO_FEATURE = re.compile(
    r".*[a-z]I[dD]|(?i:(.*[\W_])?id|[xyz]|colou?r|cluster( name)?|confidence|share \d+)"
)


def descriptive_columns(network: Network) -> tuple[str, ...]:
    """Those that say what kind a node is, unlike names, ids and coordinates."""
    return tuple(
        name
        for name, values in network.nodes.items()
        if name == network.known_groups
        or (not NO_FEATURE.fullmatch(name) and _tells_kinds_apart(values))
    )


def usual_columns(network: Network, known_groups: str | None = None) -> tuple[str, ...]:
    """The columns that are features unless the person chooses others.

    The known groups are not, whether the network's own or those given. Nor is a column that only
    merges or subdivides them, or one of the shares whose largest names them.
    """
    table = network.nodes
    withheld = [name for name in (network.known_groups, known_groups) if name in table]
    shares = [name for groups in withheld for name in _shares_in(table, table[groups])]
    return tuple(
        name
        for name in descriptive_columns(network)
        if not any(name == groups or _restates(table[name], table[groups]) for groups in withheld)
        and name not in shares
    )


def _shares_in(table: pd.DataFrame, groups: pd.Series) -> list[str]:
    fractions = table.select_dtypes("float")
    fractions = fractions.loc[:, (fractions.ge(0) & fractions.le(1)).all()]
    are_shares = fractions.shape[1] > 1 and _restates(fractions.idxmax(axis=1), groups)
    return list(fractions) if are_shares else []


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
    chosen = {name: network.column(name) for name in columns}
    nothing = Features(
        pd.Index([], dtype="str"), sparse.csr_array((network.n_nodes, 0), dtype=bool)
    )
    parts = [network.features if with_file and network.features else nothing]
    parts += [
        _one_hot(values, is_category=name == network.known_groups)
        for name, values in network.nodes.items()
        if name in chosen
    ]
    names = parts[0].names.append([part.names for part in parts[1:]]).rename("feature")
    return Features(names, sparse.hstack([part.matrix for part in parts], "csr"))


def value_names(network: Network, column: str) -> list[str]:
    """A column's categories, or its quantiles as ranges."""
    return [name.removeprefix(f"{column}: ") for name in gathered(network, [column], False).names]


def having(network: Network, column: str | None, wanted: Sequence[str]) -> Flags:
    """The nodes with any of those values, whatever the letter case, or in any of those ranges."""
    values = network.column(column)
    if not pd.api.types.is_any_real_numeric_dtype(values):
        return (
            values.astype("str")
            .str.casefold()
            .isin([each.casefold() for each in wanted])
            .to_numpy()
        )
    found = np.zeros(len(values), bool)
    for each in wanted:
        try:
            ends = [float(end) for end in each.split(" to ")]
        except ValueError:
            raise InputError(f"{each!r} is not a number, or a range such as 20 to 30.") from None
        found |= values.astype(float).between(min(ends), max(ends)).to_numpy()
    return found


def is_measure(values: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(values) and values.nunique() > MOST_CATEGORIES


def _one_hot(values: pd.Series, is_category: bool) -> Features:
    if is_measure(values) and not is_category:
        codes, _ = pd.factorize((values.rank(method="min") - 1) * BINS // values.count(), sort=True)
        spans = values[codes >= 0].groupby(codes[codes >= 0]).agg(["min", "max"]).to_numpy()
        titles = [
            f"{low:.15g}" if low == high else f"{low:.15g} to {high:.15g}" for low, high in spans
        ]
    else:
        if pd.api.types.is_string_dtype(values):  # letter case makes no other category
            values = values.groupby(values.str.casefold()).transform("min")
        codes, titles = pd.factorize(values, sort=True)
    nodes = np.flatnonzero(codes >= 0)
    cells = np.ones(len(nodes), bool), (nodes, codes[nodes])
    return Features(
        pd.Index([f"{values.name}: {title}" for title in titles], dtype="str"),
        sparse.csr_array(cells, shape=(len(values), len(titles))),
    )
