"""The command line."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from clusterlib import methods
from clusterlib.errors import InputError
from clusterlib.files.load import load
from clusterlib.files.reading import SHAPE
from clusterlib.files.spreadsheets import labels_as_csv
from clusterlib.files.writing import write_whole
from clusterlib.filters import Filters, filtered
from clusterlib.listing import WeightRule
from clusterlib.methods.method import Step
from clusterlib.network import Network, counted
from clusterlib.parameters import SEED, Choice, Names, Control, Switch

Command = Callable[..., None]


class NumberOrSizes(click.ParamType):  # type: ignore[type-arg]
    """2.5, or a number for each edge size as in 2:1,3:4. The method checks the range."""

    name = "number"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            if ":" not in value:
                return float(value)
            pairs = (entry.split(":") for entry in value.split(","))
            return {int(size): float(number) for size, number in pairs}
        except ValueError:
            self.fail(
                f"{value!r} is not a number, or sizes with numbers such as 2:1,3:4.", param, ctx
            )


def reading_options(command: Command) -> Command:
    """The arguments of `load`."""
    for option in (
        click.option(
            "--weights",
            type=click.Choice(get_args(WeightRule)),
            default="keep",
            help="Keep only the edges of positive weight, or count each edge as 1.",
        ),
        click.option("--directed/--undirected", default=None, help="Override what the file says."),
        click.option("--shape", type=click.Choice(SHAPE.options), default="guess", help=SHAPE.help),
        click.option("--features", metavar="FILE", help="A table of node and feature."),
        click.option("--nodes", metavar="FILE", help="A table of node attributes."),
    ):
        command = option(command)
    return command


def filter_options(command: Command) -> Command:
    for name, control in reversed(Filters.controls().items()):
        command = click.option(f"--{name.replace('_', '-')}", type=int, help=control.help)(command)
    return command


def _open(file: str, options: dict[str, Any]) -> Network:
    """Load and filter, taking the options for those out of `options`."""
    reading = {
        name: options.pop(name) for name in ("nodes", "features", "shape", "directed", "weights")
    }
    return filtered(
        load(file, **reading), **{name: options.pop(name) for name in Filters.controls()}
    )


def method_options(command: Command) -> Command:
    """A flag for each parameter of any method."""
    controls: dict[str, Control] = {}
    helps: dict[str, list[str]] = {}
    for method in methods.METHODS.values():
        for name, control in method.parameters.controls().items():
            controls.setdefault(name, control)
            helps.setdefault(name, []).append(f"{method.title}: {control.help}")
    for name, control in reversed(controls.items()):
        flag = name.replace("_", "-")
        kind: Any = (
            click.Choice(control.options) if isinstance(control, Choice) else NumberOrSizes()
        )
        if isinstance(control, Switch):
            flag, kind = f"{flag}/--no-{flag}", bool
        if isinstance(control, Names):
            kind = lambda text: tuple(filter(None, map(str.strip, text.split(","))))  # noqa: E731
        about = " ".join(dict.fromkeys(helps[name]))
        command = click.option(f"--{flag}", type=kind, default=None, help=about)(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="clusterlib-explorer", prog_name="clusterlib")
def commands() -> None:
    """See how a graph or hypergraph clusters.

    With no command, `clusterlib [FILE]` opens the app: see `clusterlib app --help`. FILE is a
    file, a folder, or the name of a sample such as karate.
    """


@commands.command()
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
@reading_options
@filter_options
def app(
    file: str | None,
    port: int | None,
    host: str,
    no_browser: bool,
    data_dir: Path | None,
    **reading: Any,
) -> None:
    """Open the app, on FILE if one is given."""
    from clusterlib.ui.server import serve  # the other commands need none of this
    from clusterlib.workspace.sources import Source

    opening = Source.given(_open(file, reading)) if file else None
    serve(opening, data_dir, host, port, browser=not no_browser)


@commands.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@reading_options
@filter_options
def info(file: str, as_json: bool, **reading: Any) -> None:
    """Say what FILE holds, and how it was read."""
    network = _open(file, reading)
    facts = {
        "nodes": network.n_nodes,
        "edges": network.n_edges,
        "directed": network.is_directed,
        "total_weight": float(network.edges.weights.sum()),
        "edge_sizes": network.size_counts,
        "attributes": list(network.nodes.columns),
        "known_groups": network.known_groups,
        "features": len(network.features.names) if network.features else 0,
    }
    if as_json:
        click.echo(json.dumps({"name": network.name, **facts, "report": network.report}))
        return
    click.echo(network.name)
    for name, fact in facts.items():
        click.echo(f"  {name.replace('_', ' '):<14}{_in_words(fact)}")
    click.echo(network.report, nl=bool(network.report))


def _in_words(fact: Any) -> str:
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    if isinstance(fact, dict):
        fact = [f"{size}: {count:,}" for size, count in fact.items()]
    if isinstance(fact, list):
        fact = "; ".join(fact)
    return f"{fact:,.10g}" if isinstance(fact, int | float) else fact or "none"


@commands.command()
@click.argument("file")
@click.option(
    "--method",
    type=click.Choice(list(methods.METHODS), case_sensitive=False),
    default="hmll",
    show_default=True,
)
@method_options
@click.option("--seed", type=int, default=0, show_default=True, help=SEED.help)
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="Write the table here."
)
@reading_options
@filter_options
def fit(file: str, method: str, seed: int, out: Path | None, **options: Any) -> None:
    """Cluster FILE, and print the columns node and cluster.

    What is left unset is learnt. For HMLL, --gamma and --beta also take a number for each edge
    size, as in 2:1,3:4.
    """
    names = (file, options["nodes"], options["features"])
    inputs = [Path(name).resolve() for name in names if name]
    if out and out.exists() and (out.resolve() in inputs or out.resolve().parent in inputs):
        raise InputError(f"--out would overwrite {out}, which is part of the input.")
    network = _open(file, options)
    given = {name: value for name, value in options.items() if value is not None}
    result = _run(network, method, seed, given)
    if out:
        write_whole(out, labels_as_csv(result.labels, result.confidence))
    else:
        click.echo(labels_as_csv(result.labels, result.confidence), nl=False)
    found = f"{counted(result.n_clusters, 'cluster')}. {result.objective.describe()}."
    click.echo("\n".join((*result.network.report, found, *result.notes)), err=True)


def _run(network: Network, method: str, seed: int, given: dict[str, Any]) -> Step:
    if not sys.stderr.isatty():
        return methods.fit(network, method, seed, **given)
    from rich.console import Console

    with Console(stderr=True).status("Starting. The first run compiles.") as progress:
        for step in methods.steps(network, method, seed, **given):
            progress.update(step.sentence)
    return step


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or arguments[0] not in (*commands.commands, "-h", "--help", "--version"):
        arguments.insert(0, "app")
    try:
        commands.main(arguments, "clusterlib", standalone_mode=False)
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        click.echo(f"clusterlib: {' '.join(error.format_message().split())}", err=True)
        sys.exit(2)
    except InputError as error:
        sys.exit(f"clusterlib: {error}")
