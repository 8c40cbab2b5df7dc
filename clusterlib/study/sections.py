"""Tables with a title, which the page shows and a figure can hold."""

from typing import Any, NamedTuple


class Action(NamedTuple):
    """A button in a cell. A figure leaves it out."""

    label: str
    intent: str
    value: Any = None


class Section(NamedTuple):
    """Two columns of words, and then numbers. A row with the cell "best" stands out."""

    title: str
    about: str
    headings: tuple[str, ...] = ()
    rows: list[tuple[str | Action, ...]] = []  # noqa: RUF012 (never changed)


def above_best(excess: float) -> str:
    return "best" if excess < 1e-6 else f"+{excess:,.{0 if excess >= 10 else 1}f}"


def in_words(option: str) -> str:
    """'group-number' as 'Group number'. A phrase of three words keeps its hyphens."""
    return (option.replace("-", " ") if option.count("-") == 1 else option).capitalize()
