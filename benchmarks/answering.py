"""The page at 100,000 nodes: selecting, searching and sorting, and the picture beside long work."""

import time
from collections.abc import Callable, Iterator

from benchmarks import inputs
from benchmarks.browsing import app_page
from benchmarks.cases import LARGE, Extent
from benchmarks.live import spread
from benchmarks.report import table
from tests.browser.driving import Page

# Notes when some text on the page first differs, from the last press of a key or button.
# A search has answered once its first match is just what was typed.
WATCH = """selector => {
  const typed = () => document.querySelector(".search input").value;
  const text = () => document.querySelector(selector)?.textContent;
  const read = () => (selector.includes("search") && text() !== typed() ? null : text());
  const before = read();
  window.waited = null;
  addEventListener("keydown", (event) => (window.pressedAt = event.timeStamp), true);
  const look = () => {
    if (read() === before || !read()) return requestAnimationFrame(look);
    window.waited = performance.now() - pressedAt;
  };
  look();
}"""


def waits_for(page: Page, selector: str, act: Callable[[int], None]) -> list[float]:
    waits = []
    for turn in range(7):
        page.tab.evaluate(WATCH, selector)
        act(turn)
        waits.append(page.tab.wait_for_function("waited", polling=200).json_value())
        page.tab.wait_for_timeout(900)
    return waits


def zooms(page: Page, is_over: Callable[[], bool]) -> list[float]:
    """From a press on a zoom button to a new picture, over and over."""
    waits, deadline = [], time.monotonic() + 30
    while not waits or not (is_over() or time.monotonic() > deadline):
        page.tab.evaluate("pictures.length = 0")
        page.press("Zoom in" if len(waits) % 2 else "Zoom out")
        shown = page.tab.wait_for_function(
            "pictures.find((each) => each.at > pressedAt)", polling=50
        )
        waits.append(shown.json_value()["at"] - page.tab.evaluate("pressedAt"))
        page.tab.wait_for_timeout(300)
    return waits


def tasks(page: Page) -> Iterator[tuple[str, list[float]]]:
    tab = page.tab

    def click_node(turn: int) -> None:
        tab.locator("#picture").hover(position={"x": 300 + 20 * turn, "y": 280})
        tab.wait_for_timeout(400)
        page.click_here()

    def is_idle() -> bool:
        return not tab.locator("#activity.is-shown").count()

    rows = tab.locator("#clusters .ag-row [col-id=size]")
    yield (
        "Selecting a cluster, with its scores",
        waits_for(page, "#selection h2", lambda turn: rows.nth(turn).click()),
    )
    yield "Selecting a node", waits_for(page, "#selection h2", click_node)
    search = tab.get_by_role("textbox", name="Search nodes")
    search.press_sequentially("5")
    tab.wait_for_timeout(500)
    keys = ["4", "3", "Backspace", "Backspace", "7", "1", "2"]
    yield (
        "Searching",
        waits_for(page, ".search-matches [role=option]", lambda turn: search.press(keys[turn])),
    )
    page.show("Table")
    tab.wait_for_timeout(1500)
    columns = [
        tab.locator("#scores").get_by_text(title, exact=True)
        for title in ("Size", "Leading members")
    ]
    first_row = "#scores [row-index='0'] [col-id=size]"
    yield "Sorting the table", waits_for(page, first_row, lambda turn: columns[turn % 2].click())

    for view, action in (("Profile", "Run the profile"), ("Sweep", "Run the sweep")):
        page.show(view)
        page.press(action)
        page.show("Network")
        tab.wait_for_timeout(1000)
        yield f"A zoom while the {view.lower()} runs", zooms(page, is_idle)
        if not is_idle():
            page.press("Cancel")

    page.upload(path := inputs.path_of(LARGE, ".csv"))
    waits = zooms(page, lambda: "100,000 nodes" not in page.text("#network-summary"))
    yield f"A zoom while a {path.stat().st_size / 1e6:.0f} MB CSV is sent and read", waits


def answers(_: Extent) -> str:
    with app_page() as page:
        page.watch()
        page.choose_data("Planted groups, 100k")
        page.has_open("100,000")
        page.settle()
        return table(["", "Wait"], ((title, spread(waits)) for title, waits in tasks(page)))
