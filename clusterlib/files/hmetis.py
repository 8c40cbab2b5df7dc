"""hMETIS: a line of counts, a line for each hyperedge, and perhaps a weight for each node."""

from dataclasses import replace

import numpy as np
import pandas as pd

from clusterlib.errors import InputError
from clusterlib.files import delimited, limits, numbers
from clusterlib.files.packing import File
from clusterlib.files.reading import NO_WEIGHT, Reading
from clusterlib.listing import Listing


def read_hmetis(file: File, reading: Reading) -> Listing:
    rows, _ = delimited.read_numbers(file, reading.encoding)
    counts = numbers.counts_in_first_row(rows, 2, "the numbers of hyperedges and nodes")
    n_edges, n_nodes, code = [*counts, 0][:3]
    limits.check(file.name, n_nodes, limits.MAX_DECLARED_NODES, "nodes")
    rows[:1].refuse(np.array([code not in (0, 1, 10, 11)]), "the code in {} is not 1, 10 or 11.")
    has_node_weights, has_edge_weights = divmod(code, 10)
    if len(rows) - 1 != (declared := n_edges + n_nodes * has_node_weights):
        raise InputError(
            f"{file.name} declares {declared:,} lines after its first, but has {len(rows) - 1:,}."
        )
    edges, rest = rows[1 : n_edges + 1], rows[n_edges + 1 :]
    ids, weights = numbers.numbered(n_nodes), None
    nodes = pd.DataFrame(index=ids)
    if has_node_weights:
        nodes["weight"] = numbers.parse_weights(rest, rest.column(0))
    if has_edge_weights:
        if reading.weight != NO_WEIGHT:
            weights = numbers.parse_weights(edges, edges.column(0))
        edges = replace(edges, starts=edges.starts + 1, widths=edges.widths - 1)
    cells, sizes = edges.filled
    of_cell = edges[np.repeat(np.arange(len(edges)), sizes)]
    members = numbers.parse_positions(of_cell, cells, n_nodes, "node").astype(np.int32)
    return Listing(ids, members, sizes, weights, nodes=nodes, lines=edges.lines)
