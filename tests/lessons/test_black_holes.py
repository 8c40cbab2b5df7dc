"""The claims of the lesson on BlackHole."""

import numpy as np
import pytest
from sklearn.metrics import silhouette_score

import clusterlib as cl
from tests.lessons.measures import inside_share


def apartness(scene):
    """Of the planted groups in the picture: 1 if each is a point, and 0 or less if they mingle."""
    positions = scene.result.positions
    if positions is None:
        positions = cl.layout(scene.network, seed=scene.settings.seed)
    return silhouette_score(np.asarray(positions), scene.groups)


def test_an_ordinary_layout_leaves_no_gaps(scene):
    ball = scene("A hairball").says("Half", "mixing to 0.1")
    assert inside_share(ball.network, ball.groups) == pytest.approx(0.5, abs=0.02)
    assert ball.ari > 0.85 and apartness(ball) < 0.45 and apartness(ball.tried(mixing=0.1)) > 0.7


def test_communities_collapse_into_points(scene):
    holes = scene("Let them collapse").says("same graph", "exponent to 1")
    assert holes.settings.draw == scene("A hairball").settings.draw
    assert holes.ari > 0.95 and apartness(holes) > 0.9
    assert apartness(holes.tried(exponent=1)) < 0.75


def test_more_dimensions_help_at_high_mixing(scene):
    flat = scene("Too crowded for a plane").says("0.6", "the dozen", "dimensions to 16")
    assert 10 <= flat.groups.nunique() <= 14 and flat.n_clusters > 20 and flat.ari < 0.85
    assert flat.tried(dimensions=16).ari > flat.ari + 0.05


def test_in_the_end_nothing_helps(scene):
    roomy = scene("More room, up to a point").says("16 dimensions", "0.6", "0.8")
    hard, lost = (roomy.recovery(f"mixing == {each}").squeeze() for each in (0.6, 0.8))
    assert hard.ari > max(0.6, hard.louvain_ari, roomy.tried(dimensions=2).ari)
    assert max(lost.ari, lost.louvain_ari) < 0.03 and min(lost.clusters, lost.louvain_clusters) > 4
