"""The page in a real browser: first picture, frames a second, and the wait after moving γ.

python -m benchmarks.page
"""

import statistics
import tempfile
import time

from playwright.sync_api import Browser, sync_playwright

from tests.browser.driving import Page, launch_browser, running_app

SAMPLES = {"Planted groups, 10k": 100, "Planted groups, 100k": 300}  # and the target wait in ms

# Notes each new picture as it reaches the canvas, and each press of the pointer.
RECORD = """async () => {
  const { events } = await import("/assets/server.mjs");
  let last;
  window.pictures = [];
  events.addEventListener("painted", ({ detail }) => {
    if (!detail || detail === last) return;
    last = detail;
    const { state } = document.getElementById("transport").dataset;
    const { clusters, iteration: step } = detail;
    pictures.push({ at: performance.now(), clusters, state, step });
  });
  addEventListener("pointerdown", (event) => (window.pressedAt = event.timeStamp), true);
}"""
NEW_COLOURS = "before => pictures.find((each) => each.at > pressedAt && each.clusters !== before)"


def first_picture(browser: Browser, cache: str) -> float:
    """Seconds from the command to a picture, with numba's cache in the given folder."""
    start = time.perf_counter()
    with running_app(environment={"NUMBA_CACHE_DIR": cache}) as address:
        page = Page(browser, address)
        page.tab.wait_for_selector("#stage.has-picture", timeout=120_000)
        seconds = time.perf_counter() - start
        for method in ("HMLL", "DCSBM", "BlackHole"):  # leave the cache full
            page.choose_method(method)
            page.settle()
        page.close()
    return seconds


def frames_a_second(page: Page) -> float:
    """Pictures of distinct iterations, from the first of a run until it settles."""
    page.tab.evaluate("pictures.length = 0")
    page.tab.get_by_role("button", name="Restart").click()
    page.settle()
    moving = [each for each in page.tab.evaluate("pictures") if each["state"] == "moving"]
    return (len({each["step"] for each in moving}) - 1) / (moving[-1]["at"] - moving[0]["at"]) * 1e3


def waits_for_colours(page: Page, while_moving: bool) -> list[float]:
    """Milliseconds from a press on γ's track to a picture with another number of clusters."""
    waits = []
    for share in (0.15, 0.6, 0.25, 0.7, 0.1, 0.5, 0.2, 0.65, 0.3, 0.9):
        if while_moving:
            page.tab.get_by_role("button", name="Restart").click()
            page.tab.wait_for_timeout(500)
        before = page.tab.evaluate("pictures.at(-1).clusters")
        page.press_slider("gamma", share)
        found = page.tab.wait_for_function(NEW_COLOURS, arg=before, polling=200).json_value()
        waits.append(found["at"] - page.tab.evaluate("pressedAt"))
        page.settle(layout=not while_moving)
    page.settle()
    return waits


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as cache:
        browser = launch_browser(playwright)
        print(f"First picture, the very first time: {first_picture(browser, cache):.1f} s")
        later = [first_picture(browser, cache) for _ in range(3)]
        print(f"First picture after that: {statistics.median(later):.1f} s")
        with running_app(environment={"NUMBA_CACHE_DIR": cache}) as address:
            page = Page(browser, address)
            page.settle()
            page.tab.evaluate(RECORD)
            for sample, target in SAMPLES.items():
                page.choose_data(sample)
                page.settle()
                print(f"{sample}: {frames_a_second(page):.1f} frames a second")
                for method in ("DCSBM", "HMLL"):
                    page.choose_method(method)
                    page.settle()
                    for moving in (False, True):
                        waits = waits_for_colours(page, moving)
                        print(
                            f"  {method}, layout {'running' if moving else 'at rest'}: γ to colours"
                            f" in {statistics.median(waits):.0f} ms, at worst {max(waits):.0f}"
                            f" (target {target})"
                        )


if __name__ == "__main__":
    main()
