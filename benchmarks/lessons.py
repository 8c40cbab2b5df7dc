"""Every scene of every lesson on a warm app, from following its link to the answer."""

from collections.abc import Iterator

from benchmarks.browsing import IDLE, WatchedPage, app_page
from benchmarks.cases import Extent
from benchmarks.report import duration, table
from clusterlib.study.lessons import lesson_files, read_lesson


def waits(page: WatchedPage, address: str) -> tuple[float, float]:
    """Seconds to the scene's first picture with clusters, and until nothing is left to fill in."""
    start = page.tab.evaluate("performance.now()")
    is_complete = f"now.address === '{address}' && {IDLE} && now.facts.final"
    complete = page.timed(("link", address), until=is_complete)
    first = next(
        each["at"]
        for each in page.pictures()
        # BlackHole's run is paced to be watched, so its answer is the first picture of it.
        if each["address"] == address and (each["clusters"] or each["method"] == "blackhole")
    )
    return (first - start) / 1000, complete


def rows(page: WatchedPage) -> Iterator[list[str]]:
    for name, path in lesson_files().items():
        lesson = read_lesson(path)
        numbers = range(1, len(lesson.scenes) + 1)
        found = [waits(page, f"lesson={name}&scene={number}") for number in numbers]
        yield [lesson.title, *(duration(max(each)) for each in zip(*found, strict=True))]


def scenes(extent: Extent) -> str:
    with app_page() as page:
        page.watch()
        return table(["Lesson", "First picture", "Complete"], rows(page))
