"""The command that opens the app."""

from pathlib import Path
from typing import Any

import click

from clusterlib.cli import running
from clusterlib.cli.flags import opening_flags


@click.command()
@click.argument("file", required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), help="The default is the first free from 8050."
)
@click.option(
    "--host", default="127.0.0.1", help="Anyone who can reach this address can use the app."
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--data-dir",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder whose data sets join the menu.",
)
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
    from clusterlib.workspace.sources import Source

    opening = None
    if file and running.is_as_saved(file, options):
        opening = Source.given(running.saved_in(file))
    elif file:
        is_plain = Path(file).exists() and all(each is None for each in options.values())
        opening = Source.given(running.opened(file, options), (Path(file).resolve(),) * is_plain)
    serve(opening, data_dir, host, port, browser=not no_browser)
