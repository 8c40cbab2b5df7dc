import re

import pytest
from playwright.sync_api import expect

import clusterlib as cl
from clusterlib.study.lessons import lesson_files, read_lesson
from clusterlib.study.links import Link, parsed
from tests.browser.driving import changed_share


def test_the_layout_is_scrubbed_back_and_played_on(visit):
    page = visit("?sample=les-miserables")
    page.settle()
    settled, said = page.pixels(), page.tab.locator("#step-text")
    page.tab.get_by_role("slider", name="Timeline").click(position={"x": 2, "y": 10})
    expect(said).to_contain_text("Paused at iteration 0.")
    page.settle()
    assert changed_share(settled, page.pixels()) > 0.02
    page.tab.keyboard.press("ArrowRight")
    expect(said).to_contain_text("Paused at iteration 1.")
    page.press("Play")
    expect(said).to_contain_text("Settled")
    page.tab.mouse.move(0, 0)
    page.settle()
    assert changed_share(settled, page.pixels()) == 0


def test_louvain_goes_one_move_at_a_time(visit):
    page = visit("?sample=karate&method=dcsbm&gamma=1")
    run = list(cl.moves(cl.load("karate"), "dcsbm", gamma=1))
    page.settle()
    page.follow("Method")
    said = page.tab.locator("#step-text")
    for button, place in [(None, 0), ("Step", 1), ("Step", 2), ("Step back", 1)]:
        if button:
            page.press(button)
        expect(said).to_have_text(f"Step {place} of {len(run) - 1}. {run[place].sentence}")
        expect(page.tab.locator(".headline")).to_have_text(f"{run[place].n_clusters} clusters")
    page.find("33")
    best = cl.move_gains(run[1], "33")["gain"].iloc[0]
    expect(page.tab.locator("#selection")).to_contain_text(f"{best:+.4f}"[:6])
    page.follow("Layout")
    expect(page.tab.locator(".headline")).to_have_text("4 clusters")


def test_a_generators_slider_changes_the_network_and_its_recovery(page):
    page.choose_data("Planted partition")
    page.has_open("400 nodes")
    expect(page.tab.locator("#summary")).to_contain_text(re.compile(r"ARI (1\.00|0\.9)"))
    with page.dragging("generator-mixing", 1):
        expect(page.tab.locator("#summary")).to_contain_text(re.compile(r"ARI -?0\.0"))
    page.settle()
    drawn = cl.blockmodel(400, 2400, 4, mixing=1, degree_spread=0)
    assert page.shows(cl.fit(drawn))
    page.press("Undo")
    expect(page.box("generator-mixing")).not_to_have_value("1")


def test_each_method_has_a_card_with_its_formula(page):
    for title, author in [("HMLL", "Chodrow"), ("MMSB", "Airoldi")]:
        page.choose_method(title)
        page.press(f"About {title}")
        expect(page.tab.get_by_role("dialog")).to_contain_text(author)
        page.press("Close")


def test_the_menu_leads_into_a_lesson_and_the_browser_goes_back(page):
    name, path = next(iter(lesson_files().items()))
    lesson, title = read_lesson(path), page.tab.locator("#lesson h2")
    page.press("Lessons")
    page.tab.get_by_role("link", name=lesson.title).click()
    expect(title).to_have_text(lesson.scenes[0].title)
    page.tab.get_by_role("link", name="Next", exact=True).click()
    expect(title).to_have_text(lesson.scenes[1].title)
    expect(page.tab).to_have_url(re.compile(rf"\?lesson={name}&scene=2$"))
    page.tab.go_back()
    expect(title).to_have_text(lesson.scenes[0].title)
    page.press("Leave the lesson")
    expect(title).to_be_hidden()


@pytest.mark.parametrize("name", lesson_files())
def test_every_scene_is_walked_in_presenter_mode(visit, name):
    page = visit(f"?lesson={name}&present")
    page.tab.get_by_text("4×").click()
    for number, scene in enumerate(read_lesson(lesson_files()[name]).scenes):
        if number:
            page.tab.keyboard.press("PageDown")
        expect(page.tab.locator("#lesson")).to_contain_text(scene.text)
        link = Link.read(parsed(scene.link))
        draw = link.settings.draw
        settings, network = link.arranged(
            draw.network() if draw else cl.load(link.data.removeprefix("sample:"))
        )
        method, seed, given = settings.origin(network)
        run = list(cl.moves(network, method, seed, **given))
        due = run[min(settings.step, len(run) - 1) if settings.timeline == "method" else -1]
        expect(page.tab.locator("#summary")).to_contain_text(due.objective.figure.replace("-", "−"))
        expect(page.tab.locator(".headline")).to_contain_text(f"{due.n_clusters:,} cluster")
        expect(page.tab.locator("#stage.has-picture")).to_be_visible()
        expect(page.tab.get_by_role("alert")).to_have_count(0)
        for control in set(scene.controls) - {"method"}:
            expect(
                page.tab.locator(f"[id^=knob-{control.replace('.', '-')}]").first
            ).to_be_visible()
    page.tab.get_by_role("button", name="Leave presenter mode").click()
    expect(page.tab.get_by_role("banner")).to_be_visible()
