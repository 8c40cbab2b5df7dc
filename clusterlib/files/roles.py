"""Which of several files holds the edges, which the nodes, and which the features."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePath

from clusterlib.errors import InputError
from clusterlib.files import benson, formats, group_tables, headers, list_tables, packing, shapes
from clusterlib.files.packing import File
from clusterlib.files.reading import GUESS

SUFFIXES = (*formats.BY_SUFFIX, ".gz", ".zip")
NAMED = {
    "edges": re.compile("edge|link"),
    "features": re.compile("feature"),
    "nodes": re.compile("node|vertex|vertices|attribute|label"),
}


def is_data(name: str) -> bool:
    name = name.lower()
    is_known = PurePath(name).suffix in SUFFIXES or name.startswith("out.")  # as KONECT has it
    return is_known and not name.startswith((".", "~$", "readme", "licen"))


def data_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file() and is_data(path.name))


def existing(name: str | os.PathLike[str], samples: Sequence[str] = ()) -> Path:
    """`samples` are offered if the name could have meant one."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (never raises)
    if not os.path.exists(path):  # noqa: PTH110 (never raises)
        is_word = samples and not path.suffix and not path.parent.name
        offer = f" Samples: {', '.join(samples)}." if is_word else ""
        raise InputError(f"There is no file or folder {path}.{offer}")
    return path


def opened(paths: Sequence[Path]) -> list[File]:
    """The files that the paths stand for, with what belongs beside them, unpacked."""
    found = [each for path in paths for each in (data_files(path) if path.is_dir() else [path])]
    for path in list(found):
        if (names := benson.companion_names(path.name)) and path.is_file():
            beside = data_files(path.parent)
            found += [each for each in beside if each.name.lower().removesuffix(".gz") in names]
    return [
        file for path in dict.fromkeys(found) for file in packing.unpacked(File.at(path), is_data)
    ]


def assign_roles(files: Sequence[File]) -> dict[str, File]:
    """Files by role: "edges", and perhaps "nodes" and "features"."""
    main = [file for file in files if not file.name.lower().startswith(benson.COMPANIONS)]
    if files and not main:
        raise InputError(f"{files[0].name} describes nodes: open it with its hyperedges- file.")
    if len(main) > 1:  # such JSON is about the data
        main = [file for file in main if formats.format_of(file) is not formats.JSON] or main
    if len(main) == 1:
        return {"edges": main[0]}
    roles = {file: _role(file) for file in main[: len(NAMED)]}
    undecided = [file for file, role in roles.items() if role is None]
    if len(undecided) == 1:
        roles[undecided[0]] = "nodes" if "edges" in roles.values() else "edges"
    found = {role: file for file, role in roles.items() if role}
    if "edges" not in found or len(found) < len(main):
        names = ", ".join(file.name for file in files[:6]) or "no data files"
        raise InputError(
            f"Expected one file of edges, and at most one of nodes and one of features, but found"
            f" {names}. Put 'edges', 'nodes' or 'features' in their names, or open one alone."
        )
    return found


def joined(paths: Sequence[Path], tables: Sequence[Path]) -> tuple[Path, ...]:
    """The paths with tables about their nodes, which replace any that had the same role."""
    taken = {"features" if _role(file) == "features" else "nodes" for file in opened(tables)}
    replaced = {file.name for role, file in assign_roles(opened(paths)).items() if role in taken}
    return (*(path for path in paths if path.name.removesuffix(".gz") not in replaced), *tables)


def _role(file: File) -> str | None:
    if not isinstance(kind := formats.format_of(file), formats.TableFormat):
        return "edges"
    if named := next(
        (role for role, word in NAMED.items() if word.search(file.name.lower())), None
    ):
        return named
    try:
        table = shapes.headed(*kind.rows(file, GUESS, [], True), [])
    except InputError:  # the full reading will tell
        return None
    if list_tables.named_column(table) is not None or group_tables.lists_memberships(table):
        return None
    return "nodes" if len(table.rows) and headers.is_node_table(table.rows, table.header) else None
