"""What the clustering and the person's hand do to the layout."""

from collections.abc import Mapping

from clusterlib.forces.field import Influences
from clusterlib.methods.method import Step
from clusterlib.network import Network
from clusterlib.parameters import by_size
from clusterlib.study.settings import Settings


def influences(
    network: Network, result: Step | None, settings: Settings, last: Influences
) -> Influences:
    """`last` itself if nothing has changed. Without a `result`, what it decides stays as it was."""
    sizes, clusters = network.size_counts, None
    pull: Mapping[int, float] | None = None
    beta = settings.chosen.parameters.controls().get("beta")
    if len(sizes) > 1 and getattr(beta, "per_size", False):
        pull = by_size(settings.given.get("beta"), sizes)
        if not pull.keys() >= sizes.keys():
            pull = result.parameters.beta if result else last.pull
    if settings.pulls_together:
        clusters = result.clusters if result else last.clusters
    is_same = (pull, settings.pins) == (last.pull, last.pins or {}) and clusters is last.clusters
    return last if is_same else Influences(pull, clusters, settings.pins)
