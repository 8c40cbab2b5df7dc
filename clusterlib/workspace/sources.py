"""Where a workspace's network can come from."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Self

from clusterlib.errors import InputError
from clusterlib.files import benson, roles
from clusterlib.files.load import load, read_files
from clusterlib.files.reading import Reading, Shape
from clusterlib.files.samples import SAMPLES
from clusterlib.files.shapes import LoneTableError
from clusterlib.listing import WeightRule, reweigh
from clusterlib.network import Network

MOST_LISTED = 500

_sample_lock = threading.Lock()


@dataclass(frozen=True)
class Source:
    """`key` is its value in the data menu. Either `make` builds it, or it is read from `files`.

    `keeps` holds on to the temporary folders of uploaded files for as long as they are open.
    """

    key: str
    title: str
    make: Callable[[], Network] | None = None
    files: tuple[Path, ...] = ()
    shape: Shape = "guess"
    weights: WeightRule = "keep"
    keeps: tuple[object, ...] = field(default=(), repr=False)

    @classmethod
    def sample(cls, name: str) -> Self:
        if name not in SAMPLES:
            raise InputError(f"There is no sample {name!r}.")
        return cls(f"sample:{name}", SAMPLES[name].title, lambda: _shared_sample(name))

    @classmethod
    def given(cls, network: Network) -> Self:
        return cls("given", network.name, lambda: network)

    @classmethod
    def path(cls, key: str, path: Path, shape: Shape = "guess") -> Self:
        if path.is_file():
            return cls(key, path.name, files=(path,), shape=shape)
        if path.is_dir():
            return cls(key, path.name, files=tuple(roles.data_files(path)), shape=shape)
        raise InputError(f"There is no file or folder {path}.")

    @property
    def is_own(self) -> bool:
        """Whether the person brought it, rather than picked it from the menu."""
        return ":" not in self.key

    def read(self, beside: "Source | None") -> tuple["Source", Network]:
        """The network, and what it came from. A table of nodes alone joins the open files."""
        if self.make:
            return self, reweigh(self.make(), self.weights)
        try:
            return self, read_files(self.files, Reading(shape=self.shape, weights=self.weights))
        except LoneTableError:
            if not beside or not beside.files:
                raise
        kept = roles.joined(beside.files, self.files)
        joined = replace(beside, files=kept, keeps=beside.keeps + self.keeps)
        return joined.read(None)


def _shared_sample(name: str) -> Network:
    with _sample_lock:
        return _load_sample(name)


@cache
def _load_sample(name: str) -> Network:
    return load(name)


def listed_in(folder: Path) -> dict[str, Path]:
    """What the data menu offers from a folder: its files, and the folders that hold data."""
    found = [
        path for path in roles.data_files(folder) if not path.name.startswith(benson.COMPANIONS)
    ]
    for child in folder.iterdir():
        try:
            if child.is_dir() and not child.name.startswith(".") and roles.data_files(child):
                found.append(child)
        except OSError:
            continue
    found.sort(key=lambda path: path.name.casefold())
    return {path.name: path for path in found[:MOST_LISTED]}
