"""The claims of the lesson on MMSB."""

import numpy as np


def planted_shares(scene):
    return scene.network.nodes.filter(like="share").to_numpy()


def test_hard_labels_hide_a_third_of_the_nodes(scene):
    hard = scene("One label each").says("four clusters", "about a third", "over a fifth")
    assert hard.n_clusters == 4 and 0.27 < (planted_shares(hard).max(axis=1) < 0.8).mean() < 0.4


def test_the_shares_match_the_planted_ones(scene):
    pies = scene("A share in each").says("0.01")
    correlations = np.corrcoef(planted_shares(pies).T, pies.result.memberships.T)[:4, 4:]
    assert correlations.max(axis=1).min() > 0.93
    assert (pies.tried(overlap=0.01).result.memberships.max(axis=1) > 0.8).mean() > 0.9


def test_one_member_of_the_club_is_torn(scene):
    club = scene("Torn between two sides").says("0 and 33", "Member 2", "member 8")
    shares = club.result.memberships[club.result.labels["0"]]  # in Mr. Hi's side
    assert 0.45 < shares["2"] < 0.55
    assert shares["0"] > 0.98 and shares["33"] < 0.02
    assert shares["8"] < 0.4 and club.groups["8"] == club.groups["0"]


def test_hidden_links_pick_the_planted_number(scene):
    chosen = scene("How many groups?").says("three", "8 groups")
    assert chosen.result.parameters.groups == planted_shares(chosen).shape[1] == 3
    assert chosen.tried(groups=8).result.objective > chosen.result.objective


def test_heavy_overlap_cannot_be_recovered(scene):
    blended = scene("When everyone is everywhere").says("α = 1", "degree to 30", "α = 2")
    assert blended.recovery("0.03 < overlap < 0.05")["ari"].min() > 0.75
    assert blended.recovery("overlap >= 1")["ari"].max() < 0.12
    denser, falling = blended.tried(degree=30), "0.2 < overlap < 0.6"
    assert denser.recovery(falling)["ari"].mean() > blended.recovery(falling)["ari"].mean()
    assert denser.tried(overlap=2).ari < 0.1
