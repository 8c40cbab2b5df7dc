"""The commands that read a file, and print or write one result."""

import json
from pathlib import Path
from typing import Any

import click
import pandas as pd

from clusterlib.cli import running
from clusterlib.cli.flags import OUT, flags, method_flags, opening_flags, taken
from clusterlib.files.writing import write_whole
from clusterlib.network import counted
from clusterlib.render.looks import LOOKS


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@opening_flags
def info(file: str, as_json: bool, **options: Any) -> None:
    """Say what FILE holds, and how it was read."""
    network = running.opened(file, options)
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


@click.command()
@click.argument("file")
@method_flags()
@click.option("--out", type=OUT, help="Write the table here.")
@opening_flags
def fit(file: str, out: Path | None, **options: Any) -> None:
    """Cluster FILE, and print the columns node and cluster.

    What is left unset is learnt. For HMLL, --gamma and --beta also take a number for each edge
    size, as in 2:1,3:4.
    """
    running.refuse_overwriting(out, file, options)
    result = running.fitted(file, options)
    running.put(pd.concat([result.labels, result.confidence], axis=1), out)
    found = f"{counted(result.n_clusters, 'cluster')}. {result.objective.describe()}."
    click.echo("\n".join((*result.network.report, found, *result.notes)), err=True)


@click.command()
@click.argument("file")
@click.option("--out", type=OUT, required=True, help="The end of its name says what it holds.")
@click.option("--table", default="nodes", metavar="[nodes|clusters]", help="What a CSV file holds.")
@method_flags()
@flags(LOOKS)
@opening_flags
def export(file: str, out: Path, table: str, **options: Any) -> None:
    """Cluster FILE, and write a figure, a table or more. `draw` is the same command.

    --out ends in .png, .svg, .pdf or .gif; .csv or .xlsx; .gexf, .graphml or .hif; .py for a
    script, .txt for a methods note, or .clusterlib for a workspace. A workspace as FILE is written
    as it was saved, unless a method or a filter is given.
    """
    from clusterlib.study import exports, work

    running.refuse_overwriting(out, file, options)
    exports.ending_of(out.name)
    looks = taken(LOOKS, options)
    result = (
        running.saved_in(file)
        if running.is_as_saved(file, options)
        else running.fitted(file, options)
    )
    with running.progress() as report:
        write_whole(out, work.outcome(exports.exporting(result, out.name, table, **looks), report))
