"""The command line."""

import sys

import click

from clusterlib.cli.group import COMMANDS, command_line
from clusterlib.errors import InputError


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or arguments[0] not in (*COMMANDS, "-h", "--help", "--version"):
        arguments.insert(0, "app")
    try:
        command_line.main(arguments, "clusterlib", standalone_mode=False)
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        click.echo(f"clusterlib: {' '.join(error.format_message().split())}", err=True)
        sys.exit(2)
    except InputError as error:
        sys.exit(f"clusterlib: {error}")
