"""The command that opens the app, and the same for a WSGI server."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from clusterlib.cli import running
from clusterlib.cli.flags import Command, opening_flags
from clusterlib.errors import InputError

if TYPE_CHECKING:
    from clusterlib.ui.hosting import Hosting
    from clusterlib.workspace.sources import Source

POSITIVE = click.FloatRange(0, 1e6, min_open=True)
HOSTING: dict[str, dict[str, Any]] = {
    "data-dir": {
        "type": click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
        "help": "A folder whose data sets join the menu.",
    },
    "allow-host": {
        "multiple": True,
        "metavar": "NAME",
        "help": "A name by which others reach it, as through a proxy. They need the token.",
    },
    "memory": {
        "type": POSITIVE,
        "metavar": "GB",
        "help": "For each tab. The default is 1 if the server is shared, or else most of it.",
    },
    "idle": {
        "type": POSITIVE,
        "metavar": "MINUTES",
        "help": "When to drop an unwatched tab. The default is 120 if shared, or else 720.",
    },
    "scheduler": {"metavar": "ADDRESS", "help": "Run the analyses on this Dask cluster."},
}


def hosting_flags(command: Command) -> Command:
    """Each can also be set in the environment, as in CLUSTERLIB_DATA_DIR."""
    for name, options in reversed(HOSTING.items()):
        variable = f"CLUSTERLIB_{name.upper().replace('-', '_')}"
        command = click.option(f"--{name}", envvar=variable, **options)(command)
    return command


@click.command()
@click.argument("file", required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), help="The default is the first free from 8050."
)
@click.option(
    "--host",
    default="127.0.0.1",
    help="0.0.0.0 serves a class: anyone who has the link that is printed, with its token.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@hosting_flags
@opening_flags
def app(
    file: str | None,
    port: int | None,
    host: str,
    no_browser: bool,
    data_dir: Path | None,
    **options: Any,
) -> None:
    """Open the app, on FILE if one is given."""
    from clusterlib.ui.server import serve

    hosting = _hosting(host, options)
    opening = _opening(file, options, hosting.is_local) if file else None
    serve(opening, data_dir, hosting, host, port, browser=not no_browser)


def wsgi_application() -> Any:
    """It cannot tell where it listens, so it never shows the disk, and needs a token for others."""
    from clusterlib.ui.app import create_app
    from clusterlib.ui.server import devote_process

    try:
        flags = click.command()(hosting_flags(lambda **_: None))
        options = flags.make_context("clusterlib", []).params
        hosting = replace(_hosting("localhost", options), is_local=False)
    except click.ClickException as error:
        raise InputError(f"In the CLUSTERLIB_ variables: {error.format_message()}") from None
    if hosting.token and not os.environ.get("CLUSTERLIB_TOKEN"):
        print(f"clusterlib's link must end in /{hosting.query}", file=sys.stderr, flush=True)
    devote_process(hosting)
    return create_app(None, options["data_dir"], hosting).server


def _hosting(host: str, options: dict[str, Any]) -> "Hosting":
    """Takes its own out of `options`."""
    from clusterlib.analysis.distant import connect
    from clusterlib.ui.hosting import Hosting

    hosting = Hosting.of(host, *map(options.pop, ("allow_host", "memory", "idle")))
    scheduler = options.pop("scheduler")
    return replace(hosting, executor=connect(scheduler).get_executor()) if scheduler else hosting


def _opening(file: str, options: dict[str, Any], is_local: bool) -> "Source":
    """Others get the network, but neither its files nor a script that tells where those are."""
    from clusterlib.study.saved import open_workspace
    from clusterlib.workspace.sources import Source

    if running.is_as_saved(file, options):
        return Source.given(open_workspace(file, tells_folder=is_local))
    is_plain = Path(file).exists() and all(each is None for each in options.values())
    network = running.opened(file, options)
    if not is_local:
        return Source.given(replace(network, recipe=None))
    return Source.given(network, (Path(file).resolve(),) * is_plain)
