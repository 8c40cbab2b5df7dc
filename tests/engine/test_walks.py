import numpy as np
from scipy.sparse.csgraph import shortest_path

import clusterlib as cl
from clusterlib.engine.walks import WIDE, breadth_first


def test_a_search_with_wide_levels_gives_shortest_paths():
    network = cl.hypergraph_blockmodel(200_000, 1, {2: (200_000, 1), 3: (200_000, 1)})
    start = int(network.degrees.argmax())
    order, hops, parents = breadth_first(network.edges, network.incidence, start)
    expected = shortest_path(network.links, unweighted=True, indices=start)
    assert np.bincount(hops[order]).max() > WIDE
    assert np.array_equal(hops, np.where(np.isinf(expected), -1, expected))
    assert np.array_equal(np.sort(order), np.flatnonzero(hops >= 0))
    assert (hops[parents[order[1:]]] == hops[order[1:]] - 1).all()
    assert network.links[order[1:], parents[order[1:]]].all()
