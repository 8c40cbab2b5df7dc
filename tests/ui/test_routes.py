import tempfile
from pathlib import Path

import pytest

from clusterlib.ui.app import create_app

LIVE = f"/live/{'0' * 32}"


@pytest.fixture
def client():
    return create_app().server.test_client()


def tell(client, name, value):
    return client.post(f"{LIVE}/intent", json={"name": name, "value": value, "number": 1})


def test_an_upload_stays_in_its_own_folder(client, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert client.put(f"{LIVE}/upload/1?name=../a.csv", data="a,b").status_code == 204
    (stored,) = tmp_path.rglob("a.csv")
    assert stored.parent.parent == Path(tmp_path)


def test_nonsense_is_refused(client):
    assert tell(client, "no such intent", 1).status_code == 400
    assert client.post(f"{LIVE}/frame", json={"width": "wide"}).status_code == 400
