"""The app as a process: the command, a WSGI server, a script and a notebook."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import nbclient
import nbformat
import pytest
import requests

import clusterlib as cl
from tests.ui.visiting import PATIENCE, Visit

ROOT = Path(__file__).parents[2]


@contextmanager
def python(*arguments, **environment):
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        cwd=ROOT,
        env=os.environ | environment,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def printed(process, pattern):
    return next(found for line in process.stdout if (found := re.search(pattern, line)))


def session():
    opened = requests.Session()
    opened.trust_env = False  # no proxy
    return opened


def test_a_class_server_hides_its_file_and_stops_cleanly_mid_run(tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    (file := tmp_path / "private.csv").write_text("a,b\nb,c\nc,a\n")
    flags = "--allow-host", "class.example", "--port", 0, "--no-browser"
    with python("app.py", file, *flags, TMPDIR=str(temporary)) as process, session() as browser:
        link = printed(process, r"(http://\S+/)\?token=\S+")
        assert browser.get(link[1]).status_code == 403
        assert browser.get(link[0]).status_code == 200
        visit = Visit(browser, address=link[1])
        assert str(tmp_path).encode() not in visit.export("a.py")
        assert visit.put("a.csv", "a,b").status_code == 204 and list(temporary.rglob("a.csv"))
        visit.tell("source", "sample:planted-10k")
        visit.tell("method", "mmsb")
        visit.until(lambda status: status["values"]["source"] != "given" and status["canCancel"])
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 0 and "Traceback" not in process.stdout.read()
    assert not list(temporary.iterdir())


def test_a_wsgi_server_runs_it_from_the_environment(tmp_path):
    (tmp_path / "square.txt").write_text("a b\nb c\nc d\nd a\n")
    given = {"CLUSTERLIB_DATA_DIR": str(tmp_path), "CLUSTERLIB_ALLOW_HOST": "class.example"}
    command = "-m", "waitress", "--listen=127.0.0.1:0", "app:server"
    with python(*command, **given) as process, session() as browser:
        query = printed(process, r"\?token=\S+")[0]
        address = printed(process, r"http://\S+")[0] + "/"
        assert browser.get(address).status_code == 403
        assert browser.get(address + query).status_code == 200
        visit = Visit(browser, address=address)
        visit.tell("source", "data:square.txt")
        assert visit.settled()["values"]["source"] == "data:square.txt"
        visit.tell("path", str(tmp_path / "square.txt"))
        assert "no file by its path" in visit.notice()


def test_explore_gives_back_what_the_page_shows():
    karate = cl.load("karate")
    with cl.explore("karate", port=0, browser=False, block=False) as view, session() as browser:
        assert view.result.labels.equals(cl.fit(karate).labels)
        visit = Visit(browser, address=view.url)
        visit.settled()
        visit.tell("method", "pics")
        assert view.result.objective == cl.fit(karate, "pics").objective
    assert view.result.origin.method == "pics"
    socket.create_server(("127.0.0.1", int(view.url.split(":")[2].strip("/")))).close()
    with pytest.raises(cl.InputError, match="no file or folder"):
        cl.explore("no-such-file.csv")


def test_a_script_goes_on_after_ctrl_c():
    script = (
        "import signal, sys, clusterlib as cl\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "explore = cl.explore\n"
        "assert 'dash' not in sys.modules\n"
        "print(explore([[1, 2, 3], [3, 4]], port=0, browser=False).result.network.summary)"
    )
    with python("-c", script) as process, session() as browser:
        visit = Visit(browser, address=printed(process, r"http://\S+")[0])
        visit.until(lambda status: status["facts"]["final"])
        process.send_signal(signal.SIGINT)
        assert process.stdout.read() == "4 nodes, 2 hyperedges\n" and process.wait() == 0


def test_the_notebook_runs():
    notebook = nbformat.read(ROOT / "examples/explore.ipynb", 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    nbclient.NotebookClient(notebook, timeout=PATIENCE).execute(cwd=ROOT)
    (frame,), (said, _) = (cell.outputs for cell in notebook.cells if cell.cell_type == "code")
    assert re.search(r'<iframe[^>]+src="http://127.0.0.1:\d+/"', frame.data["text/html"])
    assert said.text.strip() == repr(cl.fit(cl.load("les-miserables"), "dcsbm", gamma=1))
