"""The command that compiles ahead of time."""

import click

from clusterlib.cli import running
from clusterlib.workspace.rehearsal import rehearsals


@click.command("compile")
def compile_kernels() -> None:
    """Compile everything for this machine, so that nothing stalls in a class.

    It takes a minute or two, once. The result is kept on disk until clusterlib, numba or Python is
    upgraded.
    """
    parts = rehearsals()
    for number, (title, rehearse) in enumerate(parts.items(), 1):
        click.echo(f"{number:>2} of {len(parts)}  {title}")
        with running.progress() as report:
            report("Compiling.")
            rehearse()
    click.echo("Everything is compiled.")
