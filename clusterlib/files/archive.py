"""The workspace file: a zip of JSON, Parquet and plain arrays, none of which can hold code."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from clusterlib.engine.edges import Edges
from clusterlib.errors import InputError
from clusterlib.files import json_values, limits, packing, parquet, progress
from clusterlib.files.packing import File
from clusterlib.listing import undirected
from clusterlib.network import Features, Network, Report

SUFFIX, FORMAT, VERSION = ".clusterlib", "clusterlib workspace", 1
MANIFEST, NODES, OWN, EXTRA = "workspace.json", "nodes.parquet", "network/", "arrays/"
KIND = "a clusterlib workspace"
EDGE_TYPES = {"offsets": np.int64, "members": np.int32, "weights": np.float64}

Arrays = dict[str, NDArray[Any]]


def archive_bytes(
    network: Network, document: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]
) -> bytes:
    about = {
        "name": network.name,
        "known_groups": network.known_groups,
        "report": network.report,
        "directed": network.is_directed,
        "features": network.features and network.features.names.tolist(),
    }
    manifest = {"format": FORMAT, "version": VERSION, "network": about, "document": dict(document)}
    entries = {
        MANIFEST: json.dumps(manifest, indent=1).encode(),
        NODES: network.nodes.to_parquet(index=True),
    }
    for folder, group in ((OWN, _arrays_of(network)), (EXTRA, arrays)):
        for name, array in group.items():
            np.save(stream := io.BytesIO(), array, allow_pickle=False)
            entries[f"{folder}{name}.npy"] = stream.getvalue()
    # What could not be opened again is not saved.
    size = sum(map(len, entries.values()))
    limits.check("The workspace", size, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")
    limits.check("The workspace", len(entries), limits.MAX_PACKED_FILES, "arrays")
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as packed:
        for name, data in entries.items():  # undated, so that the same state gives the same bytes
            packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return stream.getvalue()


def _arrays_of(network: Network) -> Arrays:
    arrays = {
        f"{kind}-{field}": np.asarray(getattr(edges, field), dtype)
        for kind, edges in (("edges", network.edges), ("arcs", network.arcs))
        if edges
        for field, dtype in EDGE_TYPES.items()
    }
    if network.features:
        arrays["features"] = np.column_stack(network.features.matrix.nonzero()).astype(np.int32)
    return arrays


def read_archive(path: Path) -> tuple[Network, dict[str, Any], Arrays]:
    """The network is checked in full. What the document and the arrays mean is the caller's."""
    entries = packing.members(File.at(path), KIND)
    entries = {name: replace(file, name=f"{name} in {path.name}") for name, file in entries.items()}
    if MANIFEST not in entries or NODES not in entries:
        raise InputError(f"{path.name} is not {KIND}: it lacks {MANIFEST} or {NODES}.")
    with progress.stage(0, 0.1):
        manifest = json_values.parse(entries[MANIFEST], "utf-8")
        _check_version(manifest, path.name)
        nodes = parquet.read_frame(entries[NODES])
    own, extra = _read_arrays(entries, OWN), _read_arrays(entries, EXTRA)
    with limits.refusing_damage(path.name, KIND):
        _require(isinstance(manifest["document"], dict), "its document is not an object")
        return _network(manifest["network"], nodes, own), manifest["document"], extra


def _check_version(manifest: Any, file: str) -> None:
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise InputError(f"{file} is not {KIND}.")
    if type(version := manifest.get("version")) is not int or version < 1:
        raise InputError(f"{file} is damaged: it has no version number.")
    if version > VERSION:
        raise InputError(
            f"{file} has version {version} of the workspace format, and this clusterlib reads"
            f" up to version {VERSION}. Upgrade clusterlib to open it."
        )


def _read_arrays(entries: dict[str, File], folder: str) -> Arrays:
    arrays = {}
    for name, file in entries.items():
        if name.startswith(folder):
            stream = io.BytesIO(file.read())
            with limits.refusing_damage(file.name, "an array of numbers or text"):
                array = np.lib.format.read_array(stream, allow_pickle=False)
            arrays[name.removeprefix(folder).removesuffix(".npy")] = array
    return arrays


def _require(holds: Any, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _network(about: dict[str, Any], nodes: pd.DataFrame, arrays: Arrays) -> Network:
    ids, groups = nodes.index, about["known_groups"]
    _require(ids.dtype == "str" and ids.is_unique and not ids.hasnans, "its node ids are not valid")
    _require(len(ids) and nodes.columns.is_unique, "its table of nodes is not valid")
    _require(groups is None or groups in nodes, "it lacks the column of known groups")
    texts = [about["name"], *about["report"], *(about["features"] or ())]
    _require(all(isinstance(each, str) for each in texts), "a name or note is not text")
    edges = _edges(arrays, "edges", len(ids))
    _check_order(edges)
    arcs = _edges(arrays, "arcs", len(ids)) if about["directed"] else None
    if arcs:
        _require((np.diff(arcs.offsets) == 2).all(), "an arc does not have two ends")
        implied = undirected(arcs)
        is_same = np.array_equal(implied.members, edges.members)
        _require(
            is_same and np.allclose(implied.weights, edges.weights), "its arcs and edges differ"
        )
    features = None if about["features"] is None else _features(about["features"], arrays, len(ids))
    return Network(nodes, edges, arcs, features, groups, about["name"], Report(about["report"]))


def _edges(arrays: Arrays, kind: str, n_nodes: int) -> Edges:
    """Kernels index with these arrays unchecked."""
    found = [arrays[f"{kind}-{field}"] for field in EDGE_TYPES]
    for array, dtype in zip(found, EDGE_TYPES.values(), strict=True):
        _require(array.dtype == dtype and array.ndim == 1, f"its {kind} have the wrong type")
    offsets, members, weights = found
    is_spanning = len(offsets) == len(weights) + 1 and (offsets[0], offsets[-1]) == (
        0,
        len(members),
    )
    is_rising = (offsets >= 0).all() and (np.diff(offsets) >= 2).all()
    _require(is_spanning and is_rising, f"the sizes of its {kind} do not add up")
    _require(((members >= 0) & (members < n_nodes)).all(), f"its {kind} name nodes that it lacks")
    with np.errstate(over="ignore", invalid="ignore"):
        _require(np.isfinite(weights.sum()), "its weights are not finite")
    return Edges(offsets, members, weights)


def _check_order(edges: Edges) -> None:
    sizes = np.diff(edges.offsets)
    rises = np.diff(edges.members, prepend=0)
    rises[edges.offsets[:-1]] = 1
    least = 1 if (sizes > 2).any() else 0  # only a graph has loops
    _require((rises >= least).all() and (np.diff(sizes) >= 0).all(), "its edges are out of order")


def _features(names: list[str], arrays: Arrays, n_nodes: int) -> Features:
    cells = arrays["features"]
    _require(cells.dtype == np.int32 and cells.shape[1:] == (2,), "its features are not valid")
    matrix = sparse.csr_array((np.ones(len(cells), bool), tuple(cells.T)), (n_nodes, len(names)))
    return Features(pd.Index(names, dtype="str", name="feature"), matrix)
