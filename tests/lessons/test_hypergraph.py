"""The claims of the lesson on hypergraphs."""

import clusterlib as cl

BOTH = ["ari", "louvain_ari"]


def test_the_projection_is_no_better_than_chance(scene):
    projected = scene("Nothing to see").says("p₂ to 0.9")
    assert abs(projected.ari) < 0.03 and projected.tried(pairs=0.9).ari > 0.95


def test_hmll_learns_to_ignore_the_pairs(scene):
    learnt = scene("Keep the sizes apart").says("same hypergraph", "β₂ to 0", "twice β₃")
    assert learnt.settings.draw == scene("Nothing to see").settings.draw
    beta, gamma = learnt.result.parameters.beta, learnt.result.parameters.gamma
    assert beta[2] == 0 < beta[3] and learnt.n_clusters == 2 and learnt.ari > 0.95
    # A slider holds the other values where they were learnt.
    moved = learnt.call(cl.fit, beta=beta | {2: 2 * beta[3]}, gamma=gamma)
    assert cl.compare(moved, learnt.groups).ari < 0.05


def test_hmll_wins_along_the_top_of_the_map(scene):
    mapped = scene("The detectability map")
    top = mapped.recovery("triples == 1 and pairs <= 0.4")
    assert top["ari"].min() > 0.9 and top["louvain_ari"].max() < 0.15
    assert mapped.recovery("triples >= 0.9 and pairs >= 0.9")[BOTH].min(axis=None) > 0.9
    assert mapped.recovery("triples <= 0.3 and pairs == 1")["louvain_ari"].max() < 0.5
    rim = "pairs <= 0.8 and triples <= 0.5 and (pairs == 0.8 or triples == 0.5)"
    assert mapped.recovery(rim)[BOTH].max(axis=None) < 0.2


def test_given_values_reach_towards_the_threshold(scene):
    told = scene("Closer to the threshold").says("degree to 10")
    rows = told.recovery("triples in (0.4, 0.7, 0.8)").groupby("triples")["ari"]
    assert rows.max()[0.4] < 0.05 and rows.min()[0.7] > 0.4 and rows.min()[0.8] > 0.7
    assert cl.compare(told.call(cl.fit, beta=None, gamma=None), told.groups).ari < 0.05
    assert told.tried(degree=10).ari > told.ari + 0.15
