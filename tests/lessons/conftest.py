from functools import partial

import pytest

from tests.lessons.scenes import Scene


@pytest.fixture(params=range(3))
def scene(request):
    """Finds a scene by its title: first as it is written, and then with other seeds."""
    return partial(Scene.titled, shift=request.param)
