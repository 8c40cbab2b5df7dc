"""`clusterlib compile` leaves nothing to compile. Run as a script, this uses the whole library."""

import os
import pkgutil
import subprocess
import sys
from importlib import import_module
from itertools import islice
from pathlib import Path

import pytest

import clusterlib as cl
from clusterlib import engine
from clusterlib.files.samples import SAMPLES
from clusterlib.generators.playground import GENERATORS, Draw
from clusterlib.methods import METHODS
from clusterlib.study.exports import ENDINGS
from clusterlib.study.settings import VIEWS

ROOT = Path(__file__).parents[2]


def use_everything(folder):
    directed = cl.load(cl.load("les-miserables"), directed=True)
    path = cl.load([[node, node + 1] for node in range(400)])
    small = [cl.load(name) for name in SAMPLES if not name.startswith("planted")]
    for network in (*small, directed, path, *(Draw(name).network() for name in GENERATORS)):
        for method in METHODS:
            result = cl.fit(network, method, **({"groups": 3} if method == "mmsb" else {}))
            cl.cluster_table(network, result)
        cl.layout(network, 5, together=result.labels)
        cl.fit(network, "dcsbm", gamma=2, beta=1)
    for name in ("karate", "southern-women"):
        for method in METHODS:
            for step in islice(cl.moves(cl.load(name), method), 300):
                if step.aim:
                    cl.move_gains(step, step.network.nodes.index[0])
    cl.layout(cl.load("planted-100k"), 3)
    cl.fit(directed, "blackhole", dimensions=11, polish=True)
    cl.fit(directed, "dcsbm", groups=3, degree_correction=False)
    for name, method in (("southern-women", "hmll"), ("karate", "pics"), ("karate", "blackhole")):
        result = cl.fit(cl.filtered(cl.load(name), core=2), method)
        for view in VIEWS if method == "hmll" else VIEWS.keys() - {"sweep"}:
            cl.export(result, folder / "view.png", view=view)
        for ending in ENDINGS:
            cl.export(result, folder / f"result{ending}")
        saved = cl.open_workspace(folder / "result.clusterlib")
        cl.export(saved, folder / "saved.png", spotlight=0, always_shade=True)
        cl.fit(saved.network, "hmll", affinity="group-number")


def kernels():
    for found in pkgutil.iter_modules(engine.__path__):
        module = import_module(f"{engine.__name__}.{found.name}")
        for name, value in vars(module).items():
            is_own = hasattr(value, "py_func") and value.py_func.__module__ == module.__name__
            if is_own and value.stats.cache_path:
                yield f"{found.name}.{name}"


@pytest.mark.slow
def test_nothing_compiles_after_the_command(tmp_path):
    cache = tmp_path / "cache"

    def compiled_after(*arguments):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
        subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, env=environment, check=True)
        return {path.name for path in cache.rglob("*.nbc")}

    compiled = compiled_after("clusterlib", "compile")
    assert {name.partition("-")[0] for name in compiled} >= set(kernels()) > set()
    assert compiled_after("tests.workspace.test_rehearsal", tmp_path) == compiled


if __name__ == "__main__":
    use_everything(Path(sys.argv[1]))
