import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import clusterlib as cl
from clusterlib.files import downloads

FILES = {"hyperedges": b"1,2,3\n2,3\n", "node-labels": b"1\n1\n2\n"}


@pytest.fixture
def server(tmp_path, monkeypatch):
    (tmp_path / "club").mkdir()
    for kind, content in FILES.items():
        (tmp_path / f"club/{kind}-club.txt").write_bytes(content)
    hashes = {kind: hashlib.sha256(content).hexdigest() for kind, content in FILES.items()}
    monkeypatch.setitem(
        downloads.DOWNLOADS, "x", downloads.Download("X", "", "", "", "club", hashes)
    )
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as http:
        monkeypatch.setattr(downloads, "SOURCE", f"http://127.0.0.1:{http.server_port}")
        monkeypatch.setenv("CLUSTERLIB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield http
        http.shutdown()


def go_offline(server):
    server.shutdown()
    server.server_close()


def test_a_download_is_kept_for_later(server):
    assert cl.load("x").size_counts == {2: 1, 3: 1}
    go_offline(server)
    assert cl.load("x").nodes["label"].tolist() == ["1", "1", "2"]


def test_an_altered_file_is_refused(server, tmp_path):
    (tmp_path / "club/hyperedges-club.txt").write_text("1,2\n")
    with pytest.raises(cl.InputError, match="checksum"):
        cl.load("x")


def test_offline_the_message_says_where_to_put_the_files(server, tmp_path):
    go_offline(server)
    with pytest.raises(cl.InputError, match=r"no connection.*hyperedges-club\.txt") as caught:
        cl.load("x")
    assert str(tmp_path / "cache" / "x") in str(caught.value)
