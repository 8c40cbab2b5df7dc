"""What one server offers to all of its tabs."""

from dataclasses import dataclass
from pathlib import Path

from clusterlib.errors import InputError
from clusterlib.files import benson, roles
from clusterlib.generators.playground import Draw
from clusterlib.workspace.registry import Registry
from clusterlib.workspace.sources import Source, listed_in

OWN = "own"


@dataclass(frozen=True)
class Site:
    tabs: Registry
    data_dir: Path | None
    is_local: bool

    @property
    def listed(self) -> dict[str, Path]:
        """Others are offered nothing that a symbolic link brings in from outside the folder."""
        if not (self.data_dir and self.data_dir.is_dir()):
            return {}
        found, folder = listed_in(self.data_dir), self.data_dir.resolve()
        return {
            name: path for name, path in found.items() if self.is_local or _is_within(path, folder)
        }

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


def _is_within(path: Path, folder: Path) -> bool:
    """With all that would be read along with it."""
    read = roles.data_files(path) if path.is_dir() else []
    if names := benson.companion_names(path.name):
        beside = roles.data_files(path.parent)
        read += [each for each in beside if each.name.lower().removesuffix(".gz") in names]
    return all(each.resolve().is_relative_to(folder) for each in (path, *read))
