"""The Overview: one disc for each cluster, and lines as wide as the weight between them."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from clusterlib.analysis.tallies import membership
from clusterlib.engine.placing import separate
from clusterlib.render import lettering
from clusterlib.render.chart import Chart, number
from clusterlib.render.palette import GREY, css, rgb
from clusterlib.render.picture import Card, Picture
from clusterlib.render.scene import Window
from clusterlib.study.study import Study

MOST_DISCS, LINES_A_DISC, WIDTHS = 300, 4, 8
COVERED = 0.07  # of the picture, by all the discs


def overview_picture(study: Study, window: Window, chart: Chart) -> Picture:
    """Folded clusters, and those past the largest few hundred, share the last disc."""
    count = min(study.subject.n_unfolded, MOST_DISCS)
    members = membership(study.finished.clusters.clip(max=count))
    sizes, links = members.sum(axis=0), study.network.links
    centres = (members.T @ study.positions / sizes[:, None]).astype(np.float32)
    radii = np.sqrt(COVERED * window.width * window.height * sizes / sizes.sum() / np.pi).clip(
        3, 60
    )
    inset = 2 * int(radii.max())
    fitted = window._replace(width=window.width - inset, height=window.height - inset).view(centres)
    view = fitted._replace(width=window.width, height=window.height)
    separate(points := view.pixels_of(centres), radii.astype(np.float32) + 5)

    between = members.T @ (links + links.T if study.network.is_directed else links) @ members
    pairs = sparse.triu(between, 1).tocoo()
    heaviest = np.argsort(-pairs.data, kind="stable")[: LINES_A_DISC * max(len(sizes), 15)]
    widths = np.ceil(WIDTHS * pairs.data[heaviest] / pairs.data.max(initial=1e-300))
    for width in np.unique(widths).tolist():
        own = heaviest[widths == width]
        ends = np.hstack((points[pairs.row[own]], points[pairs.col[own]]), dtype=float)
        chart.segments(ends, window.theme.ink, width, 0.12 + 0.04 * width)

    colours = np.vstack((study.subject.cluster_colours[:count], rgb(GREY)))[: len(sizes)]
    chart.dots(points, colours, radii)
    labels, outward = [], between.sum(axis=1) - between.diagonal()
    for cluster, (x, y) in enumerate(points.tolist()):
        name = f"{cluster} {study.names.get(cluster, '')}" if cluster < count else "other"
        badge = window.theme.text if cluster == study.lit else css(colours[cluster])
        is_roomy = radii[cluster] > 8 + lettering.width_of(name) / 2
        labels.append(
            lettering.Label(
                name, (x, y, lettering.CENTRED if is_roomy else radii[cluster]), is_roomy, badge
            )
        )
        facts = [("nodes", number(sizes[cluster])), ("weight to others", number(outward[cluster]))]
        click = ("spotlight-cluster", cluster) if cluster < count else None
        chart.cards.append(
            Card(study.title_of(cluster) if click else "Other", facts, (x, y), click)
        )
    chart.texts += lettering.placed(
        labels, np.column_stack((points, radii)).astype(np.float32), view
    )
    chart.reach = max(float(radii.max()), 12)
    return replace(chart.picture(), view=view)
