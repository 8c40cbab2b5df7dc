"""GML: keys with values, and lists of them in square brackets."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from clusterlib.errors import InputError
from clusterlib.files import limits, progress
from clusterlib.files.packing import File
from clusterlib.files.reading import Reading
from clusterlib.files.records import Records
from clusterlib.files.text import read_text
from clusterlib.listing import Listing

TOKEN = re.compile(
    r"(?P<close>\])"
    r'|(?P<key>[^\W\d][\w.]*+)\s*+(?:(?P<open>\[)|"(?P<text>[^"]*+)"|(?P<bare>[-+.\w]++)(?![^\s\]]))'
    r"|#.*|(?P<fault>\S.{0,30})"
)
ENTITY = re.compile(r"&#?\w{1,10};")
NUMBER = re.compile(r"[-+]?(?:(\d{1,30})|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|INF|NAN)", re.ASCII)


class Bare(str):
    """A value without quotes, which may be a number."""


def read_gml(file: File, reading: Reading) -> Listing:
    records, content = Records(file.name, reading), read_text(file, reading.encoding)
    with progress.stage(0.1, 0.9):
        for kind, values in _lists(content, records):
            if kind == "node":
                node = values.pop("id", None)
                records.node(node and str(node), {key: _typed(it) for key, it in values.items()})
            elif kind == "edge":
                ends = values.pop("source", None), values.pop("target", None)
                records.describe(records.edge(ends), values)
            else:
                directed = values.get("directed", "0").lower() in ("1", "true")
    with progress.stage(0.9, 1):
        return replace(records.listing(must_declare=True), directed=directed)


def _lists(content: str, records: Records) -> Iterator[tuple[str, dict[str, str]]]:
    """The nodes and edges of the first graph, and then that graph, each with its plain values."""
    stack: list[tuple[str, dict[str, str]]] = []
    values: dict[str, str] = {}
    records.line, counted_to = 1, 0
    for count, token in enumerate(TOKEN.finditer(content)):
        kind = token.lastgroup
        if not count % progress.STRIDE:
            progress.advance(token.start() / len(content))
        if kind == "bare":
            values[token["key"]] = Bare(token[kind])
        elif kind == "text":
            values[token["key"]] = ENTITY.sub(lambda it: html.unescape(it[0]), token[kind])
        elif kind == "close" and stack:
            key, outer = stack.pop()
            if (len(stack) == 1 and key in ("node", "edge")) or (not stack and key == "graph"):
                yield key, values
            if not stack and key == "graph":
                return
            values = outer
        elif kind:
            if len(stack) < 2 or kind != "open":
                records.line += content.count("\n", counted_to, token.start())
                counted_to = token.start()
            if kind != "open":
                raise records.error(f"expected a key and its value, but found {token[0]!r}.")
            stack.append((token["key"].lower(), values))
            values = {}
            limits.check(records.file, len(stack), limits.MAX_NESTING, "nested lists")
    if stack:
        raise records.error("expected ], but the file ends.", content.rstrip().count("\n") + 1)
    raise InputError(f"{records.file} is not GML: expected graph [ with lists of nodes and edges.")


def _typed(value: str) -> Any:
    if isinstance(value, Bare) and (number := NUMBER.fullmatch(value)):
        return int(value) if number[1] else float(value)
    return str(value)
