import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from clusterlib.study.lessons import lesson_files


def serious_faults(page):
    page.tab.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    return [
        f"{fault['id']}: {node['target']} {node['failureSummary']}"
        for fault in Axe().run(page.tab).response["violations"]
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, theme):
    looks = {"color_scheme": theme, "reduced_motion": "reduce"}
    page = visit("?generator=attributed&method=pics&node=1", **looks)
    page.settle()
    for fold in ("Layout and seed", "Appearance", "Filter", "Runs"):
        page.press(fold)
    expect(page.box("seed")).to_be_visible()
    faults = serious_faults(page)
    for view in ("Table", "How the model sees it", "Compare"):
        page.show(view)
        page.settle()
        faults += serious_faults(page)
    for opener in ("Open…", "Lessons", "Export", "Share", "About PICS"):
        page.press(opener)
        page.tab.wait_for_selector("[role=dialog][style*='opacity: 1']")
        faults += serious_faults(page)
        page.press("Close")
        page.tab.get_by_role("dialog").wait_for(state="detached")
    for query in (
        "?gamma=much",
        *(f"?lesson={next(iter(lesson_files()))}{end}" for end in ("", "&present")),
    ):
        (page := visit(query, **looks)).tab.wait_for_selector("#stage.has-picture")
        page.settle()
        faults += serious_faults(page)
    assert not faults, "\n".join(dict.fromkeys(faults))
