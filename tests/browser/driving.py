"""Starting the app, and using its page as a person does."""

import io
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
from PIL import Image
from playwright.sync_api import Error, expect
from scipy import ndimage

PATIENCE = 400_000  # milliseconds, enough for the largest fit on a slow machine
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")

expect.set_options(timeout=60_000)


def launch_browser(playwright):
    """The Chromium or Chrome on this machine, or None."""
    path = os.environ.get("CLUSTERLIB_BROWSER") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )
    if path:
        return playwright.chromium.launch(executable_path=path)
    try:
        return playwright.chromium.launch(channel="chrome")  # where macOS and Windows keep it
    except Error:
        return None


@contextmanager
def running_app(
    *arguments, port=0, command=(sys.executable, "-m", "clusterlib"), environment=None, **more
):
    """Run the command, on a free port unless one is given, and give the address that it prints."""
    with subprocess.Popen(
        [*command, *map(str, arguments), "--no-browser", "--port", str(port)],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | (environment or {}),
        **more,
    ) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline()).group()
        finally:
            process.terminate()


class Page:
    """One tab. `faults` collects console errors, failed requests and requests to other hosts."""

    def __init__(self, browser, address, context=None, query="", **options):
        self.context = context or browser.new_context(
            viewport={"width": 1280, "height": 720}, **options
        )
        self.tab, self.faults = self.context.new_page(), []
        self.tab.set_default_timeout(PATIENCE)
        self.tab.on("pageerror", lambda error: self.faults.append(str(error)))
        self.tab.on("console", lambda note: note.type == "error" and self.faults.append(note.text))
        self.tab.on(
            "request",
            lambda sent: (
                sent.url.startswith((address, "data:", "blob:")) or self.faults.append(sent.url)
            ),
        )
        self.tab.goto(address + query)

    def close(self):
        self.context.close()

    def choose(self, menu, option):
        self.tab.get_by_role("textbox", name=menu).click()
        self.tab.get_by_role("option", name=option, exact=True).click()

    def choose_data(self, name):
        self.choose("Data set", name)

    def choose_method(self, name):
        self.tab.locator(".methods").get_by_text(name, exact=True).click()

    def upload(self, *paths):
        self.tab.get_by_role("button", name="Open…").click()
        with self.tab.expect_file_chooser() as chooser:
            self.tab.get_by_role("button", name="Choose files").click()
        chooser.value.set_files(paths)

    def _on_track(self, knob, share):
        box = self.tab.locator(f"#knob-{knob} .mantine-Slider-track").bounding_box()
        return box["x"] + share * box["width"], box["y"] + box["height"] / 2

    def press_slider(self, knob, share):
        self.tab.mouse.click(*self._on_track(knob, share))

    @contextmanager
    def dragging(self, knob, share):
        """Drag a slider's thumb to a share of its track, and release it on leaving the block."""
        self.tab.locator(f"#knob-{knob}").get_by_role("slider").hover()
        self.tab.mouse.down()
        self.tab.mouse.move(*self._on_track(knob, share), steps=12)
        yield
        self.tab.mouse.up()

    def box(self, knob):
        return self.tab.locator(f"#knob-{knob} .number input")

    def settle(self, layout=True):
        """Wait until the clustering is final and on show, and the picture has come to rest."""
        done = """layout => {
          const summary = document.querySelector(
            "#summary > :is([data-state=final], [data-state=rewound]) .headline");
          const drawn = document.getElementById("picture")?.dataset.clusters;
          const isDone = summary && summary.textContent.replace(/\\D/g, "") === drawn
            && !document.querySelector("#activity.is-shown")
            && (!layout || document.querySelector("#picture[aria-busy=false]"));
          window.doneFor = isDone ? window.doneFor + 1 : 0;
          return window.doneFor > 6;
        }"""
        self.tab.evaluate("window.doneFor = 0")
        self.tab.wait_for_function(done, arg=layout, polling=100)

    def text(self, selector):
        return self.tab.locator(selector).inner_text()

    @property
    def n_clusters(self):
        return int(re.sub(r"\D", "", self.text(".headline")))

    def shows(self, result):
        """Whether the right panel is that of a result from the library."""
        largest = self.text("#clusters [row-index='0'] [col-id=size]")
        return (
            self.n_clusters == result.n_clusters
            and result.objective.figure.replace("-", "−") in self.text("#summary")
            and largest == f"{(result.labels == 0).sum():,}"
        )

    def press(self, button):
        self.tab.get_by_role("button", name=button, exact=True).click()

    def type(self, knob, text):
        self.box(knob).fill(text)
        self.box(knob).press("Enter")

    def middle_of(self, colour):
        """Of the pixels amid that colour, the nearest to the middle of them all."""
        is_like = np.abs(self.pixels() - list(bytes.fromhex(colour[1:]))).sum(axis=2) < 30
        spots = np.argwhere(ndimage.binary_erosion(is_like, np.ones((3, 3))))
        y, x = spots[np.abs(spots - np.median(spots, axis=0)).sum(axis=1).argmin()].tolist()
        return {"x": x, "y": y}

    def show(self, view):
        self.tab.locator("#views, #modes").get_by_text(view, exact=True).click()

    def follow(self, track):
        self.tab.locator("#transport").get_by_text(track, exact=True).click()

    def switch(self, knob, state):
        self.tab.locator(f"#knob-{knob}").get_by_text(state, exact=True).click()

    def has_open(self, summary):
        expect(self.tab.locator("#network-summary")).to_contain_text(summary, timeout=PATIENCE)

    def analysed(self):
        """Wait for the end of the analysis of the view on show, and for its picture."""
        self.tab.wait_for_selector("#below .bar[data-state=done]", state="attached")
        self.settle()

    def hover_until(self, text, spots):
        """Move over those pixels of the picture until a card has that text, and return the card."""
        card = self.tab.get_by_role("tooltip")
        for x, y in spots:
            self.tab.locator("#picture").hover(position={"x": x, "y": y})
            self.tab.wait_for_timeout(400)
            if card.count() and text in card.inner_text():
                return card.inner_text()
        raise AssertionError(f"no card says {text!r}")

    def click_here(self):
        self.tab.mouse.down()
        self.tab.mouse.up()

    def draw_through(self, spots):
        """Drag from the first of those pixels of the picture through the others."""
        box = self.tab.locator("#picture").bounding_box()
        for place, (x, y) in enumerate(spots):
            self.tab.mouse.move(box["x"] + x, box["y"] + y, steps=6 if place else 1)
            if not place:
                self.tab.mouse.down()
        self.tab.mouse.up()

    def find(self, text):
        self.tab.get_by_role("textbox", name="Search nodes").fill(text)
        self.tab.locator(".search-matches").get_by_role("option").first.wait_for()
        self.tab.keyboard.press("Enter")

    def export(self, label, folder):
        self.press("Export")
        with self.tab.expect_download() as download:
            self.press(label)
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def pixels(self):
        shot = self.tab.locator("#picture").screenshot()
        return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), int)


def changed_share(before, after):
    """The share of the pixels that plainly differ."""
    return (np.abs(before - after).max(axis=2) > 60).mean()
