from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, Page

RINGS = "?generator=ring&generator.cliques=10&method=dcsbm&gamma=2&view=recovery"


def test_a_point_of_the_recovery_curve_leads_to_its_network(browser, address):
    page = Page(browser, address, query=RINGS)
    page.analysed()
    assert "ARI 1.00, 3 clusters" in page.hover_until("Cliques = 3", [(58, 48)])
    page.click_here()
    expect(page.tab.locator(".headline")).to_have_text("3 clusters", timeout=PATIENCE)
    page.analysed()
    assert "generator.cliques=3" in page.tab.url and page.faults == []
    page.close()
