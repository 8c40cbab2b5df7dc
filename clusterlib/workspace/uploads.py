"""The temporary folders of uploaded files, and the bounds on what they hold."""

import shutil
import threading
import weakref
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from typing import IO

from clusterlib.errors import InputError
from clusterlib.workspace.allowance import in_units

MOST_FILES = 50
BATCHES_EACH, BATCHES_IN_ALL = 4, 40  # of the largest size


class Upload:
    """One visitor's batch of files. The folder `name` lasts as long as this object."""

    def __init__(self, visitor: str) -> None:
        self.name, self.visitor = mkdtemp(prefix="clusterlib-"), visitor
        self.size, self.n_files = 0, 0
        weakref.finalize(self, shutil.rmtree, self.name, ignore_errors=True)


@dataclass(frozen=True)
class Uploads:
    """`largest` is the most bytes in one batch."""

    largest: float
    _batches: weakref.WeakSet[Upload] = field(default_factory=weakref.WeakSet)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def store(self, batch: Upload, name: str, size: int, stream: IO[bytes]) -> None:
        """Streamed to disk, so that a large file costs no memory."""
        self._admit(batch, size)
        try:
            with (Path(batch.name) / Path(name.replace("\\", "/")).name).open("xb") as file:
                shutil.copyfileobj(stream, file)
        except (OSError, ValueError):
            raise InputError(f"{name} could not be stored.") from None

    def _admit(self, batch: Upload, size: int) -> None:
        with self._lock:
            self._batches.add(batch)
            own = sum(each.size for each in self._batches if each.visitor == batch.visitor)
            if batch.n_files >= MOST_FILES:
                raise InputError(f"That is more than {MOST_FILES} files.")
            if batch.size + size > self.largest:
                raise InputError(f"This server takes {in_units(self.largest)} at a time.")
            if own + size > BATCHES_EACH * self.largest:
                raise InputError(f"Your tabs already hold {in_units(own)} of uploaded files.")
            if sum(each.size for each in self._batches) + size > BATCHES_IN_ALL * self.largest:
                raise InputError("The server has no room for more uploads. Try again later.")
            batch.size, batch.n_files = batch.size + size, batch.n_files + 1
