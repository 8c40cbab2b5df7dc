"""The list of commands. Each is imported only to be run, so that the help needs no NumPy."""

import ast
from importlib import import_module, resources

import click

# The module and the function of each.
COMMANDS = {
    "app": ("serving", "app"),
    "info": ("commands", "info"),
    "fit": ("commands", "fit"),
    "draw": ("commands", "export"),
    "export": ("commands", "export"),
    "sweep": ("sweeping", "sweep"),
    "compile": ("compiling", "compile_kernels"),
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, function = COMMANDS[cmd_name]
        return getattr(import_module(f"{__package__}.{module}"), function)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, _summary(*place)) for name, place in COMMANDS.items()])


def _summary(module: str, function: str) -> str:
    """The first sentence of the function's docstring, read from its source."""
    tree = ast.parse((resources.files(__package__) / f"{module}.py").read_bytes())
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    return click.Command(None, help=ast.get_docstring(functions[function])).get_short_help_str(200)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="clusterlib-explorer", prog_name="clusterlib")
def command_line() -> None:
    """See how a graph or hypergraph clusters.

    With no command, `clusterlib [FILE]` opens the app: see `clusterlib app --help`. FILE is a
    file, a folder, or the name of a sample such as karate.
    """
