"""NMI against mixing on NetworKit's LFR graphs, for BlackHole and for igraph's methods."""

import random

import igraph
import networkit
import pandas as pd
from matplotlib.figure import Figure
from sklearn.metrics import normalized_mutual_info_score

import clusterlib as cl
from benchmarks.cases import Extent
from benchmarks.report import DOCS
from clusterlib.render.palette import FIRST_COLOURS

NODES, GRAPHS, MIXINGS = 5000, 3, (0.4, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8)
KINDS = {
    "Communities of 20 to 100": (20, 50, 20, 100),
    "Communities of 200 to 600": (40, 200, 200, 600),
}
OURS = {
    "BlackHole, 2-D": {},
    "BlackHole, 16-D": {"dimensions": 16},
    "BlackHole, 16-D, polished": {"dimensions": 16, "polish": True},
}
PEERS = {
    "Louvain": lambda graph: graph.community_multilevel(),
    "Leiden": lambda graph: graph.community_leiden("modularity", n_iterations=-1),
    "Infomap": lambda graph: graph.community_infomap(trials=1),
    "Label propagation": lambda graph: graph.community_label_propagation(),
}


def scores(kind: str, mixing: float, seed: int) -> dict[str, float]:
    mean_degree, max_degree, *sizes = KINDS[kind]
    networkit.setSeed(seed, False)
    random.seed(seed)
    lfr = networkit.generators.LFRGenerator(NODES)
    lfr.generatePowerlawDegreeSequence(mean_degree, max_degree, -2)
    lfr.generatePowerlawCommunitySizeSequence(*sizes, -1)
    lfr.setMu(mixing).run()
    pairs = list(lfr.getGraph().iterEdges())
    network, peer = cl.load(pairs), igraph.Graph(NODES, pairs)
    found = {name: cl.fit(network, "blackhole", **values).labels for name, values in OURS.items()}
    found |= {name: method(peer).membership for name, method in PEERS.items()}
    truth = lfr.getPartition().getVector()
    return {name: normalized_mutual_info_score(truth, labels) for name, labels in found.items()}


def figure(extent: Extent) -> str:
    networkit.setNumberOfThreads(1)
    sheet = Figure((9, 3.6), layout="constrained")
    for kind, axes in zip(KINDS, sheet.subplots(1, 2, sharey=True), strict=True):
        means = {
            mixing: pd.DataFrame(scores(kind, mixing, seed) for seed in range(GRAPHS)).mean()
            for mixing in MIXINGS
        }
        table = pd.DataFrame(means)
        print(kind, table.round(3), sep="\n")
        for (name, line), colour in zip(table.iterrows(), FIRST_COLOURS, strict=False):
            axes.plot(line, "o-" if name in OURS else ".--", color=colour, label=name, markersize=4)
        axes.set(title=kind, xlabel="mixing μ")
        axes.spines[["top", "right"]].set_visible(False)
    sheet.axes[0].set_ylabel("NMI")
    sheet.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)
    if not extent.is_trial:
        sheet.savefig(DOCS / "mixing.png", dpi=130)
    shown = "NMI against mixing for BlackHole, Louvain, Leiden, Infomap and label propagation"
    return f"![{shown}](mixing.png)"
