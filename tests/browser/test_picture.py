from playwright.sync_api import expect

from tests.browser.driving import changed_share


def test_pause_step_restart_and_play(page):
    page.tab.wait_for_selector("#stage.has-picture")
    page.press("Pause")
    page.press("Restart")
    said = page.tab.locator("#step-text")
    expect(said).to_contain_text("Paused at iteration 0.")
    for iteration in (1, 2):
        page.press("Step")
        expect(said).to_contain_text(f"Paused at iteration {iteration}.")
    page.press("Play")
    page.settle()
    assert "Energy −" in page.text("#objective-text")


def test_hover_works_while_the_layout_moves(page):
    page.tab.wait_for_selector("#stage.has-picture")
    page.tab.get_by_text("¼×").click()
    page.press("Restart")
    page.tab.locator("#picture").hover()
    expect(page.tab.get_by_role("tooltip")).to_contain_text("department")
    expect(page.tab.locator("#transport")).to_have_attribute("data-state", "moving")


def test_pan_zoom_and_fit(page):
    page.settle()
    fitted = page.pixels()
    page.tab.mouse.move(600, 300)
    page.tab.mouse.down()
    page.tab.mouse.move(700, 300, steps=5)
    page.tab.mouse.up()
    page.tab.mouse.move(0, 0)
    page.settle()
    assert changed_share(fitted[:, :-200], page.pixels()[:, 100:-100]) < 0.01
    assert changed_share(fitted, page.pixels()) > 0.02

    panned = page.pixels()
    page.tab.mouse.move(700, 300)
    page.tab.mouse.wheel(0, -500)
    page.tab.mouse.move(0, 0)
    page.settle()
    assert changed_share(panned, page.pixels()) > 0.02

    page.press("Fit to view")
    page.settle()
    assert changed_share(fitted, page.pixels()) < 0.005


def test_colouring_picking_out_and_the_dark_theme(page):
    page.settle()
    by_cluster = page.pixels()
    page.choose("Colour by", "faculty")
    expect(page.tab.locator("#legend")).to_contain_text("Medicine")
    page.settle()
    by_faculty = page.pixels()
    assert changed_share(by_cluster, by_faculty) > 0.01

    page.tab.locator("#clusters [row-index='0'] [col-id=size]").click()
    page.settle()
    assert changed_share(by_faculty, page.pixels()) > 0.01
    page.tab.reload()
    expect(page.tab.locator("#clusters .is-lit")).to_have_count(1)
    page.press("Show all clusters")
    page.settle()
    assert changed_share(by_faculty, page.pixels()) < 0.001

    page.press("Switch between light and dark")
    page.settle()
    assert page.pixels().mean() < 60
