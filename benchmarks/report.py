"""Tables, and their places in docs/benchmarks.md."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
PAGE = DOCS / "benchmarks.md"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Each row is also printed as it comes."""
    lines = [_line(headings), "|---" * len(headings) + "|"]
    for row in rows:
        lines.append(_line(row))
        print(lines[-1], flush=True)
    return "\n".join(lines)


def by_size(columns: dict[int, dict[str, str]]) -> str:
    """From the cells of each number of nodes, by the titles of their rows."""
    titles = dict.fromkeys(title for cells in columns.values() for title in cells)
    rows = ([title, *(cells.get(title, "") for cells in columns.values())] for title in titles)
    return table(["", *(f"{nodes:,} nodes" for nodes in columns)], rows)


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def duration(seconds: float) -> str:
    if seconds < 0.995:
        return f"{1000 * seconds:.{int(seconds < 0.00995)}f} ms"
    return f"{seconds:.{int(seconds < 9.95)}f} s"


def beside(ours: float, theirs: float, peer: str) -> str:
    return f"{peer} takes {theirs / ours:.1f}× as long"


def provenance(arguments: str, seconds: float) -> str:
    took = duration(seconds) if seconds < 90 else f"{seconds / 60:.0f} minutes"
    system = f"{platform.system()} with Python {platform.python_version().rpartition('.')[0]}"
    hardware = f"{os.cpu_count()} cores of {_processor()}"
    return f"`python -m benchmarks {arguments}` took {took} on {hardware}, under {system}."


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    named = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    return named[1] if named else platform.processor() or platform.machine()


def rewrite(section: str, text: str, page: Path = PAGE) -> None:
    opening, closing = f"<!-- {section} -->\n", f"<!-- /{section} -->\n"
    before, rest = page.read_text("utf-8").split(opening)
    page.write_text(f"{before}{opening}{text}\n{closing}{rest.split(closing)[1]}", "utf-8")
