"""Whom a server is for, and what it gives each of them."""

import os
import re
import secrets
import tempfile
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from clusterlib.errors import InputError
from clusterlib.files.downloads import cache_folder
from clusterlib.files.limits import MAX_FILE_BYTES
from clusterlib.shipped import shipped_folder
from clusterlib.workspace.allowance import Machine

LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")
SHARED_MEMORY, LEAST_MEMORY = 1e9, 6e9  # for a tab in a class; and for ten million edges
FILE_TO_MEMORY = 20  # about how much larger a file is while it is read
SHORTEST_TOKEN = 12


@dataclass(frozen=True)
class Hosting:
    """By default, one person on their own machine.

    Attributes:
        token: What lets a visitor in. Without one, only this machine is answered.
        names: What the server is called, besides this machine's own names and addresses.
        is_local: Whether whoever is let in owns the machine, and so may see its disk.
        memory: Gigabytes for each tab.
        idle: Minutes after which a tab that nobody looks at is dropped.
        executor: Where the analyses run, if not on this machine's cores.
    """

    token: str | None = field(default=None, repr=False)
    names: tuple[str, ...] = ()
    is_local: bool = True
    memory: float | None = None
    idle: float | None = None
    executor: Executor | None = None

    @classmethod
    def of(
        cls,
        host: str,
        names: tuple[str, ...] = (),
        memory: float | None = None,
        idle: float | None = None,
    ) -> "Hosting":
        """It is shared, and has a token, if it listens beyond loopback or is given a name."""
        token = os.environ.get("CLUSTERLIB_TOKEN")
        if token and not re.fullmatch(rf"[\w-]{{{SHORTEST_TOKEN},}}", token, re.ASCII):
            raise InputError(
                f"CLUSTERLIB_TOKEN must be at least {SHORTEST_TOKEN} letters, digits, - or _."
            )
        if odd := [name for name in names if not re.fullmatch(r"[\w.-]+", name, re.ASCII)]:
            raise InputError(f"Give a host by its name alone, as in example.org, not {odd[0]!r}.")
        if not (token or names or host not in LOCAL_HOSTS):
            return cls(None, (), True, memory, idle)
        known = tuple(name.lower() for name in (*names, host))
        return cls(token or secrets.token_urlsafe(16), known, False, memory, idle)

    @property
    def query(self) -> str:
        return f"?token={self.token}" if self.token else ""

    @property
    def memory_each(self) -> float:
        usual = _usable_memory() if self.is_local else SHARED_MEMORY
        return self.memory * 1e9 if self.memory else usual

    @property
    def largest_upload(self) -> int:
        """The bytes of the files that are opened together."""
        if self.is_local:
            return 3 * MAX_FILE_BYTES
        return int(min(self.memory_each / FILE_TO_MEMORY, MAX_FILE_BYTES))

    @property
    def tabs_each(self) -> int:
        return 200 if self.is_local else 8

    @property
    def idle_seconds(self) -> float:
        return 60 * (self.idle or (12 * 60 if self.is_local else 2 * 60))

    def machine(self, data_dir: Path | None) -> Machine:
        in_all = max(_usable_memory(), self.memory_each)
        if self.is_local:
            return Machine(in_all, self.memory_each, self.executor)
        folders = cache_folder(""), tempfile.gettempdir(), shipped_folder("sample_data"), data_dir
        hidden = sorted((str(each) for each in folders if each), key=len, reverse=True)
        return Machine(in_all, self.memory_each, self.executor, tuple(hidden))


def _usable_memory() -> float:
    return max(0.8 * psutil.virtual_memory().total, LEAST_MEMORY)
