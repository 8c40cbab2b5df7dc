"""The live picture: how soon it comes, how fast it moves, and how it follows the hand."""

import statistics
import time
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from benchmarks import inputs
from benchmarks.browsing import AT_REST, IDLE, OPENED, WatchedPage, app_page
from benchmarks.cases import Extent
from benchmarks.report import by_size, duration, table
from benchmarks.timing import gigabytes

SAMPLES = ("Planted groups, 10k", "Planted groups, 100k")
SETTLED = f"{IDLE} && now.hasLayout && now.timeline.state === 'settled'"
NEW_COLOURS = "before => pictures.find((each) => each.at > pressedAt && each.clusters !== before)"
# When the page first hears that another network is open.
OPENING = """async () => {
  const { events } = await import("/assets/server.mjs");
  const before = told.opened;
  window.openedAt = null;
  events.addEventListener("status", ({ detail }) => {
    if (detail.opened !== before) window.openedAt ??= performance.now();
  });
}"""
# Drags for two seconds, a little at each of the screen's frames, and gives the gaps between those.
DRAG = """async () => {
  const [{ camera, moveCamera }, times] = [await import("/assets/camera.mjs"), []];
  const { x, y, scale } = camera.view;
  do {
    times.push(await new Promise(requestAnimationFrame));
    moveCamera({ x: x + (times.at(-1) - times[0]) / 10 / scale, y, scale });
  } while (times.at(-1) - times[0] < 2000);
  return times;
}"""


def first_picture(cache: str) -> float:
    """Seconds from the command to a picture, with numba's cache in the given folder."""
    with app_page(NUMBA_CACHE_DIR=cache) as page:
        page.tab.wait_for_selector("#stage.has-picture")
        return time.perf_counter() - page.started


def rate(times: list[float]) -> str:
    """How many a second, and the longest gap."""
    if len(times) < 5:
        return ""
    longest = max(later - earlier for earlier, later in pairwise(times)) / 1000
    return f"{1000 * (len(times) - 1) / (times[-1] - times[0]):.1f} ({duration(longest)})"


def iterations(shown: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The first picture of each, in order."""
    firsts = {each["iteration"]: each for each in reversed(shown) if each["state"] == "moving"}
    return sorted(firsts.values(), key=lambda each: each["at"])


def opening(page: WatchedPage, nodes: int) -> Iterator[tuple[str, str]]:
    path, peak = inputs.path_of(nodes, ".csv"), page.peak()
    page.tab.evaluate(OPENING)
    page.timed(("path", str(path)), until=f"({OPENED}) && {SETTLED}")
    opened, opened_at = page.tab.evaluate("[told.opened, openedAt]")
    shown = [each for each in page.pictures() if each["opened"] == opened]
    yield "From reading to the first picture", duration((shown[0]["at"] - opened_at) / 1000)
    moving = iterations(shown)
    yield "From reading to a settled layout", duration((moving[-1]["at"] - opened_at) / 1000)
    yield (
        "Frames a second while HMLL fits",
        rate([each["at"] for each in moving if each["isFitting"]]),
    )
    page.timed(("restart",), until=SETTLED)
    again = [
        each for each in iterations(page.pictures()) if each["iteration"] < moving[-1]["iteration"]
    ]
    yield "Frames a second with the layout alone", rate([each["at"] for each in again])
    yield "Frames a second in a drag", rate(page.tab.evaluate(DRAG))
    yield "Of those, drawn anew by the server", rate([each["at"] for each in page.pictures()])
    yield (
        "From the drag's end to the finished picture",
        duration(page.timed(("dismiss",), until=AT_REST)),
    )
    yield "The server's peak memory", gigabytes(peak.kilobytes)


def moving(extent: Extent) -> str:
    columns = {}
    for nodes in extent.sizes:
        with app_page() as page:
            page.watch()
            columns[nodes] = dict(opening(page, nodes))
    return by_size(columns)


def spread(milliseconds: list[float]) -> str:
    return f"{statistics.median(milliseconds):.0f} ms ({max(milliseconds):.0f})"


def waits_for_colours(page: WatchedPage, while_moving: bool) -> list[float]:
    """Milliseconds from a press on γ's track to a picture with another number of clusters."""
    waits = []
    for share in (0.15, 0.6, 0.25, 0.7, 0.1, 0.5, 0.2, 0.65, 0.3, 0.9):
        if while_moving:
            page.timed(("restart",), until="true")
        before = page.tab.evaluate("pictures.at(-1).clusters")
        page.press_slider("gamma", share)
        found = page.tab.wait_for_function(NEW_COLOURS, arg=before, polling=200).json_value()
        waits.append(found["at"] - page.tab.evaluate("pressedAt"))
        page.settle(layout=not while_moving)
    page.settle()
    return waits


def sliders(_: Extent) -> str:
    def row(sample: str) -> list[str]:
        page.choose_data(sample)
        page.settle()
        at_rest, running = [], []
        for method in ("DCSBM", "HMLL"):
            page.choose_method(method)
            page.settle()
            at_rest.append(waits_for_colours(page, False))
            running.append(waits_for_colours(page, True))
        slower = (max(waits, key=statistics.median) for waits in (at_rest, running))
        return [page.text("#network-summary"), *map(spread, slower)]

    with app_page() as page:
        page.watch()
        return table(["Network", "Layout at rest", "Layout running"], map(row, SAMPLES))
