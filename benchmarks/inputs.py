"""Reading and writing files beside NetworkX, in one run.

python -m benchmarks.files [EDGES]
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import networkx
import pandas as pd

import clusterlib as cl
from benchmarks.timing import beside, timed
from clusterlib.files.writing import network_bytes

PEERS = {
    ".csv": partial(networkx.read_edgelist, delimiter=","),
    ".graphml": networkx.read_graphml,
    ".gexf": networkx.read_gexf,
    ".gml": networkx.read_gml,
}


def write(network: cl.Network, path: Path) -> str:
    """Write the file, and say how long that took if the writer is ours."""
    pairs = network.edges.members.reshape(-1, 2)
    if path.suffix == ".csv":
        pd.DataFrame(pairs).to_csv(path, header=False, index=False)
    elif path.suffix == ".gml":
        networkx.write_gml(networkx.Graph(pairs.tolist()), path)
    else:
        seconds, content = timed(network_bytes, network, path.suffix)
        path.write_bytes(content)
        return f"{seconds:.3f} s"
    return ""


def main(n_edges: int = 1_000_000) -> None:
    network = cl.blockmodel(n_edges // 10, n_edges, 50, seed=7)
    print(f"| {n_edges:,} edges | Read | Write |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for suffix in (*PEERS, ".hif"):
            writing = write(network, path := Path(folder, f"network{suffix}"))
            ours, found = timed(cl.load, path)
            assert found.n_edges == network.n_edges
            reading = f"{ours:.3f} s"
            if suffix in PEERS:
                reading = beside(ours, timed(PEERS[suffix], path)[0], "NetworkX")
            print(f"| {suffix} | {reading} | {writing} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
