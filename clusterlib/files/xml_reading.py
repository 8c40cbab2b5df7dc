"""Streaming XML, for GraphML and GEXF. Entities are refused, so none is loaded or expanded."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any
from xml.parsers import expat

from clusterlib.errors import InputError
from clusterlib.files import limits, progress, text
from clusterlib.files.packing import File
from clusterlib.files.reading import Reading
from clusterlib.files.records import Records
from clusterlib.listing import Listing

Attributes = dict[str, str]

TRUTHS = {"true": True, "1": True, "false": False, "0": False}
PARSERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("int", "integer", "long", "short", "byte"), int),
    **dict.fromkeys(("float", "double"), float),
    "boolean": lambda value: TRUTHS[value.strip().lower()],
}


class XmlReader:
    """Calls the methods `start_x` and `end_x` for each element x, whatever its namespace."""

    root: str

    def __init__(self, file: File, reading: Reading) -> None:
        self.records = Records(file.name, reading)
        self.open: list[str] = []
        self.owners: list[Any] = [{}]  # of the open elements: a node's values, or an edge's number
        self._pieces: list[str] = []
        self._file, self._encoding = file, reading.encoding
        self._starts, self._ends = (
            {name[len(way) :]: getattr(self, name) for name in dir(self) if name.startswith(way)}
            for way in ("start_", "end_")
        )
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.EntityDeclHandler = self.parser.SkippedEntityHandler = self._refuse_entity

    def read(self) -> Listing:
        with progress.stage(0, 0.9):
            self._parse()
        with progress.stage(0.9, 1):
            return self.listing()

    def listing(self) -> Listing:
        return self.records.listing()

    def end_node(self) -> None:
        self.owners.pop()

    end_edge = end_node

    def gather_text(self) -> None:
        self._pieces = []
        self.parser.CharacterDataHandler = self._pieces.append

    def text(self) -> str:
        self.parser.CharacterDataHandler = None
        return "".join(self._pieces)

    def _parse(self) -> None:
        file = self._file
        pieces: Iterable[bytes | str] = file.chunks()
        if self._encoding:
            pieces = text.blocks(text.decode(file.name, file.read(), self._encoding)[0])
        try:
            for piece in pieces:
                self._feed(piece)
            self.parser.Parse(b"", True)
        except expat.ExpatError as error:
            cause = f"this is not valid XML: {expat.ErrorString(error.code)}."
            raise self.records.error(cause, error.lineno) from None

    def _feed(self, piece: bytes | str) -> None:
        try:
            self.parser.Parse(piece)
        except InputError:
            raise
        except (LookupError, ValueError):
            if self.open:
                raise
            raise self.records.error("cannot use its declared encoding. Name it.", 1) from None

    def _start(self, name: str, attributes: Attributes) -> None:
        name = name.rpartition(":")[2]
        self.records.line = self.parser.CurrentLineNumber
        if not self.open and name != self.root:
            raise self.records.error(f"expected <{self.root}>, but found <{name}>.")
        self.open.append(name)
        if len(self.open) > limits.MAX_NESTING:
            limits.check(self._file.name, len(self.open), limits.MAX_NESTING, "nested elements")
        if handle := self._starts.get(name):
            handle(attributes)

    def _end(self, name: str) -> None:
        if handle := self._ends.get(self.open.pop()):
            handle()

    def _refuse_entity(self, name: str, *_: object) -> None:
        cause = f"it uses the XML entity {name!r}, and entities are never expanded."
        raise self.records.error(cause, self.parser.CurrentLineNumber)


def typed(value: str, kind: str) -> Any:
    """A value that is not of its declared type stays text."""
    if kind not in PARSERS:
        return value
    with suppress(KeyError, ValueError):
        return PARSERS[kind](value)
    return value.strip() or None
