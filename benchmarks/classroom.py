"""A class on one server: python -m benchmarks.classroom [SECONDS] [--students N] [--heavy]

Each student opens the lessons' scenes with a seed of their own, moves sliders, hovers and changes
views. Every tenth is frantic, and every tenth closes tabs in the middle of a run. The clusters that
they export are compared with the library's at the end. They run on this machine, over loopback.
"""

import argparse
import io
import os
import random
import re
import secrets
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pandas as pd
import psutil

import clusterlib as cl
from benchmarks.student import Browser, Log, Status, Tab
from clusterlib.study.lessons import lesson_files, read_lesson
from clusterlib.study.links import Link, parsed

SCENES = [
    f"lesson={name}&scene={number}&{scene.link}"
    for name, path in lesson_files().items()
    for number, scene in enumerate(read_lesson(path).scenes, 1)
]
SLIDERS = {"slide:gamma": (-0.5, 0.6), "slide:generator-mixing": (0.05, 0.5)}
VIEWS = ("network", "matrix", "network", "table", "network", "overview")
THINKING, MOVES_A_SCENE = (3, 9), 5  # seconds between two moves
DRAG_RATE = 30  # values a second
ANSWER, FINISHED = "**An answer**: from a move to its frame", "From a move to the finished clusters"


@dataclass
class Outcome(Log):
    """`exports` has each student's seed, address and clusters, and `memory` the server's bytes."""

    exports: list[tuple[int, str, list[int]]] = field(default_factory=list)
    memory: list[int] = field(default_factory=list)

    def mixed_up(self) -> list[str]:
        return [address for seed, address, found in self.exports if found != _fit(seed, address)]


@cache
def _fit(seed: int, address: str) -> list[int] | None:
    link = Link.read({k: v for k, v in parsed(address).items() if k not in ("lesson", "scene")})
    draw = link.settings.draw
    settings, network = link.arranged(draw.network() if draw else cl.load(link.data.split(":")[1]))
    method, used, given = settings.origin(network)
    return cl.fit(network, method, seed, **given).labels.tolist() if used == seed else None


class Student:
    def __init__(self, seed: int, link: str, outcome: Outcome, end: float, pace: float) -> None:
        self.seed, self.link, self.outcome, self.end, self.pace = seed, link, outcome, end, pace
        self.rng = random.Random(seed)

    def attend(self, manner: Callable[["Student", Browser], None]) -> None:
        try:
            self.think()
            manner(self, Browser(self.link, self.outcome))
        except Exception as error:
            self.outcome.errors.append(f"Student {self.seed}: {error!r}")

    def rounds(self) -> Iterator[None]:
        yield
        while time.monotonic() < self.end:
            yield

    def think(self) -> None:
        time.sleep(
            max(0, min(self.pace * self.rng.uniform(*THINKING), self.end - time.monotonic()))
        )

    def move(self, tab: Tab, name: str, value: object) -> Status:
        start, waits = time.monotonic(), self.outcome.waits
        tab.send(name, value)
        status = tab.until(lambda now: now["address"] and now["iteration"] is not None)
        waits[ANSWER].append(time.monotonic() - start)
        if status["values"]["method"] != "blackhole":  # which is slowed down, to be watched
            status = tab.until(lambda now: now["facts"]["final"])
            waits[FINISHED].append(time.monotonic() - start)
        return status

    def scene(self) -> str:
        return f"{self.rng.choice(SCENES)}&seed={self.seed}"

    def hand_in(self, tab: Tab) -> None:
        status = tab.until(lambda now: now["address"] and now["facts"]["final"])
        tab.send("export", {"file": "nodes.csv", "sheet": {}})
        tab.until(lambda now: now["download"])
        table = pd.read_csv(io.BytesIO(tab.post("A download", "download", {})))
        self.outcome.exports.append((self.seed, status["address"], table["cluster"].tolist()))

    def follow(self, browser: Browser) -> None:
        with Tab(browser) as tab:
            for _ in self.rounds():
                status = self.move(tab, "link", self.scene())
                for _ in range(MOVES_A_SCENE):
                    self.think()
                    if self.pace and time.monotonic() >= self.end:
                        break
                    for _ in range(3):
                        spot = {"x": self.rng.uniform(200, 560), "y": self.rng.uniform(100, 470)}
                        tab.post("A hover", "pick", spot)
                    name = self.rng.choice(
                        ["view", *2 * [n for n in SLIDERS if n in status["values"]]]
                    )
                    value = (
                        self.rng.uniform(*SLIDERS[name])
                        if name in SLIDERS
                        else self.rng.choice(VIEWS)
                    )
                    self.move(tab, name, value)
                self.hand_in(tab)

    def fidget(self, browser: Browser) -> None:
        """Never waits for an answer, and must still end on what was last asked for."""
        with Tab(browser) as tab:
            for _ in self.rounds():
                for _ in range(10):
                    tab.send("link", self.scene())
                    time.sleep(0.1)
                self.move(tab, "link", f"generator=planted&method=dcsbm&gamma=1&seed={self.seed}")
                for _ in range(3 * DRAG_RATE):
                    tab.send("slide:gamma", self.rng.uniform(*SLIDERS["slide:gamma"]))
                    time.sleep(1 / DRAG_RATE)
                if "gamma=2.5&" not in self.move(tab, "type:gamma", "2.5")["address"] + "&":
                    raise OSError("The last value of a drag was lost.")
                self.hand_in(tab)
                self.think()

    def walk_out(self, browser: Browser) -> None:
        for _ in self.rounds():
            with Tab(browser) as tab:
                self.move(tab, "link", f"generator=planted&method=dcsbm&gamma=1&seed={self.seed}")
                self.hand_in(tab)
                self.think()
                tab.send("view", self.rng.choice(["sweep", "checks", "profile"]))
                tab.until(lambda now: True)
            self.think()

    def hog(self, browser: Browser) -> None:
        """Its own waits are not counted."""
        browser.log = Log(errors=self.outcome.errors)
        with Tab(browser) as tab:
            tab.send("link", "sample=planted-100k&method=dcsbm&gamma=1&view=sweep")
            for _ in self.rounds():
                if not tab.until(lambda now: True)["canCancel"]:
                    tab.send("analyse")
                time.sleep(1)


