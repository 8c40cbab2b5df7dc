"""The claims of the lesson on the community profile."""

import clusterlib as cl


def profile_of(scene, network):
    """The blue curve, or the grey one for a rewired network."""
    return cl.profile(network, scene.settings.seed, methods="Local Spectral")


def best(profile, least, most):
    return profile[profile["size"].between(least, most)]["conductance"].min()


def test_louvain_cuts_the_core_into_poor_clusters(scene):
    hairy = scene("A core with whiskers").says("Forty", "About half", "γ to 0.4")
    large = cl.cluster_table(hairy.network, hairy.result).query("size > 60")
    assert hairy.groups.nunique() == 41 and len(large) > 4
    assert large["conductance"].between(0.4, 0.65).all()
    assert hairy.tried(gamma=0.4).result.labels[hairy.groups == "core"].nunique() == 1


def test_only_small_sets_are_good(scene):
    hairy = scene("The best set of each size").says("below 0.01 at 20 nodes", "30 ties")
    blue, grey = (profile_of(hairy, each) for each in (hairy.network, cl.rewired(hairy.network)))
    assert hairy.groups.value_counts().iloc[1] == 20
    assert 18 <= blue["size"][blue["conductance"].idxmin()] <= 20
    assert best(blue, 20, 20) < 0.01 and best(blue, 80, 300) > 0.8 * best(grey, 80, 300)
    large = cl.cluster_table(hairy.network, hairy.result).query("80 <= size <= 300")
    assert large["conductance"].min() > 0.8 * best(grey, 80, 300)
    assert profile_of(hairy, hairy.tried(ties=30).network)["conductance"].min() > 0.1


def test_the_good_large_sets_are_in_pieces(scene):
    def bags(scene):
        found = cl.profile(scene.network, scene.settings.seed, methods="Metis+MQI")
        return found.query("size > 20 and conductance < 0.03")

    hairy = scene("A bag of whiskers").says("100 nodes and more", "10 whiskers", "near 100")
    assert (found := bags(hairy))["size"].max() > 200
    assert not cl.compactness(hairy.network, found)["connected"].any()
    assert 70 < bags(hairy.tried(whiskers=10))["size"].max() < 110


def test_the_profile_of_planted_groups_falls_to_their_size(scene):
    planted = scene("What large communities look like").says("of 100 nodes", "8 groups", "at 50")
    profile, rewired = (
        profile_of(planted, each) for each in (planted.network, cl.rewired(planted.network))
    )
    assert best(profile, 1, 20) > best(profile, 21, 60) > 2 * best(profile, 90, 110)
    assert best(rewired, 90, 110) > 4 * best(profile, 90, 110)
    finer = profile_of(planted, planted.tried(groups=8).network)
    assert best(finer, 45, 55) < min(best(finer, 1, 30) / 2, 2 * best(finer, 1, 1e9))
