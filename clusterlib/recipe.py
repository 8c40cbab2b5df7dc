"""The library calls that make a network, for a script to repeat."""

import textwrap
from typing import Any, NamedTuple


class Recipe(NamedTuple):
    """Lines of Python that each assign to `network`."""

    lines: tuple[str, ...]

    @classmethod
    def of(cls, function: str, /, *arguments: Any, **keywords: Any) -> "Recipe":
        return cls((call(f"network = cl.{function}", *map(repr, arguments), **keywords),))

    def then(self, function: str, /, *arguments: Any, **keywords: Any) -> "Recipe":
        line = call(f"network = cl.{function}", "network", *map(repr, arguments), **keywords)
        return Recipe((*self.lines, line))


def call(function: str, /, *code: str, **keywords: Any) -> str:
    """`code` is put in as it is, and the keywords as literals. Those that are None are left out."""
    parts = [*code, *(f"{name}={value!r}" for name, value in keywords.items() if value is not None)]
    if len(line := f"{function}({', '.join(parts)})") <= 100:
        return line
    return (
        f"{function}(\n{textwrap.indent(''.join(f'{part},{chr(10)}' for part in parts), '    ')})"
    )
