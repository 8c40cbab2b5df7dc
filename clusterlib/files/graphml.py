"""GraphML. Nested graphs are flattened, and a <hyperedge> is a hyperedge."""

from typing import NamedTuple

from clusterlib.files import markup
from clusterlib.files.packing import File
from clusterlib.files.reading import Reading
from clusterlib.files.xml_reading import TRUTHS, Attributes, XmlReader, typed
from clusterlib.listing import Listing
from clusterlib.network import Network


class Key(NamedTuple):
    name: str | None  # None for the drawings that yEd keeps
    kind: str
    owner: str


class _Reader(XmlReader):
    """Cytoscape declares its keys last, so values are named and typed only at the end."""

    root = "graphml"

    def __init__(self, file: File, reading: Reading) -> None:
        super().__init__(file, reading)
        self.keys: dict[str, Key] = {}
        self.defaults: dict[str, str] = {}
        self.key = ""
        self.is_directed = [False]
        self.edge_values: dict[str, dict[int, str]] = {}
        self.endpoints: list[str | None] = []

    def start_key(self, given: Attributes) -> None:
        self.key = given.get("id", "")
        name = given.get("attr.name", None if "yfiles.type" in given else self.key)
        self.keys[self.key] = Key(name, given.get("attr.type", ""), given.get("for", "all"))

    def start_graph(self, given: Attributes) -> None:
        self.is_directed.append(given.get("edgedefault") == "directed")
        self.owners.append({})

    def end_graph(self) -> None:
        self.is_directed.pop()
        self.owners.pop()

    def start_node(self, given: Attributes) -> None:
        self.owners.append({})
        self.records.node(given.get("id"), self.owners[-1])

    def start_edge(self, given: Attributes) -> None:
        directed = TRUTHS.get(given.get("directed", ""), self.is_directed[-1])
        self.owners.append(self.records.edge((given.get("source"), given.get("target")), directed))

    def start_hyperedge(self, given: Attributes) -> None:
        self.owners.append({})
        self.endpoints = []

    def start_endpoint(self, given: Attributes) -> None:
        self.endpoints.append(given.get("node"))

    def end_hyperedge(self) -> None:
        edge = self.records.edge(self.endpoints)
        for key, value in self.owners.pop().items():
            self.edge_values.setdefault(key, {})[edge] = value

    def start_data(self, given: Attributes) -> None:
        self.key = given.get("key", self.key)
        self.gather_text()

    start_default = start_NodeLabel = start_data  # yEd keeps a node's label within its drawing

    def end_data(self) -> None:
        if isinstance(owner := self.owners[-1], int):
            self.edge_values.setdefault(self.key, {})[owner] = self.text()
        else:
            owner[self.key] = self.text()

    def end_default(self) -> None:
        self.defaults[self.key] = self.text()

    def end_NodeLabel(self) -> None:
        if (label := self.text().strip()) and isinstance(self.owners[-1], dict):
            self.owners[-1].setdefault("label", label)

    def listing(self) -> Listing:
        records = self.records
        defaults = self._defaults("node")
        for node, values in records.attributes.items():
            named = ((self._key(key), value) for key, value in (defaults | values).items())
            records.attributes[node] = {
                key.name: typed(value, key.kind) for key, value in named if key.name
            }
        for key, value in self._defaults("edge").items():
            records.describe_all(self._key(key).name, dict.fromkeys(range(len(records)), value))
        for key, by_edge in self.edge_values.items():
            records.describe_all(self._key(key).name, by_edge)
        return records.listing()

    def _key(self, key: str) -> Key:
        return self.keys.get(key) or Key(key, "", "all")

    def _defaults(self, owner: str) -> dict[str, str]:
        items = self.defaults.items()
        return {key: value for key, value in items if self._key(key).owner in (owner, "all")}


def read_graphml(file: File, reading: Reading) -> Listing:
    return _Reader(file, reading).read()


def graphml_bytes(network: Network) -> bytes:
    keys, nodes = "", '<node id="' + markup.escaped(network.nodes.index) + '">'
    for index, name in enumerate(markup.escaped(network.nodes.columns)):
        kind, values = markup.column_of(network.nodes.iloc[:, index])
        keys += f'<key id="d{index}" for="node" attr.name="{name}" attr.type="{kind}"/>\n'
        nodes += (f'<data key="d{index}">' + values + "</data>").fillna("")
    sources, targets, weights = markup.edge_columns(network)
    edges = '<edge source="' + sources + '" target="' + targets + '"><data key="weight">' + weights
    return markup.joined(
        f'{markup.DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n{keys}'
        '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'
        '<key id="description" for="graph" attr.name="description" attr.type="string"/>\n'
        f'<graph edgedefault="{"directed" if network.is_directed else "undirected"}">\n'
        f'<data key="description">{markup.description(network)}</data>\n',
        nodes + "</node>\n",
        edges + "</data></edge>\n",
        "</graph>\n</graphml>\n",
    )
