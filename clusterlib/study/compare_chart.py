"""The Compare view: two clusterings on the same positions, and the flows from one to the other."""

from dataclasses import replace

import numpy as np

from clusterlib.engine.kernel import Bytes, Floats, Ints
from clusterlib.engine.matching import inherit
from clusterlib.network import counted
from clusterlib.render import painter, palette
from clusterlib.render.chart import Chart
from clusterlib.render.lettering import shortened
from clusterlib.render.picture import Card, Patch, Picture, Text
from clusterlib.render.scene import Scene, View, Window
from clusterlib.study.comparing import Pair, Side
from clusterlib.study.study import Study
from clusterlib.study.work import outcome

FLOW_WIDTH, BAR, TOP, GAP, LETTER = 96, 8, 34, 2, 7  # pixels
LONGEST_NAME = 10
MOST_BARS, MOST_FLOWS, CHUNKS = 40, 200, 2


def compare_picture(study: Study, pair: Pair, window: Window, chart: Chart) -> Picture:
    identities = _identities(study, pair)
    colours = [
        palette.by_cluster(side.clusters, each).colours
        for side, each in zip(pair.sides, identities, strict=True)
    ]
    rooms = [_room_for_names(side) for side in pair.sides]
    width = max((window.width - FLOW_WIDTH - sum(rooms)) // 2, 16)
    view = View.fitting(study.positions, width + 48, window.height)._replace(width=width)
    scene = Scene(study.network, study.positions, view, is_exact=study.subject.is_exact)
    is_lit = np.isin(np.arange(study.network.n_nodes), pair.differing)
    images = []
    for side, own, left in zip(pair.sides, colours, (0, window.width - width), strict=True):
        colouring = palette.Colouring(side.clusters, own)
        colouring = colouring.spotlight(is_lit, window.theme, 0.45) if is_lit.any() else colouring
        style = painter.Style(
            colouring, window.theme, window.pixel_ratio, always_shade=True, has_names=False
        )
        images.append(outcome(painter.finished(scene, style, CHUNKS)).image)
        chart.texts.append(
            Text(shortened(side.title, width // LETTER), left + width / 2, 16, is_bold=True)
        )
    _flows(pair, colours, (width + rooms[0], window.width - width - rooms[1]), chart)
    assert images[0] is not None and images[1] is not None
    between = max(round(window.width * window.pixel_ratio) - 2 * images[0].shape[1], 0)
    paper = np.full((len(images[0]), between, 3), palette.rgb(window.theme.paper))
    return replace(chart.picture(), image=np.hstack((images[0], paper, images[1])))


def _room_for_names(side: Side) -> int:
    names = (_name(side, cluster) for cluster in range(min(len(side.names), MOST_BARS + 1)))
    return LETTER * min(max(map(len, names)), LONGEST_NAME)


def _identities(study: Study, pair: Pair) -> list[Ints]:
    """Each side takes the colours of the clusters on show that it overlaps most."""
    shown = study.subject.places[study.finished.clusters]
    right = inherit(pair.right.clusters, shown)
    return [inherit(pair.left.clusters, right[pair.right.clusters]), right]


def _flows(pair: Pair, colours: list[Bytes], ends: tuple[float, float], chart: Chart) -> None:
    """Clusters past the largest few share one bar."""
    flows = pair.comparison.flows
    flows = flows.assign(**{end: flows[end].clip(upper=MOST_BARS) for end in ("source", "target")})
    flows = flows.groupby(["source", "target"], as_index=False).agg(
        {"nodes": "sum", "matched": "all"}
    )
    main = (
        flows.sort_values("nodes").groupby("target")["source"].last()
    )  # so that few ribbons cross
    flows["place"] = flows["target"].map(main.rank(method="first"))
    most = max(flows[end].nunique() for end in ("source", "target"))
    scale = max(chart.height - TOP - 14 - GAP * most, 1) / flows["nodes"].sum()
    for end, order, side, own, x in (
        ("source", ["source", "place"], pair.left, colours[0], ends[0]),
        ("target", ["place", "source"], pair.right, colours[1], ends[1] - BAR),
    ):
        flows = flows.sort_values(order)
        gaps = GAP * ((flows[end] != flows[end].shift()).cumsum() - 1)
        flows[f"{end}_top"] = TOP + scale * (flows["nodes"].cumsum() - flows["nodes"]) + gaps
        for cluster, rows in flows.groupby(end):
            top, height = rows[f"{end}_top"].min(), scale * rows["nodes"].sum()
            chart.box((x, top, x + BAR, top + height), _colour(own, cluster))
            if height >= 10:
                at, align = (x - 4, "right") if end == "source" else (x + BAR + 4, "left")
                name = shortened(_name(side, cluster), LONGEST_NAME)
                chart.texts.append(Text(name, at, top + height / 2, align))
    for flow in flows.nlargest(MOST_FLOWS, "nodes").itertuples():
        corners = _ribbon(
            (ends[0] + BAR, ends[1] - BAR), flow.source_top, flow.target_top, scale * flow.nodes
        )
        chart.patches.append(
            Patch(corners.tolist(), _colour(colours[0], flow.source), 0.25 if flow.matched else 0.7)
        )
        name = f"{_name(pair.left, flow.source)} → {_name(pair.right, flow.target)}"
        chart.cards.append(
            Card(name, [("share", counted(flow.nodes, "node"))], tuple(corners.mean(axis=0)), None)
        )


def _ribbon(xs: tuple[float, float], start: float, end: float, height: float) -> Floats:
    along = np.linspace(0, 1, 13)
    upper = np.column_stack(
        (np.interp(along, [0, 1], xs), start + (end - start) * along**2 * (3 - 2 * along))
    )
    return np.vstack((upper, upper[::-1] + np.array([0, height]))).round(1)


def _name(side: Side, cluster: int) -> str:
    return side.names[cluster] if cluster < MOST_BARS else "other"


def _colour(colours: Bytes, cluster: int) -> str:
    return palette.css(colours[cluster]) if cluster < MOST_BARS else palette.GREY
