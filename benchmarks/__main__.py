"""Runs the benchmarks, each of which rewrites its own table in docs/benchmarks.md."""

import time

import click

from benchmarks import report
from benchmarks.cases import SIZES, Extent
from benchmarks.sections import SECTIONS, run
from benchmarks.timing import MissingError, in_new_process


@click.command(epilog=f"The sections: {', '.join(SECTIONS)}.")
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)), metavar="[SECTIONS]...")
@click.option("--nodes", type=int, multiple=True, help="Try this size instead, and write nothing.")
@click.option("--thorough", is_flag=True, help="Also run the cells that take minutes each.")
def main(sections: tuple[str, ...], nodes: tuple[int, ...], thorough: bool) -> None:
    """Run those sections, or all of them, and write their tables in docs/benchmarks.md."""
    for name in sections or SECTIONS:
        click.secho(f"\n{name}", bold=True)
        start = time.perf_counter()
        try:
            text = in_new_process(run, name, Extent(nodes or SIZES, thorough))
        except (MissingError, ModuleNotFoundError) as missing:
            click.echo(f"Not run, and its table is kept. {missing}")
            continue
        text += (
            f"\n\n{report.provenance(name + ' --thorough' * thorough, time.perf_counter() - start)}"
        )
        click.echo(f"\n{text}")
        if not nodes:
            report.rewrite(name, text)


if __name__ == "__main__":
    main()
