"""Cluster a hyperedge list with HyperNetX, in its own environment, and print the result as JSON."""

import json
import random
import sys
import time
from pathlib import Path

import hypernetx
from hypernetx.algorithms import hypergraph_modularity


def main() -> None:
    random.seed(0)
    rows = [line.split(",") for line in Path(sys.argv[1]).read_text().split()]
    hypergraph = hypernetx.Hypergraph(dict(enumerate(rows)))

    def last_step() -> list[set[str]]:
        pairs = hypergraph_modularity.two_section(hypergraph)
        found = pairs.community_leiden("modularity", weights="weight")
        start = [set(pairs.vs[members]["name"]) for members in found]
        return hypergraph_modularity.last_step(hypergraph, start)

    results = {}
    for name, run in {
        "last_step": last_step,
        "kumar": lambda: hypergraph_modularity.kumar(hypergraph),
    }.items():
        start = time.perf_counter()
        labels = hypergraph_modularity.part2dict(run())
        results[name] = time.perf_counter() - start, labels
    print(json.dumps(results))


if __name__ == "__main__":
    main()
