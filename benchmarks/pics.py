"""PICS on real data, at the paper's largest size, and pass by pass. It has no maintained peer."""

from dataclasses import replace

import numpy as np

import clusterlib as cl
from benchmarks.cases import Extent
from benchmarks.report import table
from benchmarks.timing import Peak, cost, real_data, timed
from clusterlib.methods.pics_code import Grouping, Matrices


def row(title: str, network: cl.Network) -> list[str]:
    peak = Peak()
    seconds, result = timed(lambda: cl.fit(replace(network), "pics"))  # a copy has nothing cached
    spent = cost(seconds, peak.kilobytes)
    nmi = cl.compare(result, network.nodes[network.known_groups]).nmi
    groups = f"{result.n_clusters} and {result.feature_labels.nunique()}"
    return [title, spent, f"{result.objective:,.0f}", groups, f"{nmi:.2f}"]


def planted(nodes: int) -> cl.Network:
    return cl.attributed_graph(nodes, 30, nodes * 30 // 77, 20, degree=7, features_each=7)


def one_pass(nodes: int) -> list[str]:
    """A shuffle of both sides and the recount, at the planted numbers of groups."""
    network, rng = planted(nodes), np.random.default_rng(0)
    matrices = Matrices(network.links, network.features.matrix, directed=False)
    sides = ((30, nodes), (20, matrices.n_features))
    labels = [rng.integers(groups, size=count, dtype=np.int32) for groups, count in sides]
    seconds, _ = timed(
        lambda: Grouping(matrices, *labels).shuffled("nodes").shuffled("features").bits
    )
    ones = len(matrices.rows["nodes"].columns)
    return [f"{ones / 1e6:.1f} million", f"{1e9 * seconds / ones:.1f} ns"]


def fits(_: Extent) -> str:
    cl.fit(cl.load("papers"), "pics")
    networks = {name: cl.load(real_data(name)) for name in ("cora", "facebook-pages")}
    ones = (largest := planted(77_000)).links.nnz + largest.features.matrix.nnz
    networks[f"Planted: 77,000 nodes, 30,000 features, {ones / 1e6:.1f} million ones"] = largest
    headings = ["Data", "Time", "Bits", "Groups of nodes and features", "NMI"]
    whole = table(headings, map(row, networks, networks.values()))
    passes = table(["Ones", "A pass, for each"], map(one_pass, (15_000, 47_000, 150_000)))
    return f"{whole}\n\n{passes}"
