from pathlib import Path

import pytest

from tests.lessons.scenes import Scene, shipped

SCENES = [each for lesson in shipped().values() for each in lesson.scenes]


def test_there_are_nine_short_lessons():
    assert len(shipped()) == 9
    assert all(3 <= len(each.scenes) <= 5 and each.summary for each in shipped().values())


@pytest.mark.parametrize("written", SCENES, ids=lambda each: each.title)
def test_a_scene_is_short_and_its_controls_exist(written):
    assert len(written.text) <= 280 and 0 < len(written.task) <= 120
    settings = Scene(written).settings
    active = settings.chosen.parameters(**settings.given).active(is_hypergraph=True)
    sliders = settings.draw.generator.controls() if settings.draw else ()
    assert 1 <= len(written.controls) <= 3
    assert {*written.controls} <= {"seed", *active, *(f"generator.{name}" for name in sliders)}


def test_every_scene_has_its_claims_tested():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert [each.title for each in SCENES if f'scene("{each.title}")' not in tests] == []
