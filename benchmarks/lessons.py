"""Every scene of every lesson on a warm app, from following its link to the answer."""

from collections.abc import Iterator

from benchmarks.browsing import IDLE, WatchedPage, app_page
from benchmarks.cases import Extent
from benchmarks.report import duration, table
from clusterlib.study.lessons import lesson_files, read_lesson

# BlackHole's run is paced to be watched, so its answer is the first picture of it.
ANSWERED = "now.iteration !== null && (now.clusters || now.values.method === 'blackhole')"


def rows(page: WatchedPage) -> Iterator[list[str]]:
    for name, path in lesson_files().items():
        lesson, answers, ends = read_lesson(path), [], []
        for number in range(1, len(lesson.scenes) + 1):
            address = f"lesson={name}&scene={number}"
            is_there = f"now.address === '{address}' && {ANSWERED}"
            answers.append(page.timed(("link", address), until=is_there))
            ends.append(page.timed(("dismiss",), until=f"{IDLE} && now.facts.final"))
        yield [lesson.title, duration(max(answers)), duration(max(ends))]


def scenes(extent: Extent) -> str:
    with app_page() as page:
        page.watch()
        return table(["Lesson", "Slowest answer", "Longest filling in after that"], rows(page))
