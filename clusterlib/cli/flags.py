"""Flags, derived from declared parameters."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from clusterlib.files.reading import Reading
from clusterlib.filters import Filters
from clusterlib.methods import METHODS
from clusterlib.parameters import SEED, Choice, Control, Names, Number, Switch, numbers

Command = Callable[..., None]

OUT = click.Path(dir_okay=False, path_type=Path)


def names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def lists(text: str) -> list[float | dict[int, float]]:
    """1,2,4 as three values. Values by edge size are one value, and spaces part several."""
    return [numbers(each) for each in (text if ":" in text else text.replace(",", " ")).split()]


def flags(
    controls: Mapping[str, Control], number: Callable[[str], Any] = numbers
) -> Callable[[Command], Command]:
    """One flag for each control. Its value is None unless it is given."""

    def decorate(command: Command) -> Command:
        for name, control in reversed(list(controls.items())):
            flag, kind = (
                f"--{name.replace('_', '-')}",
                {Number: number, Names: names}.get(type(control), str),
            )
            options: dict[str, Any] = {"type": kind}
            if isinstance(control, Switch):
                flag, options = f"{flag}/--{'un' if name == 'directed' else 'no-'}{flag[2:]}", {}
            elif isinstance(control, Choice):
                options = {"metavar": f"[{'|'.join(control.options)}]"}
            command = click.option(flag, name, default=None, help=control.help, **options)(command)
        return command

    return decorate


def taken(controls: Mapping[str, Control], options: dict[str, Any]) -> dict[str, Any]:
    """Those of the options that were given, out of `options`."""
    values = {name: options.pop(name) for name in controls}
    return {name: value for name, value in values.items() if value is not None}


def _method_controls() -> dict[str, Control]:
    """Each parameter of any method, with the help of all that have it."""
    found: dict[str, Control] = {}
    for method in METHODS.values():
        for name, control in method.parameters.controls().items():
            before = f"{found[name].help} " if name in found else ""
            found[name] = replace(control, help=f"{before}{method.title}: {control.help}")
    return found


OF_METHODS = _method_controls()


def opening_flags(command: Command) -> Command:
    """The arguments of `load`, and the filters."""
    command = flags({**Reading.controls(), **Filters.controls()})(command)
    command = click.option("--features", metavar="FILE", help="A table of node and feature.")(
        command
    )
    return click.option("--nodes", metavar="FILE", help="A table of node attributes.")(command)


def method_flags(number: Callable[[str], Any] = numbers) -> Callable[[Command], Command]:
    kind = click.Choice(list(METHODS), case_sensitive=False)
    method = click.option("--method", type=kind, help="The default is hmll.")
    seed = click.option("--seed", type=int, help=f"{SEED.help} The default is 0.")
    return lambda command: method(seed(flags(OF_METHODS, number)(command)))
