"""The claims of the lesson on PICS."""

import clusterlib as cl


def large_clusters(scene):
    return (scene.result.labels.value_counts() > 20).sum()


def test_one_group_is_costly(scene):
    start = scene("The cost of no groups").says("400 nodes", "over 60,000 bits")
    first = next(start.call(cl.steps))
    assert (start.network.n_nodes, first.n_clusters) == (400, 1)
    assert 60_000 < first.objective < 70_000 and start.result.objective < first.objective


def test_groups_save_far_more_than_they_cost(scene):
    blocks = scene("Blocks are cheap").says("under 2,000 bits", "over 15,000", "6 groups")
    before, after = blocks.result.history[0], blocks.result.bits
    assert after.model < 2000 and before.data - after.data > 15_000
    assert large_clusters(blocks) == 4 and blocks.ari > 0.95
    assert large_clusters(blocks.tried(groups=6)) == 6 and blocks.tried(groups=6).ari > 0.95


def test_planted_bridges_lead_the_list(scene):
    bridged = scene("Bridges").says("Four")
    assert bridged.groups[cl.bridge_nodes(bridged.result, 4).index].tolist() == ["bridge"] * 4
    more = bridged.tried(bridges=10)
    assert (more.groups[cl.bridge_nodes(more.result, 10).index] == "bridge").sum() >= 8


def test_planted_outliers_cost_the_most_until_all_is_noisy(scene):
    def leading(scene):
        return (scene.groups[cl.outlier_nodes(scene.result, 4).index] == "outlier").sum()

    odd = scene("What will not compress").says("four", "mixing to 0.7")
    assert leading(odd) == 4 and leading(odd.tried(mixing=0.7)) <= 1


def test_noise_is_left_in_one_group(scene):
    noise = scene("Noise does not compress").says("By 0.6")
    assert noise.n_clusters == 1
    assert noise.tried(mixing=0.6).n_clusters == 4 and noise.tried(mixing=0.6).ari > 0.85