@contextmanager
def class_server(errors: list[str]) -> Iterator[tuple[str, psutil.Process]]:
    """Anything that it writes to its log counts as an error."""
    command = [sys.executable, "-m", "clusterlib", "--no-browser", "--port=0", "--idle=1"]
    environment = os.environ | {"CLUSTERLIB_TOKEN": secrets.token_hex(16)}
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, text=True, env=environment
        ) as run,
    ):
        try:
            yield re.search(r"http://\S+", run.stdout.readline())[0], psutil.Process(run.pid)
        finally:
            run.terminate()
            run.wait()
            log.seek(0)
            errors += filter(None, [log.read()])


def hold_class(seconds: float, students: int, heavy: bool = False, pace: float = 1) -> Outcome:
    """At a `pace` of 0 nobody stops to think, or waits for the server to warm up."""
    outcome = Outcome()
    manners = [
        {1: Student.fidget, 2: Student.walk_out}.get(n % 10, Student.follow)
        for n in range(students)
    ]
    with class_server(outcome.errors) as (link, server):
        while pace and server.cpu_percent(1) > 2:
            pass
        end = time.monotonic() + seconds
        threads = [
            threading.Thread(
                target=Student(seed, link, outcome, end, pace).attend, args=(manner,), daemon=True
            )
            for seed, manner in enumerate(manners + [Student.hog] * heavy, 1)
        ]
        for thread in threads:
            thread.start()
        while time.monotonic() < end:
            outcome.memory.append(server.memory_info().rss)
            time.sleep(1)
        for thread in threads:
            thread.join()
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float, nargs="?", default=300)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--heavy", action="store_true", help="one more sweeps a million edges")
    options = vars(parser.parse_args())
    subprocess.run([sys.executable, "-m", "clusterlib", "compile"], check=True, capture_output=True)
    outcome = hold_class(**options)
    print("| | Count | Median | 95th percentile | Worst |\n|---|---|---|---|---|")
    for kind, waits in sorted(outcome.waits.items()):
        figures = " | ".join(
            f"{1e3 * each:,.0f} ms" for each in np.percentile(waits, [50, 95, 100])
        )
        print(f"| {kind} | {len(waits):,} | {figures} |")
    tenths = np.array_split(outcome.memory, min(10, len(outcome.memory)))
    print(
        "\nThe server's memory over the run, in MB:",
        *(f"{each.max() / 1e6:.0f}" for each in tenths),
    )
    mixed_up = outcome.mixed_up()
    print(
        f"{len(outcome.errors)} errors. {len(mixed_up)} of {len(outcome.exports)} exports differ."
    )
    print(*outcome.errors, *mixed_up, sep="\n")
    sys.exit(bool(outcome.errors or mixed_up))


if __name__ == "__main__":
    main()
