"""Fit a saved edge array with graph-tool, in its own environment, and print the runs as JSON."""

import json
import sys
import time

import graph_tool.all as graph_tool
import numpy as np


def main() -> None:
    graph, runs = graph_tool.Graph(np.load(sys.argv[1]), directed=False), []
    for seed in range(int(sys.argv[2])):
        graph_tool.seed_rng(seed + 1)
        start = time.perf_counter()
        state = graph_tool.minimize_blockmodel_dl(graph)
        runs.append((time.perf_counter() - start, state.entropy()))
    print(json.dumps(runs))


if __name__ == "__main__":
    main()
