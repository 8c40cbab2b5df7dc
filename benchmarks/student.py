"""One browser tab without the browser: the requests that the page's scripts and Dash make."""

import http.client
import json
import secrets
import struct
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

Status = dict[str, Any]

WINDOW = {"width": 768, "height": 576, "ratio": 1, "across": 0, "down": 0, "isSteady": True}
HEARTBEAT, LATE_BY = 5, 0.16  # seconds, as in frames.mjs and controls.mjs
LATE = ("results", "model", "table", "below")
PATIENCE = 300


@dataclass
class Log:
    """Seconds by what was waited for, and whatever went wrong."""

    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)


class Browser:
    """A cookie, and a connection for each thread."""

    def __init__(self, link: str, log: Log) -> None:
        self.log, self._link, self._local = log, urlsplit(link), threading.local()
        self._headers = {"Content-Type": "application/json"}
        self.ask("Loading the page", f"/?{self._link.query}")
        self.ask("Loading the page", "/_dash-layout")
        listed = json.loads(self.ask("Loading the page", "/_dash-dependencies"))
        self.callbacks = {each["inputs"][0]["id"]: each for each in listed}

    def ask(self, kind: str, path: str, body: Any = None) -> bytes:
        if not hasattr(self._local, "connection"):
            self._local.connection = http.client.HTTPConnection(self._link.netloc, timeout=PATIENCE)
        start, data = time.monotonic(), None if body is None else json.dumps(body).encode()
        self._local.connection.request("POST" if data else "GET", path, data, self._headers)
        response = self._local.connection.getresponse()
        content = response.read()
        self.log.waits[kind].append(time.monotonic() - start)
        if response.status not in (200, 204):
            raise OSError(f"{path} answered {response.status}")
        if cookie := response.getheader("Set-Cookie"):
            self._headers["Cookie"] = cookie.partition(";")[0]
        return content


class Tab:
    """`status` is that of the last frame. Leaving the block closes it without a word."""

    def __init__(self, browser: Browser) -> None:
        self.browser, self.name, self.status = browser, secrets.token_hex(16), {}
        self._sent, self._is_open = 0, True
        self._news, self._changed = threading.Condition(), threading.Event()
        self._loops = [
            threading.Thread(target=self._guarded, args=(loop,), daemon=True)
            for loop in (self._show_frames, self._draw_panels)
        ]

    def __enter__(self) -> "Tab":
        return self

    def __exit__(self, *_: object) -> None:
        with self._news:
            self._is_open = False
            self._changed.set()
            self._news.notify_all()
        for loop in filter(threading.Thread.is_alive, self._loops):
            loop.join()

    def post(self, kind: str, route: str, body: Any) -> bytes:
        return self.browser.ask(kind, f"/live/{self.name}/{route}", body)

    def send(self, name: str, value: Any = None) -> None:
        self._sent += 1
        self._changed.set()
        self.post("An intent", "intent", {"name": name, "value": value, "number": self._sent})
        if self._sent == 1:  # the page tells its address before it asks for a frame
            for loop in self._loops:
                loop.start()
        self._changed.set()

    def until(self, condition: Callable[[Status], Any]) -> Status:
        """Wait for such a frame, among those that know of every intent."""

        def is_met() -> bool:
            status = self.status
            if "Problem(" in (notice := status.get("parts", {}).get("notice", "")):
                raise OSError(notice)
            return status.get("heard") == self._sent and condition(status)

        with self._news:
            if not self._news.wait_for(is_met, PATIENCE):
                raise TimeoutError(f"Stuck at {self.status.get('address')}")
            return self.status

    def _guarded(self, loop: Callable[[], None]) -> None:
        try:
            loop()
        except Exception as error:
            self.browser.log.errors.append(repr(error))

    def _show_frames(self) -> None:
        has_picture = False
        while self._is_open:
            status, is_changed = self.status, self._changed.is_set()
            self._changed.clear()
            asked = WINDOW | {key: status.get(key) for key in ("born", "version")}
            asked |= {
                "hasPicture": has_picture,
                "mayWait": status and (is_changed or status["isBusy"]),
            }
            data = self.post("A frame", "frame", asked)
            header = json.loads(data[4 : 4 + struct.unpack("<I", data[:4])[0]])
            if status and header["status"]["born"] != status["born"]:
                raise OSError("The workspace was replaced.")
            has_picture = "picture" in header or (has_picture and header["status"]["hasLayout"])
            with self._news:
                self.status = header["status"]
                self._news.notify_all()
            if not self.status["isBusy"] and self._is_open:
                self._changed.wait(HEARTBEAT)

    def _draw_panels(self) -> None:
        drawn: dict[str, str] = {}

        def stale() -> list[str]:
            return [
                part for part, key in self.status.get("parts", {}).items() if drawn.get(part) != key
            ]

        while self._is_open:
            with self._news:
                self._news.wait_for(lambda: stale() or not self._is_open)
            if set(stale()) <= set(LATE):
                time.sleep(LATE_BY)
            for part in stale():
                drawn[part] = self.status["parts"][part]
                if (store := f"{part}-version") in self.browser.callbacks:
                    self._call_back(store, drawn[part])

    def _call_back(self, store: str, version: str) -> None:
        output = self.browser.callbacks[store]["output"]
        targets = [each.rpartition(".") for each in output.strip(".").split("...")]
        outputs = [
            {"id": json.loads(name) if name.startswith("{") else name, "property": key}
            for name, _, key in targets
        ]
        value = {"tab": self.name, "version": version}
        asked = {
            "output": output,
            "outputs": outputs if output.startswith("..") else outputs[0],
            "inputs": [{"id": store, "property": "data", "value": value}],
            "changedPropIds": [f"{store}.data"],
        }
        self.browser.ask("A panel", "/_dash-update-component", asked)
