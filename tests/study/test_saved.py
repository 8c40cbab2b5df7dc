import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

import clusterlib as cl
from clusterlib.methods import METHODS

VERSION_1 = Path(__file__).with_name("version-1.clusterlib")


@pytest.mark.parametrize("method", METHODS)
def test_a_result_comes_back_as_it_was(method, tmp_path):
    result = cl.fit(
        cl.load("southern-women"), method, 2, **({"beta": 1} if method == "dcsbm" else {})
    )
    cl.export(result, tmp_path / "a.clusterlib", names={0: "First"})
    opened = cl.open_workspace(tmp_path / "a.clusterlib")
    back = opened.result
    assert back.labels.equals(result.labels) and opened.names == {0: "First"}
    assert (back.parameters, back.origin) == (result.parameters, result.origin)
    assert back.objective.describe() == result.objective.describe()
    assert np.array_equal(back.sureness, result.sureness)
    assert (
        cl.node_table(opened)
        .columns.drop("cluster name")
        .equals(cl.node_table(result).columns.drop("cluster name", errors="ignore"))
    )
    assert opened.positions == pytest.approx(cl.node_table(result)[["x", "y"]].to_numpy(), abs=1e-6)


def test_a_file_of_version_1_opens_whole():
    """Never write this file again: it stands for what people have saved."""
    opened = cl.open_workspace(VERSION_1)
    settings = opened.settings
    assert (opened.whole.n_nodes, opened.whole.n_edges) == (120, 856)
    assert (
        opened.whole.nodes.columns.tolist() == ["group"] and len(opened.whole.features.names) == 24
    )
    assert [each.filters for each in settings.trail] == [{"core": 3}, {}]
    assert settings.part.title == "North" and settings.part.outer.names
    assert [run.origin.method for run in opened.runs.values()] == ["hmll", "dcsbm"]
    assert opened.result is opened.runs[2] and opened.result.origin.given["gamma"] == 1.5
    assert (opened.names, opened.lit, settings.view) == ({1: "=Inner"}, 1, "matrix")
    assert opened.positions[3].tolist() == [1.5, -0.25] and opened.window.camera == (0.1, 0.2, 150)
    assert opened.result.labels.value_counts().tolist() == [7, 6, 6, 6, 5, 5, 5]


def altered(path, change):
    with zipfile.ZipFile(VERSION_1) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name == "workspace.json":
                change(manifest := json.loads(content))
                content = json.dumps(manifest)
            target.writestr(name, content)
    return path


@pytest.mark.parametrize(
    "values",
    [
        {"method": "leiden"},
        {"seed": -1},
        {"view": "side"},
        {"focus": [10**6]},
        {"pins": {"0": [1e9, 0]}},
        {"colour_by": "age"},
        {"filters": {"core": "many"}},
        {"appearance": {"size": 1}},
        {"part": None},
        {"parameters": {"dcsbm": {"gamma": -1}}},
    ],
    ids=str,
)
def test_settings_that_do_not_fit_are_refused(values, tmp_path):
    path = altered(
        tmp_path / "a.clusterlib", lambda manifest: manifest["document"]["settings"].update(values)
    )
    with pytest.raises(cl.InputError, match=r"a\.clusterlib is damaged"):
        cl.open_workspace(path)
