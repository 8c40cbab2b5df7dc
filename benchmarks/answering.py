"""The page at 100,000 nodes: selecting, searching and sorting, and the picture beside long work.

python -m benchmarks.inspecting
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

from benchmarks.page import RECORD
from tests.browser.driving import Page, launch_browser, running_app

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


def report(title: str, waits: list[float]) -> None:
    print(f"{title}: {statistics.median(waits):.0f} ms, at worst {max(waits):.0f}", flush=True)


def answers(page: Page, selector: str, act: Callable[[int], None]) -> list[float]:
    waits = []
    for turn in range(7):
        page.tab.evaluate(WATCH, selector)
        act(turn)
        waits.append(page.tab.wait_for_function("waited", polling=200).json_value())
        page.tab.wait_for_timeout(900)
    return waits


def zooms(page: Page, is_over: Callable[[], bool]) -> list[float]:
    """From a press on a zoom button to a new picture, over and over."""
    waits, deadline = [], time.monotonic() + 120
    while not waits or not (is_over() or time.monotonic() > deadline):
        page.tab.evaluate("pictures.length = 0")
        page.press("Zoom in" if len(waits) % 2 else "Zoom out")
        shown = page.tab.wait_for_function(
            "pictures.find((each) => each.at > pressedAt)", polling=50
        )
        waits.append(shown.json_value()["at"] - page.tab.evaluate("pressedAt"))
        page.tab.wait_for_timeout(300)
    return waits


def write_large(path: Path) -> None:
    pairs = np.random.default_rng(0).integers(10**6, 2 * 10**6, size=(12_500_000, 2))
    pd.DataFrame(pairs, columns=["source", "target"]).to_csv(path, index=False)


def main() -> None:
    with sync_playwright() as playwright, running_app() as address:
        page = Page(launch_browser(playwright), address)
        tab = page.tab
        tab.evaluate(RECORD)
        page.choose_data("Planted groups, 100k")
        page.has_open("100,000")
        page.settle()

        def click_node(turn: int) -> None:
            tab.locator("#picture").hover(position={"x": 300 + 20 * turn, "y": 280})
            tab.wait_for_timeout(400)
            page.click_here()

        def is_idle() -> bool:
            return not tab.locator("#activity.is-shown").count()

        rows = tab.locator("#clusters .ag-row [col-id=size]")
        report("Selecting a cluster", answers(page, "#selection h2", lambda n: rows.nth(n).click()))
        report("Selecting a node", answers(page, "#selection h2", click_node))
        search = tab.get_by_role("textbox", name="Search nodes")
        search.press_sequentially("5")
        tab.wait_for_timeout(500)
        keys = ["4", "3", "Backspace", "Backspace", "7", "1", "2"]
        report(
            "Searching",
            answers(page, ".search-matches [role=option]", lambda turn: search.press(keys[turn])),
        )
        page.show("Table")
        tab.wait_for_timeout(1500)
        columns = [
            tab.locator("#scores").get_by_text(title, exact=True)
            for title in ("Size", "Leading members")
        ]
        first_row = "#scores [row-index='0'] [col-id=size]"
        report("Sorting", answers(page, first_row, lambda turn: columns[turn % 2].click()))

        for view, action in (("Profile", "Run the profile"), ("Sweep", "Run the sweep")):
            page.show(view)
            page.press(action)
            page.show("Network")
            tab.wait_for_timeout(1000)
            report(f"Zooming beside the {view.lower()}", zooms(page, is_idle))
            if not is_idle():
                page.press("Cancel")

        with tempfile.TemporaryDirectory() as folder:
            write_large(path := Path(folder, "large.csv"))
            page.upload(path)
            waits = zooms(page, lambda: "100,000 nodes" not in page.text("#network-summary"))
            report(f"Zooming while {path.stat().st_size / 1e6:.0f} MB is sent and read", waits)


if __name__ == "__main__":
    main()
