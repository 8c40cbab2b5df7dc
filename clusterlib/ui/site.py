"""What one server offers to all of its tabs."""

from dataclasses import dataclass
from pathlib import Path

from clusterlib.errors import InputError
from clusterlib.generators.playground import Draw
from clusterlib.workspace.registry import Registry
from clusterlib.workspace.sources import Source, listed_in

LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")
OWN = "own"


@dataclass(frozen=True)
class Site:
    tabs: Registry
    data_dir: Path | None
    is_local: bool

    @property
    def listed(self) -> dict[str, Path]:
        return listed_in(self.data_dir) if self.data_dir and self.data_dir.is_dir() else {}

    def from_menu(self, key: str) -> Source:
        kind, _, name = key.partition(":")
        if key == self.tabs.opening.key:
            return self.tabs.opening
        if kind == "sample":
            return Source.sample(name)
        if kind == "generator":
            return Source.generated(Draw(name))
        if kind == "data" and name in (listed := self.listed):
            return Source.path(key, listed[name], tells_folder=self.is_local)
        raise InputError(f"There is no data set {name!r}.")

    def from_path(self, text: str) -> Source:
        if not self.is_local:
            raise InputError("This server is shared, so it opens no file by its path.")
        if not (text := text.strip().strip("\"'")):  # file managers copy a path in quotes
            raise InputError("Type the path of a file or a folder.")
        try:
            return Source.path(OWN, Path(text).expanduser())
        except (OSError, RuntimeError) as error:
            raise InputError(f"Cannot read {text}: {error}") from None
