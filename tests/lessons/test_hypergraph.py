"""The claims of the lesson on hypergraphs."""

import clusterlib as cl
from clusterlib.methods.hmll import WEAK_EVIDENCE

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


def test_hmll_wins_where_only_one_size_tells_the_truth(scene):
    mapped = scene("The detectability map").says("top left", "bottom right", "below both lines")
    top = mapped.recovery("triples == 1 and pairs <= 0.4")
    assert top["ari"].min() > 0.9 and top["louvain_ari"].max() < 0.15
    assert mapped.recovery("triples >= 0.9 and pairs >= 0.9")[BOTH].min(axis=None) > 0.9
    right = mapped.recovery("triples <= 0.3 and pairs == 1")
    assert right["ari"].min() > 0.9 and right["louvain_ari"].max() < 0.5
    rim = "(pairs <= 0.7 and triples == 0.5) or (pairs == 0.8 and triples <= 0.4)"
    assert mapped.recovery(rim)[BOTH].max(axis=None) < 0.2


def test_learning_stops_a_square_short_of_the_threshold(scene):
    close = scene("Closer to the threshold").says("p₃ = 0.6", "weak", "At 0.7", "degree to 10")
    assert 0.5 < close.settings.draw.generator.thresholds()["hypergraph threshold"][1, 0] < 0.6
    assert WEAK_EVIDENCE in close.result.notes and close.ari < 0.05
    assert close.recovery("triples == 0.7 or pairs == 0.9")["ari"].min() > 0.4
    for found in (close.tried(triples=0.7), close.tried(degree=10)):
        assert found.ari > 0.5 and WEAK_EVIDENCE not in found.result.notes
