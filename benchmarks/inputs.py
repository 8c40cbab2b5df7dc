"""One planted graph of each size, as a file of each format. The files are kept for the next run."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

import clusterlib as cl
from benchmarks.timing import in_new_process
from clusterlib.files.spreadsheets import table_bytes
from clusterlib.files.writing import WRITERS, network_bytes, write_whole

FOLDER = Path(__file__).parents[1] / "build" / "benchmarks"
EDGES_A_NODE = 10


def path_of(nodes: int, ending: str) -> Path:
    """The workspace holds the known groups, the layout, and the clusters of DCSBM at γ = 1."""
    if not (path := FOLDER / f"planted-{nodes}{ending}").exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        in_new_process(_write, nodes, ending, path)
    return path


def planted(nodes: int) -> cl.Network:
    return cl.load(path_of(nodes, ".clusterlib"))


def _write(nodes: int, ending: str, path: Path) -> None:
    if ending == ".clusterlib":
        groups = round(nodes ** (1 / 3))
        network = cl.blockmodel(nodes, EDGES_A_NODE * nodes, groups, mixing=0.35, size_ratio=3)
        cl.export(cl.fit(network, "dcsbm", gamma=1), path)
    elif ending in WRITERS:
        write_whole(path, network_bytes(planted(nodes), ending))
    else:
        pairs = np.random.default_rng(0).permutation(planted(nodes).edges.members.reshape(-1, 2))
        write_whole(
            path, FORMATS[ending](nodes, pd.DataFrame(pairs + 1, None, ["source", "target"]))
        )


def _lines(edges: pd.DataFrame, before: str = "", between: str = " ", after: str = "") -> str:
    source, target = (edges[end].astype("int64[pyarrow]").astype("str") for end in edges)
    return "".join((before + source + between + target + f"{after}\n").tolist())


def _gml(nodes: int, edges: pd.DataFrame) -> str:
    listed = "".join(f'node [ id {node} label "{node}" ]\n' for node in range(1, nodes + 1))
    return f"graph [\n{listed}{_lines(edges, 'edge [ source ', ' target ', ' ]')}]\n"


FORMATS: dict[str, Callable[[int, pd.DataFrame], str | bytes]] = {
    ".csv": lambda _, edges: f"source,target\n{_lines(edges, between=',')}",
    ".parquet": lambda _, edges: edges.to_parquet(),
    ".xlsx": lambda _, edges: table_bytes({"edges": edges}, ".xlsx"),
    ".mtx": lambda nodes, edges: (
        "%%MatrixMarket matrix coordinate pattern symmetric\n"
        f"{nodes} {nodes} {len(edges)}\n{_lines(edges[['target', 'source']])}"
    ),
    ".hgr": lambda nodes, edges: f"{len(edges)} {nodes}\n{_lines(edges)}",
    ".net": lambda nodes, edges: f"*Vertices {nodes}\n*Edges\n{_lines(edges)}",
    ".gml": _gml,
    ".links.json": lambda _, edges: f'{{"links":{edges.to_json(orient="records")}}}',
    ".xgi.json": lambda _, edges: json.dumps(
        {"edge-dict": dict(enumerate(edges.to_numpy().tolist()))}
    ),
}
