"""The command, installed in an environment of its own and run outside the checkout."""

import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.browser.driving import Page, running_app

ROOT = Path(__file__).parents[1]


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_runs_with_its_assets_and_samples(origin, browser, tmp_path):
    requirement = f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
        (requirement,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env", with_pip=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": tmp_path / "env"}))
    subprocess.run([scripts / "pip", "install", "--quiet", requirement], check=True)

    info = subprocess.check_output(
        [scripts / "clusterlib", "info", "papers", "--json"], cwd=tmp_path
    )
    assert json.loads(info)["nodes"] == 800
    with running_app(command=[scripts / "clusterlib"], cwd=tmp_path) as address:
        page = Page(browser, address)
        page.settle()
        assert page.n_clusters == 12 and page.faults == []
        page.close()
