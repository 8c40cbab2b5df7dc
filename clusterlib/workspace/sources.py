"""Where a workspace's network can come from."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Self

from clusterlib.errors import InputError
from clusterlib.files import archive, benson, roles
from clusterlib.files.downloads import DOWNLOADS
from clusterlib.files.load import load, read_files
from clusterlib.files.reading import GUESS, Reading
from clusterlib.files.samples import SAMPLES
from clusterlib.files.shapes import LoneTableError
from clusterlib.generators.playground import Draw
from clusterlib.network import Network
from clusterlib.study.saved import open_workspace
from clusterlib.study.study import Study

MOST_LISTED = 500

_sample_lock = threading.Lock()


@dataclass(frozen=True)
class Source:
    """`key` is its value in the data menu. Either `make` builds it, or it is read from `files`.

    `keeps` holds on to the temporary folders of uploaded files for as long as they are open. Unless
    it `tells_folder`, a script names the files without the folder that they are in.
    """

    key: str
    title: str
    make: Callable[[], Network | Study] | None = None
    files: tuple[Path, ...] = ()
    reading: Reading = GUESS
    tells_folder: bool = False
    keeps: tuple[object, ...] = field(default=(), repr=False)
    draw: Draw | None = None

    @classmethod
    def sample(cls, name: str) -> Self:
        if name in DOWNLOADS:
            return cls(f"sample:{name}", DOWNLOADS[name].title, lambda: load(name))
        if name not in SAMPLES:
            raise InputError(f"There is no sample {name!r}.")
        return cls(f"sample:{name}", SAMPLES[name].title, lambda: _shared_sample(name))

    @classmethod
    def generated(cls, draw: Draw) -> Self:
        return cls(f"generator:{draw.name}", draw.generator.title, draw.network, draw=draw)

    @classmethod
    def given(cls, found: Network | Study, files: tuple[Path, ...] = ()) -> Self:
        """`files` are for reading it in another way."""
        name = found.whole.name if isinstance(found, Study) else found.name
        return cls("given", name, lambda: found, files, tells_folder=True)

    @classmethod
    def path(cls, key: str, path: Path, tells_folder: bool = True) -> Self:
        return cls(key, path.name, files=(roles.existing(path),), tells_folder=tells_folder)

    @property
    def is_own(self) -> bool:
        """Whether the person brought it, rather than picked it from the menu."""
        return ":" not in self.key

    @property
    def is_workspace(self) -> bool:
        return [path.suffix.lower() for path in self.files] == [archive.SUFFIX]

    def read(self, beside: "Source | None") -> tuple["Source", Network | Study]:
        """What it holds, and what that came from. A table of nodes alone joins the open files."""
        if self.make and not (self.files and self.reading != GUESS):
            found = self.make()
            return self, found if self.reading == GUESS else load(found, **self.reading.changed())
        if self.is_workspace:
            return self, open_workspace(self.files[0], self.tells_folder)
        try:
            return self, read_files(self.files, self.reading, self.tells_folder)
        except LoneTableError:
            if not beside or not beside.files or beside.files == self.files:
                raise
        files, keeps = roles.joined(beside.files, self.files), beside.keeps + self.keeps
        tells_folder = self.tells_folder and beside.tells_folder
        return replace(beside, make=None, files=files, keeps=keeps, tells_folder=tells_folder).read(
            None
        )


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
    found += folder.glob(f"*{archive.SUFFIX}")
    for child in folder.iterdir():
        try:
            if child.is_dir() and not child.name.startswith(".") and roles.data_files(child):
                found.append(child)
        except OSError:
            continue
    found.sort(key=lambda path: path.name.casefold())
    return {path.name: path for path in found[:MOST_LISTED]}
