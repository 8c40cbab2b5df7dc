"""A lesson's scenes on the engine, read from the files that the page reads."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import pandas as pd

import clusterlib as cl
from clusterlib.analysis.recovery import Survey
from clusterlib.study.lessons import LessonScene, lesson_files, read_lesson
from clusterlib.study.links import Link, parsed


@cache
def shipped():
    return {name: read_lesson(path) for name, path in lesson_files().items()}


@dataclass(frozen=True)
class Scene:
    """`shift` is added to the seeds of the method and the generator, so 0 is the scene itself."""

    written: LessonScene
    shift: int = 0
    changes: dict = field(default_factory=dict)

    @classmethod
    def titled(cls, title, shift=0):
        scenes = (each for lesson in shipped().values() for each in lesson.scenes)
        (found,) = (each for each in scenes if each.title == title)
        return cls(found, shift)

    def says(self, *phrases):
        """The scene, once its words are known to hold the figures that a test relies on."""
        for phrase in phrases:
            assert phrase in f"{self.written.text} {self.written.task}"
        return self

    def tried(self, **values):
        """After a person has set some of the controls that the scene keeps on show."""
        keys = {key.removeprefix("generator."): key for key in self.written.controls}
        changes = {keys[name]: [str(value)] for name, value in values.items()}
        return replace(self, changes=self.changes | changes)

    @cached_property
    def _opened(self):
        link = Link.read(parsed(self.written.link) | self.changes)
        draw = link.settings.draw
        if draw and "seed" in draw.generator.controls():
            draw = draw.setting("seed", draw.generator.seed + self.shift)
        settings = replace(link.settings, draw=draw, seed=link.settings.seed + self.shift)
        whole = draw.network() if draw else cl.load(link.data.removeprefix("sample:"))
        return replace(link, settings=settings).arranged(whole)

    @property
    def settings(self):
        return self._opened[0]

    @property
    def network(self):
        return self._opened[1]

    @property
    def groups(self):
        return self.network.nodes[self.network.known_groups]

    def call(self, function, **more):
        """A function that takes what `fit` does."""
        method, seed, given = self.settings.origin(self.network)
        return function(self.network, method, seed=seed, **given | more)

    @cached_property
    def result(self):
        return self.call(cl.fit)

    @property
    def ari(self):
        return cl.compare(self.result, self.groups).ari

    @property
    def n_clusters(self):
        return self.result.n_clusters

    def recovery(self, where="index >= 0"):
        """The points of the Recovery view that meet a condition on its sliders."""
        settings = self.settings
        assert settings.view == "recovery"
        survey = Survey.of(settings.draw, settings.method, settings.seed, settings.given)
        points = pd.DataFrame(survey.points, columns=[*survey.stops]).query(where)
        assert len(points)
        return points.join(pd.DataFrame(map(survey.cell, points.to_numpy()), points.index))
