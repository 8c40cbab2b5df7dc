"""A file's bytes, whether it lies on disk, is gzipped or sits in a zip. Nothing is extracted."""

import gzip
import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any, Self

from clusterlib.errors import InputError
from clusterlib.files import limits, progress

CHUNK_BYTES = 1 << 20
GZIP_MARK, ZIP_MARK = b"\x1f\x8b", b"PK\x03\x04"
ZIPPED_FORMATS = (".xlsx", ".xlsm", ".ods", ".clusterlib", ".npz")
USUAL_GZIP_RATIO = 5


@dataclass(frozen=True)
class File:
    """`size` serves only to tell progress, and is an estimate if the file is gzipped."""

    name: str
    open: Callable[[], AbstractContextManager[Any]]
    size: int
    is_on_disk: bool = False

    @classmethod
    def at(cls, path: Path) -> Self:
        with limits.refusing_damage(str(path), "a file"):
            size = path.stat().st_size
            if not path.is_file():  # a pipe would lose what a peek takes from it
                raise InputError(f"{path} is not an ordinary file. Save it as one first.")
            path.open("rb").close()
        limits.check(path.name, size, limits.MAX_FILE_BYTES, "bytes")
        return cls(path.name, lambda: path.open("rb"), size, is_on_disk=True)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def head(self) -> bytes:
        """The first chunk, which is all that a peek sees."""
        return next(self._chunks(), b"")

    @property
    def is_small(self) -> bool:
        return len(self.head) < CHUNK_BYTES

    def chunks(self) -> Iterator[bytes]:
        done = 0
        for chunk in self._chunks():
            done += len(chunk)
            limits.check(self.name, done, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")
            yield chunk
            progress.advance(done / max(self.size, done))

    def read(self) -> bytes:
        with progress.stage(0, 0.05):
            return b"".join(self.chunks())

    @contextmanager
    def seekable(self) -> Iterator[Any]:
        """For the formats that keep their index at the end."""
        with self.open() if self.is_on_disk else io.BytesIO(self.read()) as stream:
            yield stream

    def _chunks(self) -> Iterator[bytes]:
        with limits.refusing_damage(self.name, "packed properly"), self.open() as stream:
            while chunk := stream.read(CHUNK_BYTES):
                yield chunk


def unpacked(file: File, is_wanted: Callable[[str], bool], depth: int = 0) -> list[File]:
    """The file itself, or what it packs: its only file, or those whose names are wanted."""
    is_gzip = file.head.startswith(GZIP_MARK)
    is_zip = file.head.startswith(ZIP_MARK) or file.suffix == ".zip"
    if not is_gzip and (not is_zip or file.suffix in ZIPPED_FORMATS):
        return [file]
    limits.check(file.name, depth + 1, limits.MAX_PACKING_DEPTH, "layers of zip or gzip")
    inside = [_gunzipped(file)] if is_gzip else _visible(members(file))
    wanted = [each for each in inside if len(inside) == 1 or is_wanted(each.name)]
    return [found for each in wanted for found in unpacked(each, is_wanted, depth + 1)]


def members(file: File, kind: str = "a zip file") -> dict[str, File]:
    """What a zip holds, by path. Python never unpacks more than the size that is declared."""
    with (
        file.seekable() as stream,
        limits.refusing_damage(file.name, kind),
        zipfile.ZipFile(stream) as packed,
    ):
        entries = [entry for entry in packed.infolist() if not entry.is_dir()]
    limits.check(file.name, len(entries), limits.MAX_PACKED_FILES, "files")
    size = sum(entry.file_size for entry in entries)
    limits.check(file.name, size, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")
    return {entry.filename: _member(file, entry) for entry in entries}


def _visible(files: dict[str, File]) -> list[File]:
    """Without the hidden twins that macOS adds."""
    return [file for _, file in sorted(files.items()) if not file.name.startswith(".")]


def _member(file: File, entry: zipfile.ZipInfo) -> File:
    @contextmanager
    def opened() -> Iterator[Any]:
        with (
            file.open() as stream,
            zipfile.ZipFile(stream) as packed,
            packed.open(entry.filename) as member,
        ):
            yield member

    return File(entry.filename.replace("\\", "/").rpartition("/")[2], opened, entry.file_size)


def _gunzipped(file: File) -> File:
    @contextmanager
    def opened() -> Iterator[Any]:
        with file.open() as stream, gzip.open(stream) as inner:
            yield inner

    name = file.name[: -len(".gz")] if file.suffix == ".gz" else file.name
    return File(name, opened, USUAL_GZIP_RATIO * file.size)
