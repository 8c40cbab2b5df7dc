import os
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.browser.driving import launch_browser

# The threading layer that aborts the process if two threads enter parallel kernels.
os.environ.setdefault("NUMBA_THREADING_LAYER", "workqueue")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets, which are other people's and are not in the repository."""
    if "CLUSTERLIB_DATA" not in os.environ:
        pytest.skip("set CLUSTERLIB_DATA to the folder of real data sets")
    return Path(os.environ["CLUSTERLIB_DATA"])


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        found = launch_browser(playwright)
        if found is None:
            reason = "no Chromium or Chrome was found; install one, or set CLUSTERLIB_BROWSER"
            (pytest.fail if os.environ.get("CLUSTERLIB_REQUIRE_BROWSER") else pytest.skip)(reason)
        yield found
