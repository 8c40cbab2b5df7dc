"""The command that fits many times."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from clusterlib.cli import running
from clusterlib.cli.flags import OF_METHODS, OUT, lists, method_flags, opening_flags, taken


@click.command()
@click.argument("file")
@method_flags(lists)
@click.option(
    "--seeds", type=int, default=5, show_default=True, help="How many, counting from --seed."
)
@click.option("--scheduler", metavar="ADDRESS", help="Fit on the Dask cluster of this scheduler.")
@click.option("--out", type=OUT, help="Write the table here.")
@opening_flags
def sweep(
    file: str,
    method: str | None,
    seed: int | None,
    seeds: int,
    scheduler: str | None,
    out: Path | None,
    **options: Any,
) -> None:
    """Fit FILE at every combination of values, as in --gamma 1,2,4, and print a row a fit."""
    from clusterlib.analysis.distant import connect
    from clusterlib.analysis.sweeps import sweep_steps

    running.refuse_overwriting(out, file, options)
    network, tried = running.opened(file, options), range(seed or 0, (seed or 0) + seeds)
    given: dict[str, Any] = {
        name: [each] if isinstance(each, tuple) else each
        for name, each in taken(OF_METHODS, options).items()
    }
    with ExitStack() as stack:
        executor = stack.enter_context(connect(scheduler)).get_executor() if scheduler else None
        report = stack.enter_context(running.progress())
        steps = sweep_steps(network, method or "hmll", seeds=tried, executor=executor, **given)
        for progress in steps:
            report(f"Fitted {progress.done:,} of {progress.total:,}.")
    running.put(progress.value, out)
