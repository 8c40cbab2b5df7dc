import io
import tempfile
import zipfile

import pytest

from clusterlib import InputError
from clusterlib.files import downloads
from clusterlib.ui.hosting import Hosting
from clusterlib.workspace import registry
from tests.ui.visiting import Visit


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8050"}, 200),
        ({"Host": "[::1]:8050"}, 200),
        ({"Host": "127.0.0.1:8050", "Origin": "http://127.0.0.1:8050"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1:8050", "Origin": "http://other.example"}, 403),
        ({"Host": "127.0.0.1:8050", "Origin": "http://127.0.0.1:9000"}, 403),
        ({"Host": "127.0.0.1:8050", "Origin": "null"}, 403),
        ({"Host": "localhost", "X-Forwarded-For": "192.0.2.7"}, 403),
    ],
)
def test_only_this_machines_own_page_is_answered(serve, headers, status):
    assert serve().browser().get("/", headers=headers).status_code == status


def test_without_a_token_another_machine_is_refused_whatever_host_it_names(serve):
    assert serve().browser().get("/", environ_base={"REMOTE_ADDR": "192.0.2.7"}).status_code == 403


def test_several_processes_are_refused(serve):
    answer = serve().browser().get("/", multiprocess=True)
    assert answer.status_code == 500 and "one process" in answer.text


def test_a_server_is_shared_if_others_can_reach_it(monkeypatch):
    monkeypatch.delenv("CLUSTERLIB_TOKEN", raising=False)
    assert Hosting.of("127.0.0.1") == Hosting()
    wide, named = Hosting.of("0.0.0.0"), Hosting.of("127.0.0.1", ("class.example",))
    assert len(wide.token) > 20 and named.token not in (None, wide.token)
    assert not (wide.is_local or named.is_local)
    with pytest.raises(InputError, match="by its name alone"):
        Hosting.of("127.0.0.1", ("https://class.example/",))
    monkeypatch.setenv("CLUSTERLIB_TOKEN", "short")
    with pytest.raises(InputError, match="at least 12"):
        Hosting.of("0.0.0.0")


def test_every_route_needs_the_token(share):
    served = share()
    stranger = served.server.test_client()
    paths = served.server.url_map.bind("localhost")
    for rule in served.server.url_map.iter_rules():
        path = paths.build(rule.endpoint, dict.fromkeys(rule.arguments, "0" * 32))
        for method in rule.methods - {"HEAD"}:
            for query in ("", "?token=", "?token=wröng"):
                answer = stranger.open(path + query, method=method)
                assert answer.status_code == 403 and "You need the link" in answer.text
    assert len(served.tabs) == 0
    assert served.browser().get("/_dash-layout").status_code == 200


def test_a_cookie_is_good_only_as_it_was_given(share):
    served = share()
    given = served.server.test_client().get(f"/{served.hosting.query}").headers["Set-Cookie"]
    assert "HttpOnly" in given and served.hosting.token not in given
    name, value = given.partition(";")[0].split("=")
    for cookie, status in ((value, 200), (f"0{value}", 403), (".", 403)):
        client = share().server.test_client()  # as after a restart with the same token
        client.set_cookie(name, cookie)
        assert client.get("/").status_code == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "class.example", "Origin": "https://class.example"}, 200),
        ({"Host": "127.0.0.1:8050", "Origin": "https://class.example"}, 200),
        ({"Host": "192.0.2.1:8050"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "class.example", "Origin": "https://other.example"}, 403),
        ({"Host": "class.example", "Origin": "https://class.example:9000"}, 403),
    ],
)
def test_the_token_does_not_let_other_names_or_sites_in(share, headers, status):
    served = share(names=("class.example",))
    answer = served.server.test_client().get(f"/{served.hosting.query}", headers=headers)
    assert answer.status_code == status


