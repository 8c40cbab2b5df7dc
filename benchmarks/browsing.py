"""The app in a process of its own, and a page of it that notes what it shows."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.timing import MissingError, Peak
from tests.browser.driving import Page, launch_browser, running_app

IDLE = "!now.canCancel"
AT_REST = "!now.isBusy"
OPENED = "now.opened !== before.opened || document.querySelector('#notice .error')"


class WatchedPage(Page):
    def watch(self) -> None:
        """Wait until the server has loaded all that it loads at its start, and then take notes."""
        self.settle()
        self.tab.evaluate(Path(__file__).with_name("watching.mjs").read_text())
        self.server = next(
            each for each in psutil.Process().children() if "--port" in each.cmdline()
        )
        while self.server.cpu_percent(interval=0.5) > 5:
            pass

    def timed(self, *intents: tuple[Any, ...], until: str = IDLE) -> float:
        """Seconds from asking as a control does, until a condition on the status holds."""
        return (
            self.tab.evaluate(
                f"asked => timed(asked, (now, before) => {until})", [*map(list, intents)]
            )
            / 1000
        )

    def peak(self) -> Peak:
        return Peak(self.server.pid)

    def pictures(self) -> list[dict[str, Any]]:
        """Those since the last call."""
        return self.tab.evaluate("pictures.splice(0)")


@contextmanager
def app_page(**environment: str) -> Iterator[WatchedPage]:
    with sync_playwright() as playwright:
        if not (browser := launch_browser(playwright)):
            raise MissingError("Install Chromium or Chrome.")
        started = time.perf_counter()
        with running_app(environment=environment) as address:
            page = WatchedPage(browser, address)
            page.started = started
            yield page
            browser.close()
