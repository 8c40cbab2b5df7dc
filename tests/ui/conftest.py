import pytest

from clusterlib.ui.app import create_app
from clusterlib.ui.hosting import Hosting
from clusterlib.workspace.sources import Source


class Served:
    def __init__(self, data_dir=None, **hosting):
        self.hosting = Hosting(**hosting)
        self.server = create_app(Source.sample("karate"), data_dir, self.hosting).server
        self.tabs = self.server.extensions["clusterlib"].tabs

    def browser(self):
        """One that has followed the link."""
        client = self.server.test_client()
        assert client.get(f"/{self.hosting.query}").status_code == 200
        return client


@pytest.fixture
def serve():
    """Makes an app, whose work ends with the test."""
    made = []
    yield lambda *given, **hosting: made.append(Served(*given, **hosting)) or made[-1]
    for each in made:
        each.tabs.close()


@pytest.fixture
def share(serve):
    return lambda *given, **more: serve(*given, token="the-class-token", is_local=False, **more)