def test_knowing_a_tabs_name_reaches_nothing_of_anothers(share):
    served = share()
    ann, bo = Visit(served.browser()), Visit(served.browser())
    ann.upload("secret.csv", "Xavier,Yves\nYves,Zoe\n")
    ann.until(lambda status: status["values"]["source"] == "own" and status["facts"]["final"])

    def matches(visit):
        menu = {"id": {"intent": "find"}, "property": "data"}
        asked = {
            "output": '{"intent":"find"}.data',
            "outputs": menu,
            "inputs": [menu | {"property": "searchValue", "value": "Xav"}],
            "state": [{"id": "source-version", "property": "data", "value": {"tab": "0" * 32}}],
        }
        return visit.client.post("/_dash-update-component", json=asked).text

    assert bo.settled()["values"]["source"] == "sample:karate"
    assert "Xavier" in matches(ann) and "Xavier" not in matches(bo)
    bo.tell("method", "pics")
    assert ann.status()["values"]["method"] == "hmll"


def test_new_tabs_push_out_only_their_visitors_own(share, monkeypatch):
    monkeypatch.setattr(registry, "MOST_TABS", 10)
    served = share()
    ann, greedy = Visit(served.browser()), served.browser()
    born = ann.status()["born"]
    for number in range(12):
        Visit(greedy, number).status()
    assert len(served.tabs) == 1 + served.hosting.tabs_each
    assert [Visit(served.browser()).frame().status_code for _ in range(2)] == [200, 503]
    assert ann.status()["born"] == born


def test_nothing_outside_the_data_folder_is_opened(share, tmp_path):
    data, private = tmp_path / "data", tmp_path / "private.csv"
    (data / "set").mkdir(parents=True)
    for path in (private, data / "open.csv", data / "set/edges.csv", data / "hyperedges-a.txt"):
        path.write_text("1,2\n")
    for name in ("link.csv", "set/nodes.csv", "node-names-a.txt"):
        (data / name).symlink_to(private)
    (data / "above").symlink_to(tmp_path)
    (data / "alias.csv").symlink_to(data / "open.csv")
    served = share(data)
    assert list(served.server.extensions["clusterlib"].listed) == ["alias.csv", "open.csv"]
    visit = Visit(served.browser())
    visit.settled()
    assert "no file by its path" in visit.tell("path", str(private)).json["parts"]["notice"]
    for key in ("data:../private.csv", "data:link.csv", f"sample:{private}"):
        assert "There is no" in visit.tell("source", key).json["parts"]["notice"]


def test_no_export_or_message_names_a_folder(share, tmp_path, monkeypatch):
    def offline(*_):
        raise OSError

    monkeypatch.setattr("pooch.retrieve", offline)
    monkeypatch.setenv("CLUSTERLIB_CACHE", str(tmp_path / "cache"))
    (tmp_path / "open.csv").write_text("a,b\nb,c\n")
    visit = Visit(share(tmp_path).browser())
    visit.tell("source", "data:open.csv")
    visit.settled()
    saved = zipfile.ZipFile(io.BytesIO(visit.export("a.clusterlib")))
    texts = [visit.export("a.py"), visit.export("a.txt"), *map(saved.read, saved.namelist())]
    assert b"'open.csv'" in texts[0]
    assert not any(str(tmp_path).encode() in text for text in texts)
    visit.tell("source", f"sample:{next(iter(downloads.DOWNLOADS))}")
    assert "Could not download" in visit.notice() and str(tmp_path) not in visit.notice()


def test_uploads_are_bounded_and_go_with_their_tab(share, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    served = share(memory=0.02)
    greedy, data = served.browser(), b"x" * 900_000
    assert Visit(greedy).put("a.csv", data).status_code == 204
    assert "takes 1 MB at a time" in Visit(greedy).put("b.csv", data).text
    answers = [Visit(greedy, number).put("a.csv", data) for number in range(1, 6)]
    assert [each.status_code for each in answers] == [204] * 4 + [400]
    assert Visit(served.browser()).put("a.csv", data).status_code == 204
    assert Visit(greedy).tell("find", "x" * 3_000_000).status_code == 413
    served.tabs.close()
    assert not list(tmp_path.iterdir())
