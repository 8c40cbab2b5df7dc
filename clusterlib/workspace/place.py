"""Where a tab is in a lesson."""

from dataclasses import dataclass

from clusterlib.study.lessons import Lesson


@dataclass
class Place:
    lesson: Lesson | None = None
