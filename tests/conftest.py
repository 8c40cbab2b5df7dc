import os
from pathlib import Path

import pytest
from hypothesis import settings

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
