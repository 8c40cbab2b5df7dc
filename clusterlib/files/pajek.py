"""Pajek's .net. A node's id is its number, and its name is the attribute `label`."""

import re
from dataclasses import replace

from clusterlib.errors import InputError
from clusterlib.files import limits, numbers, progress, text
from clusterlib.files.packing import File
from clusterlib.files.reading import Reading
from clusterlib.files.records import Records, attribute_table
from clusterlib.listing import Listing

LABEL = re.compile(r'\S+\s+(?:"([^"]*)"|(\S+))')
SECTIONS = ("network", "vertices", "edges", "arcs", "edgeslist", "arcslist", "matrix")


class _Reader:
    def __init__(self, file: str, reading: Reading) -> None:
        self.records = Records(file, reading)
        self.labels: dict[str, dict[str, str]] = {}
        self.section = "network"
        self.n_nodes = -1
        self.n_rows = 0  # of a two-mode network, the nodes of the first kind
        self.cells: dict[tuple[int, int], tuple[str, int]] = {}  # a weight and its line
        self.n_cells = 0

    def start(self, words: list[str]) -> bool:
        """Begin a section, and say whether it still belongs to the first network."""
        self.finish_matrix()
        self.section = words[0][1:].lower()
        is_second = self.section in ("network", "vertices") and self.n_nodes >= 0
        if self.n_nodes >= 0 and (is_second or self.section in ("partition", "vector")):
            self.records.notes.append(f"Left out all from {words[0]} on line {self.records.line}.")
            return False
        if self.section not in SECTIONS or (self.n_nodes < 0 and self.section in SECTIONS[2:]):
            raise self.records.error(f"expected *Vertices, then edges, but found {words[0]!r}.")
        if self.section == "vertices":
            if not re.fullmatch(r"[0-9]{1,30}( [0-9]{1,30})?", " ".join(words[1:3])):
                raise self.records.error("expected the number of nodes after *Vertices.")
            self.n_nodes, self.n_rows = [*map(int, words[1:3]), 0][:2]
            limits.check(self.records.file, self.n_nodes, limits.MAX_DECLARED_NODES, "nodes")
        return True

    def take(self, line: str) -> None:
        records, words, directed = self.records, line.split(), self.section.startswith("arcs")
        if self.section == "vertices":
            node, label = self.node(words[0]), LABEL.match(line)
            if label and (name := label[1] or label[2]):
                self.labels[node] = {"label": name}
        elif self.section in ("edges", "arcs"):
            edge = records.edge(map(self.node, [*words, ""][:2]), directed)
            if len(words) > 2 and not words[2].isalpha():  # a word begins how it is drawn
                records.describe(edge, {"weight": words[2]})
        elif self.section.endswith("list"):
            for word in words[1:]:
                records.edge((self.node(words[0]), self.node(word)), directed)
        elif self.section == "matrix":
            width = max(self.n_nodes - self.n_rows, 1)
            for place, word in enumerate(words, self.n_cells):
                if word.strip("0."):
                    self.cells[place // width, self.n_rows + place % width] = word, records.line
            self.n_cells += len(words)
        else:
            raise records.error(f"expected *Vertices, but found {line[:60]!r}.")

    def node(self, word: str) -> str:
        if not (word.isdecimal() and 1 <= int(word[:18]) <= self.n_nodes):
            cause = f"expected a node from 1 to {self.n_nodes:,}, but found {word[:60]!r}."
            raise self.records.error(cause)
        return str(int(word[:18]))

    def finish_matrix(self) -> None:
        if self.section != "matrix":
            return
        records, cells, line = self.records, self.cells, self.records.line
        expected = (self.n_rows or self.n_nodes) * (self.n_nodes - self.n_rows)
        if self.n_cells != expected:
            raise records.error(f"the matrix has {self.n_cells:,} entries, not {expected:,}.")
        is_symmetric = all(cells.get(at[::-1], "-")[0] == cell[0] for at, cell in cells.items())
        for (row, column), (weight, its_line) in cells.items():
            records.line = its_line
            if row <= column or not is_symmetric:
                ends = str(row + 1), str(column + 1)
                edge = records.edge(ends, not is_symmetric and not self.n_rows)
                records.describe(edge, {"weight": weight})
        self.section, self.cells, self.n_cells, records.line = "", {}, 0, line


def read_pajek(file: File, reading: Reading) -> Listing:
    reader, content = _Reader(file.name, reading), text.read_text(file, reading.encoding)
    with progress.stage(0.1, 0.9):
        for number, line in enumerate(map(str.strip, text.lines(content)), 1):
            reader.records.line = number
            if line.startswith("*"):
                if not reader.start(line.split()):
                    break
            elif line and not line.startswith("%"):
                reader.take(line)
    reader.finish_matrix()
    if reader.n_nodes < 0:
        raise InputError(f"{file.name} is not a Pajek file: it has no line *Vertices.")
    with progress.stage(0.9, 1):
        nodes = attribute_table(reader.labels).reindex(numbers.numbered(reader.n_nodes))
        return replace(reader.records.listing(), nodes=nodes)
