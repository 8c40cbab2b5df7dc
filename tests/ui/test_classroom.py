from benchmarks.classroom import hold_class


def test_a_small_class_meets_no_error_and_each_gets_their_own_clusters():
    outcome = hold_class(seconds=0, students=5, pace=0)
    assert outcome.errors == [] and outcome.mixed_up() == []
    assert {seed for seed, _, _ in outcome.exports} == {1, 2, 3, 4, 5}
    seed, address, clusters = outcome.exports[0]
    outcome.exports = [(seed + 1, address, clusters), (seed, address, [1, *clusters[1:], 0])]
    assert len(outcome.mixed_up()) == 2
