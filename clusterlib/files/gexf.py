"""GEXF 1.1 to 1.3. Times are ignored, and of an attribute that changes the last value is kept."""

from typing import Any

import pandas as pd
from pandas.api import types

from clusterlib.files import markup, numbers
from clusterlib.files.packing import File
from clusterlib.files.reading import Reading
from clusterlib.files.xml_reading import Attributes, XmlReader, typed
from clusterlib.listing import Listing
from clusterlib.network import Network

NAMESPACE = "http://www.gexf.net/1.2draft"


class _Reader(XmlReader):
    root = "gexf"

    def __init__(self, file: File, reading: Reading) -> None:
        super().__init__(file, reading)
        self.edge_type = "undirected"
        self.owner, self.key = "node", ""
        self.declared: dict[tuple[str, str], tuple[str, str]] = {}  # a title and a type
        self.defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}}
        self.labels: dict[str, str] = {}

    def start_graph(self, given: Attributes) -> None:
        self.edge_type = given.get("defaultedgetype", self.edge_type)

    def start_attributes(self, given: Attributes) -> None:
        self.owner = "edge" if given.get("class") == "edge" else "node"

    def start_attribute(self, given: Attributes) -> None:
        self.key = given.get("id", "")
        self.declared[self.owner, self.key] = given.get("title", self.key), given.get("type", "")

    def start_default(self, given: Attributes) -> None:
        self.gather_text()

    def end_default(self) -> None:
        self.defaults[self.owner] |= self._value(self.owner, self.key, self.text())

    def start_node(self, given: Attributes) -> None:
        self.owners.append(dict(self.defaults["node"]))
        self.records.node(given.get("id"), self.owners[-1])
        if "label" in given:
            self.labels[given["id"]] = given["label"]

    def start_edge(self, given: Attributes) -> None:
        directed = given.get("type", self.edge_type) == "directed"
        edge = self.records.edge((given.get("source"), given.get("target")), directed)
        self.owners.append(edge)
        self.records.describe(edge, self.defaults["edge"] | {"weight": given.get("weight")})

    def start_attvalue(self, given: Attributes) -> None:
        key, value = given.get("for", given.get("id", "")), given.get("value", "")
        if isinstance(owner := self.owners[-1], int):
            self.records.describe(owner, self._value("edge", key, value))
        else:
            owner |= self._value("node", key, value)

    def _value(self, owner: str, key: str, value: str) -> dict[str, Any]:
        title, kind = self.declared.get((owner, key), (key, ""))
        return {title: typed(value, kind)}

    def listing(self) -> Listing:
        attributes = self.records.attributes
        is_taken = any("label" in values for values in attributes.values())
        if not is_taken and any(node != label for node, label in self.labels.items()):
            for node, label in self.labels.items():
                attributes[node] = {"label": label} | attributes[node]
        return self.records.listing()


def read_gexf(file: File, reading: Reading) -> Listing:
    return _Reader(file, reading).read()


def gexf_bytes(network: Network) -> bytes:
    table, declared = network.nodes, ""
    values = pd.Series("", pd.RangeIndex(len(table)), "str")
    for index, name in enumerate(markup.escaped(table.columns)):
        kind, texts = markup.column_of(table.iloc[:, index])
        declared += f'<attribute id="{index}" title="{name}" type="{kind}"/>\n'
        values += (f'<attvalue for="{index}" value="' + texts + '"/>').fillna("")
    values = ("<attvalues>" + values + "</attvalues>").where(values != "", "")
    ids, names = markup.escaped(table.index), markup.escaped(network.names)
    sources, targets, weights = markup.edge_columns(network)
    edges = '<edge id="' + pd.Series(numbers.numbered(len(weights), 0)) + '" source="' + sources
    return markup.joined(
        f'{markup.DECLARATION}<gexf xmlns="{NAMESPACE}" xmlns:viz="{NAMESPACE}/viz" version="1.2">'
        "\n<meta><creator>clusterlib</creator>"
        f"<description>{markup.description(network)}</description></meta>\n"
        f'<graph defaultedgetype="{"directed" if network.is_directed else "undirected"}">\n'
        f'<attributes class="node">\n{declared}</attributes>\n<nodes>\n',
        '<node id="' + ids + '" label="' + names + '">' + values + _looks(table) + "</node>\n",
        "</nodes>\n<edges>\n",
        edges + '" target="' + targets + '" weight="' + weights + '"/>\n',
        "</edges>\n</graph>\n</gexf>\n",
    )


def _looks(table: pd.DataFrame) -> pd.Series:
    """What makes Gephi show the picture: the columns x, y and colour."""
    looks = pd.Series("", pd.RangeIndex(len(table)), "str")
    if "colour" in table:
        codes = markup.escaped(table["colour"])
        distinct = codes[codes.str.fullmatch("#[0-9a-fA-F]{6}")].unique()
        element = '<viz:color r="{}" g="{}" b="{}"/>'
        elements = {code: element.format(*bytes.fromhex(code[1:])) for code in distinct}
        looks += codes.map(elements).astype("str").fillna("")
    if all(axis in table and types.is_numeric_dtype(table[axis]) for axis in "xy"):
        x, y = (markup.column_of(table[axis])[1] for axis in "xy")
        looks += ('<viz:position x="' + x + '" y="' + y + '" z="0"/>').fillna("")
    return looks
