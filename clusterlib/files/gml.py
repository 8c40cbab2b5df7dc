"""GML, through NetworkX's parser."""

import re
from itertools import islice
from pathlib import Path

from clusterlib.errors import InputError
from clusterlib.files.objects import from_networkx
from clusterlib.files.rows import read_text
from clusterlib.listing import Listing

BARE_EXPONENT = re.compile(r'("[^"]*")|(?<=\s)([-+]?\d+)(?=[eE][-+]?\d+[\s\]])')  # or a string


def read_gml(path: Path) -> Listing:
    import networkx  # slow to import

    text = read_text(path)
    # The parser refuses repeated edges unless told to expect them.
    marked = re.sub(r"(\bgraph\s*\[)", r"\1 multigraph 1 ", text, count=1)
    # It also reads 1e-05 as 1, unless there is a decimal point.
    marked = BARE_EXPONENT.sub(lambda match: match[1] or f"{match[2]}.0", marked)
    try:
        graph = networkx.parse_gml(marked, label=None)
    except networkx.NetworkXError as error:
        raise InputError(_located(path.name, text, str(error))) from None
    except (AttributeError, IndexError, RecursionError, TypeError, ValueError):
        raise InputError(f"{path.name} is not GML: expected lists of nodes and edges.") from None
    return from_networkx(graph)


def _located(file: str, text: str, message: str) -> str:
    """The parser's message, led by the line that it is about."""
    where = None
    if match := re.search(r" at \((\d+), \d+\)", message):
        line = min(int(match[1]), text.rstrip().count("\n") + 1)
        cause = message[: match.start()].replace("EOF", "the end of the file")
        return f"{file}, line {line}: {cause[:120]}."
    if match := re.match(r"(node|edge) #(\d+)", message):
        where = next(islice(re.finditer(rf"\b{match[1]}\s*\[", text), int(match[2]), None), None)
        message = f"this {match[1]}{message[match.end() :]}"
    elif match := re.match(r"node id '?(.*?)'? is duplicated", message):
        where = next(islice(re.finditer(rf'\bid\s+"?{re.escape(match[1])}\b', text), 1, None), None)
    place = "" if where is None else f", line {1 + text.count(chr(10), 0, where.start())}"
    return f"{file}{place}: {message}."
