from playwright.sync_api import expect

import clusterlib as cl


def strongly_coloured(pixels):
    return (pixels.max(axis=2) - pixels.min(axis=2) > 90).sum()


def test_the_model_view_and_the_group_number_fit(page):
    campus = cl.load("campus")
    page.settle(layout=False)
    page.tab.get_by_text("How the model sees it").click()
    expect(page.tab.locator("#signal-summary")).to_contain_text("3 of 3 sizes", timeout=60_000)
    result = cl.fit(campus)
    whole = cl.size_table(campus, result).loc[3, "whole"]
    expect(page.tab.locator("#sizes [row-id='3'] [col-id=whole]")).to_have_text(f"{whole:,.0f}")
    best = cl.affinity_table(campus, result)["bic"].min()
    expect(page.tab.locator("#families .is-best")).to_contain_text(f"{best:,.0f}")

    page.press("Fit")
    page.settle(layout=False)
    assert page.shows(cl.fit(campus, affinity="group-number"))
    expect(page.tab.locator("#knob-gamma")).to_have_count(0)


def test_learning_the_rest_and_the_baselines(page):
    campus = cl.load("campus")
    page.settle(layout=False)
    page.type("beta-3", "0.5")
    page.press("Learn the rest")
    page.settle(layout=False)
    assert page.shows(cl.fit(campus, beta={3: 0.5}))

    page.press("Strict modularity")
    page.settle(layout=False)
    assert page.shows(cl.fit(campus, gamma=1, beta=1)) and "Kamiński" in page.text("#summary")

    page.press("Clique projection")
    page.settle(layout=False)
    assert page.shows(cl.fit(campus, "dcsbm", gamma=1))
    page.tab.get_by_text("Unweighted", exact=True).click()
    page.settle(layout=False)
    assert page.shows(cl.fit(campus, "dcsbm", gamma=1, projection="unweighted"))


def test_filters(page):
    page.settle(layout=False)
    page.press("Filter")
    page.type("filters-max_size", "3")
    expect(page.tab.locator("#network-summary")).to_contain_text("of 2 to 3")
    page.type("filters-core", "5")
    part = cl.filtered(cl.load("campus"), max_size=3, core=5)
    expect(page.tab.locator("#network-summary")).to_contain_text(part.summary, timeout=60_000)
    page.settle(layout=False)
    assert page.shows(cl.fit(part))


def test_eighty_sizes_keep_a_short_panel(page, tmp_path):
    rows = (",".join(str((7 * size + i) % 300) for i in range(size)) for size in range(2, 82))
    (tmp_path / "wide.txt").write_text("\n".join(rows))
    page.upload(tmp_path / "wide.txt")
    page.choose("Another edge size", "Size 60 (1 edge)")
    page.type("beta-60", "7")
    page.settle(layout=False)
    expect(page.box("beta-60")).to_have_value("7")
    expect(page.tab.locator("#method-controls").get_by_role("slider")).to_have_count(5)


def test_hovering_lights_hyperedges_and_sizes_can_be_hidden(page):
    page.settle()
    plain = page.pixels()
    page.tab.locator("#picture").hover(position=page.middle_of("#3f90da"))
    expect(page.tab.locator("#hover-edges")).to_be_visible()
    expect(page.tab.locator("#hover-edges")).to_have_css("opacity", "1")
    lit = page.pixels()
    # The rest fades, and the node's own edges keep the colour of its cluster.
    assert strongly_coloured(lit) < strongly_coloured(plain) / 4 and strongly_coloured(lit) > 100

    page.press("Appearance")
    page.tab.get_by_role("textbox", name="Edge sizes to hide").click()
    for size in "234":
        page.tab.get_by_role("option", name=size, exact=True).click()
    page.settle()
    assert (page.pixels() < 250).any(axis=2).mean() < (plain < 250).any(axis=2).mean() / 2
