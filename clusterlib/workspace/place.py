"""Where a tab is in a lesson."""

from typing import NamedTuple

from clusterlib.study.lessons import Lesson, LessonScene


class Place(NamedTuple):
    """`number` counts the scenes from 1, and `address` is the scene's link, tidied."""

    name: str
    lesson: Lesson
    number: int
    address: str = ""

    @property
    def scene(self) -> LessonScene:
        return self.lesson.scenes[self.number - 1]
