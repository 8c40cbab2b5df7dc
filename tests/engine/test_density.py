import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score

from clusterlib.engine.density import NOISE, dbscan


@pytest.mark.parametrize(("dimensions", "radius"), [(2, 0.03), (2, 0.2), (3, 0.1), (16, 0.45)])
def test_dbscan_agrees_with_scikit_learn(dimensions, radius):
    rng = np.random.default_rng(0)
    centres = 2 * rng.normal(size=(9, dimensions))[rng.integers(9, size=1200)]
    points = (centres + 0.1 * rng.normal(size=centres.shape)).astype(np.float32)
    peer = DBSCAN(radius, min_samples=5).fit(points.astype(float))
    is_core = np.isin(np.arange(len(points)), peer.core_sample_indices_)
    labels = dbscan(points, is_core, radius)
    assert np.array_equal(labels == NOISE, peer.labels_ == -1)
    # A border point within reach of two clusters may go to either.
    assert labels.max() > 1
    assert adjusted_rand_score(labels[is_core], peer.labels_[is_core]) == 1
