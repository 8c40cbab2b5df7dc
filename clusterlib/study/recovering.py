"""The survey behind the Recovery view, and the way from one of its points to the settings."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import replace

import pandas as pd

from clusterlib.analysis.recovery import Survey
from clusterlib.analysis.tasks import Progress
from clusterlib.study.settings import Settings


def survey_of(settings: Settings) -> Survey | None:
    """None unless a generator planted groups."""
    if not (settings.draw and settings.draw.generator.axes):
        return None
    return Survey.of(settings.draw, settings.method, settings.seed, settings.given)


def recovery_steps(
    settings: Settings, executor: Executor | None = None
) -> Iterator[Progress[pd.DataFrame]]:
    survey = survey_of(settings)
    return survey.steps(executor) if survey else iter(())


def redrawn(settings: Settings, point: Mapping[str, float]) -> Settings:
    """With the generator's sliders at that point. The page may still show another's chart."""
    if not (draw := settings.draw) or set(point) != set(draw.generator.axes):
        return settings
    controls = draw.generator.controls()
    for name, value in point.items():
        draw = draw.setting(name, controls[name].check(name, value))
    return replace(settings, draw=draw)
