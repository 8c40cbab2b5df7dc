"""The examples in the docs that are not Python, and their links. Python's run as doctests."""

import re
import shlex
from pathlib import Path
from urllib.request import urlopen

import networkx as nx
import pytest
from click.testing import CliRunner

import clusterlib as cl
from clusterlib.cli.group import COMMANDS, command_line
from clusterlib.study.lessons import lesson_files, read_lesson
from clusterlib.study.links import Link, parsed
from tests.browser.driving import running_app

ROOT = Path(__file__).parents[1]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
}


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def command_lines(text):
    lines = [line for block in blocks(text, "sh") for line in block.splitlines()]
    return [shlex.split(line, True)[1:] for line in lines if line.startswith("clusterlib ")]


@pytest.mark.parametrize("name", [name for name in PAGES if command_lines(PAGES[name])])
def test_the_commands_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("course").mkdir()
    club = nx.karate_club_graph()
    nx.to_pandas_edgelist(club).to_csv("edges.csv", index=False)
    cl.load(club).nodes.to_csv("nodes.csv", index_label="id")
    for words in command_lines(PAGES[name]):
        is_app = words[0] not in COMMANDS
        if {"--host", "--scheduler"} & {*words}:  # these need a network, and have their own tests
            command, rest = ("app", words) if is_app else (words[0], words[1:])
            command_line.get_command(None, command).make_context(command, rest)
        elif is_app:
            with running_app(*words) as address, urlopen(address) as answer:
                assert b"clusterlib" in answer.read()
        else:
            ran = CliRunner().invoke(command_line, words, catch_exceptions=False)
            assert ran.exit_code == 0, ran.output
            assert "--out" not in words or Path(words[words.index("--out") + 1]).stat().st_size


def test_the_example_lesson_and_links_open(tmp_path):
    text = PAGES["docs/teaching.md"]
    (path := tmp_path / "mine.toml").write_text(*blocks(text, "toml"), "utf-8")
    for address in (read_lesson(path).scenes[0].link, *"".join(blocks(text, "text")).split()):
        draw = (link := Link.read(parsed(address))).settings.draw
        link.arranged(draw.network() if draw else cl.load(link.data.removeprefix("sample:")))
    assert re.findall(r"^\| `([\w-]+)` \|", text, re.MULTILINE)[:9] == list(lesson_files())


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_somewhere(name):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[name]):
        path = (ROOT / name).parent / target if target else ROOT / name
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
