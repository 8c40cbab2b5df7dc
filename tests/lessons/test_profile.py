"""The claims of the lesson on the community profile."""

import clusterlib as cl


def profile_of(scene):
    return cl.profile(scene.network, scene.settings.seed)


def best(profile, least, most):
    return profile[profile["size"].between(least, most)]["conductance"].min()


def test_louvain_cuts_the_core_into_poor_clusters(scene):
    hairy = scene("A core with whiskers").says("Ten", "About half")
    large = cl.cluster_table(hairy.network, hairy.result).query("size > 50")
    assert hairy.groups.nunique() == 11 and len(large) > 4
    assert large["conductance"].between(0.4, 0.65).all()
    in_core = hairy.result.labels[hairy.groups == "core"]
    assert cl.compare(in_core, hairy.tried(seed=10).result).ari < 0.2


def test_only_small_sets_are_good(scene):
    hairy = scene("The best set of each size").says("under 0.01", "150", "400", "ten times", "30")
    profile = profile_of(hairy)
    assert 140 < (hairy.groups != "core").sum() < 160
    assert best(profile, 1, 30) < 0.01 and best(profile, 400, 1e9) > 0.1
    assert best(profile_of(hairy.tried(ties=30)), 1, 1e9) > 0.1


def test_the_good_middling_sets_are_in_pieces(scene):
    hairy = scene("A bag of whiskers").says("30 nodes", "set of 100", "to 20", "200 nodes")
    bags = profile_of(hairy).query("size > 80 and conductance < 0.02")
    assert hairy.groups.value_counts().iloc[1] == 30 and bags["size"].max() >= 100
    assert not cl.compactness(hairy.network, bags)["connected"].any()
    assert best(profile_of(hairy.tried(whiskers=20)), 201, 1e9) < 0.02


def test_the_profile_of_planted_groups_falls_to_their_size(scene):
    planted = scene("What large communities look like").says("of 100 nodes", "8 groups", "at 50")
    profile, rewired = profile_of(planted), cl.profile(cl.rewired(planted.network))
    assert best(profile, 1, 20) > best(profile, 21, 60) > 2 * best(profile, 90, 110)
    assert best(rewired, 90, 110) > 4 * best(profile, 90, 110)
    finer = profile_of(planted.tried(groups=8))
    assert best(finer, 45, 55) < min(best(finer, 1, 30) / 2, 2 * best(finer, 1, 1e9))
