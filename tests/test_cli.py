import io
import json
import socket
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import clusterlib as cl
from clusterlib.cli import main
from clusterlib.cli.group import COMMANDS

ROOT = Path(__file__).parents[1]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Gives what was printed, and the complaint if the command failed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["clusterlib", *arguments])
        try:
            main()
        except SystemExit as stop:
            assert stop.code
            return None, stop.code if isinstance(stop.code, str) else capsys.readouterr().err
        return capsys.readouterr().out, None

    return run


def test_info(run):
    facts = json.loads(run("info", "karate", "--json")[0])
    assert (facts["nodes"], facts["edges"]) == (34, 78)
    assert json.loads(run("info", "karate", "--json", "--core", "4")[0])["nodes"] == 10
    assert "3,000" in run("info", "campus")[0]


def test_fit_prints_or_writes_what_the_library_gives(run, tmp_path):
    flags = (
        "fit",
        "campus",
        "--method",
        "HMLL",
        "--gamma",
        "30",
        "--beta",
        "2:1,3:4",
        "--seed",
        "2",
    )
    printed, _ = run(*flags)
    table = pd.read_csv(io.StringIO(printed), dtype={"node": str}, index_col="node")
    expected = cl.fit(cl.load("campus"), "hmll", gamma=30, beta={2: 1, 3: 4}, seed=2)
    assert table["cluster"].equals(expected.labels)
    assert run(*flags, "--out", "labels.csv") == ("", None)
    assert (tmp_path / "labels.csv").read_text() == printed


def test_a_chain_adds_its_confidence(run):
    printed, _ = run("fit", "karate", "--method", "dcsbm", "--beta", "1", "--no-degree-correction")
    expected = cl.fit(cl.load("karate"), "dcsbm", beta=1, degree_correction=False).confidence
    assert pd.read_csv(io.StringIO(printed))["confidence"].tolist() == expected.tolist()


def test_ids_stay_text_in_a_spreadsheet(run, tmp_path):
    (tmp_path / "a.csv").write_text("source,target\n=1+1,007\n007,-5\n")
    printed, _ = run("fit", "a.csv")
    assert [line.split(",")[0] for line in printed.split()] == ["node", "-5", "007", "'=1+1"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("info missing.csv", "no file or folder missing.csv"),
        ("missing.csv", "no file or folder missing.csv"),
        ("fit karate --method none", "'none' is not one of"),
        ("fit karate --gamma much", "'much' is not a number"),
        ("fit karate --method pics --gamma 2", "PICS has no parameter 'gamma'"),
        ("fit karate --out no/where.csv", "Cannot write"),
        ("fit a.csv --out a.csv", "would overwrite"),
    ],
)
def test_bad_input_gives_one_line(run, tmp_path, arguments, cause):
    (tmp_path / "a.csv").write_text("a,b\n")
    _, complaint = run(*arguments.split())
    assert cause in complaint and len(complaint.splitlines()) == 1
    assert (tmp_path / "a.csv").read_text() == "a,b\n"


def test_a_busy_port_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is in use" in run("--port", port, "--no-browser")[1]


def test_draw_export_and_a_saved_workspace(run, tmp_path):
    fitting = ("karate", "--method", "dcsbm", "--gamma", "1", "--core", "3")
    assert run("draw", *fitting, "--out", "a.svg", "--colour-by", "club", "--no-node-names") == (
        "",
        None,
    )
    assert "Officer" in (tmp_path / "a.svg").read_text()
    run("export", *fitting, "--out", "a.clusterlib")
    run("export", "a.clusterlib", "--out", "a.csv", "--table", "clusters")
    expected = cl.fit(cl.filtered(cl.load("karate"), core=3), "dcsbm", gamma=1)
    assert pd.read_csv("a.csv")["size"].tolist() == expected.labels.value_counts().tolist()
    assert "must end in" in run("draw", "karate", "--out", "a.bmp")[1]


def test_sweep_prints_a_row_a_fit(run):
    printed, _ = run("sweep", "karate", "--method", "dcsbm", "--gamma", "0.5,1,2", "--seeds", "2")
    expected = cl.sweep(cl.load("karate"), "dcsbm", gamma=[0.5, 1, 2], seeds=2)
    assert pd.read_csv(io.StringIO(printed))["objective"].tolist() == pytest.approx(
        expected["objective"].tolist()
    )


def test_the_choices_of_reading_are_flags(run, tmp_path):
    (tmp_path / "a.txt").write_text("lab;Ann\nlab;Bo\nlab;Cy\n")
    choices = ("--shape", "memberships", "--no-header", "--separator", ";")
    assert json.loads(run("info", "a.txt", "--json", *choices)[0])["edge_sizes"] == {"3": 1}
    assert "shape must be one of" in run("info", "a.txt", "--shape", "round")[1]


def test_the_help_lists_each_command_without_importing_it(run):
    command = [sys.executable, "-X", "importtime", "-m", "clusterlib", "--help"]
    shown = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert "click" in shown.stderr and "numpy" not in shown.stderr
    for name in COMMANDS:
        summary = " ".join(run(name, "--help")[0].split("\n\n")[1].split()).partition(". ")[0]
        assert f"{name} {summary}" in " ".join(shown.stdout.split())
