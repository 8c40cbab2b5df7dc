"""What the commands share: opening FILE, showing progress, and guarding the input."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import pandas as pd

from clusterlib import methods
from clusterlib.cli.flags import OF_METHODS, taken
from clusterlib.errors import InputError
from clusterlib.files import archive
from clusterlib.files.load import load
from clusterlib.files.reading import Reading
from clusterlib.files.spreadsheets import table_bytes
from clusterlib.files.writing import write_whole
from clusterlib.filters import Filters, filtered
from clusterlib.methods.method import Step
from clusterlib.network import Network

if TYPE_CHECKING:
    from clusterlib.study.study import Study


def opened(file: str, options: dict[str, Any]) -> Network:
    """Load and filter, taking the options for those out of `options`."""
    tables = options.pop("nodes"), options.pop("features")
    source = saved_in(file).network if file.lower().endswith(archive.SUFFIX) else file
    network = load(source, *tables, **taken(Reading.controls(), options))
    return filtered(network, **taken(Filters.controls(), options))


def saved_in(file: str) -> "Study":
    from clusterlib.study.saved import open_workspace  # slow to import

    return open_workspace(file)


def is_as_saved(file: str, options: dict[str, Any]) -> bool:
    """Whether FILE is a workspace, and nothing asks for it to be read or fitted anew."""
    return file.lower().endswith(archive.SUFFIX) and all(each is None for each in options.values())


def fitted(file: str, options: dict[str, Any]) -> Step:
    if is_as_saved(file, options):
        return saved_in(file).finished
    network, method, seed = opened(file, options), options["method"] or "hmll", options["seed"] or 0
    with progress() as report:
        for step in methods.steps(network, method, seed, **taken(OF_METHODS, options)):
            report(step.sentence)
    return step


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    if not sys.stderr.isatty():
        yield lambda doing: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Starting. The first run compiles.") as status:
        yield lambda doing: status.update(Text(doing))


def put(table: pd.DataFrame, out: Path | None) -> None:
    content = table_bytes(
        {"table": table}, ".xlsx" if out and out.suffix.lower() == ".xlsx" else ".csv"
    )
    write_whole(out, content) if out else click.echo(content.decode(), nl=False)


def refuse_overwriting(out: Path | None, file: str, options: dict[str, Any]) -> None:
    inputs = [
        Path(name).resolve() for name in (file, options["nodes"], options["features"]) if name
    ]
    if out and out.exists() and (out.resolve() in inputs or out.resolve().parent in inputs):
        raise InputError(f"--out would overwrite {out}, which is part of the input.")
