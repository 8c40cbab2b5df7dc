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


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8050"}, 200),
        ({"Host": "[::1]:8050"}, 200),
        ({"Host": "127.0.0.1:8050", "Origin": "http://127.0.0.1:8050"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1:8050", "Origin": "http://other.example"}, 403),
        ({"Host": "127.0.0.1:8050", "Origin": "null"}, 403),
    ],
)
def test_only_this_machines_own_page_is_answered(client, headers, status):
    assert client.get("/", headers=headers).status_code == status


def test_a_shared_server_opens_nothing_outside_its_data_folder(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "private.csv").write_text("a,b\n")
    client = create_app(data_dir=tmp_path / "data", is_local=False).server.test_client()
    by_path = tell(client, "path", str(tmp_path / "private.csv"))
    assert "opens no file by its path" in by_path.json["parts"]["notice"]
    assert "no data set" in tell(client, "source", "data:../private.csv").json["parts"]["notice"]


def test_an_upload_stays_in_its_own_folder(client, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert client.put(f"{LIVE}/upload/1?name=../a.csv", data="a,b").status_code == 204
    (stored,) = tmp_path.rglob("a.csv")
    assert stored.parent.parent == Path(tmp_path)


def test_nonsense_is_refused(client):
    assert tell(client, "no such intent", 1).status_code == 400
    assert client.post(f"{LIVE}/frame", json={"width": "wide"}).status_code == 400
