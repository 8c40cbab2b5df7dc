"""The app from a script or a notebook."""

import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Any, Self

from waitress import wasyncore

from clusterlib.errors import InputError
from clusterlib.files.load import load
from clusterlib.methods.method import Step
from clusterlib.parameters import Number
from clusterlib.study.study import Study
from clusterlib.ui import server
from clusterlib.ui.hosting import Hosting
from clusterlib.workspace.registry import Registry
from clusterlib.workspace.sources import Source
from clusterlib.workspace.workspace import Workspace

HOST = "127.0.0.1"
PORT, HEIGHT = Number("", "", 0, 65535, whole=True), Number("", "", 200, 5000, whole=True)
POLL = 0.1  # seconds


class Explorer:
    """The app, served at `url` by threads of this process until it is closed."""

    def __init__(self, opening: Source, port: int | None) -> None:
        from clusterlib.ui.app import create_app  # Dash is slow to import

        listener = server.listen(HOST, port)
        self.url = f"http://{HOST}:{listener.getsockname()[1]}/"
        application = create_app(opening).server
        self._tabs: Registry = application.extensions["clusterlib"].tabs
        self._sockets: dict[int, Any] = {}
        self._server = server.http_server(application, listener, Hosting(), map=self._sockets)
        self._last: Step | None = None
        self._is_closed = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def __repr__(self) -> str:
        return f"<Explorer {'closed' if self._is_closed.is_set() else f'at {self.url}'}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def result(self) -> Step:
        """What the page last looked at shows, as `fit` gives it. It waits for a running fit.

        Its `network` is the part on show. Once closed, it is the last that had finished.
        """
        if self._is_closed.is_set():
            if not self._last:
                raise InputError("The explorer was closed before any clustering had finished.")
            return self._last
        workspace = (self._tabs.latest or self._tabs.find("", "unseen")).workspace
        with workspace.signal:
            while _is_fitting(workspace):
                workspace.signal.watch()
                workspace.signal.wait(POLL)
            if workspace.stage and workspace.stage.final:
                return workspace.stage.final
            cause = workspace.problem.message if workspace.problem else "It was stopped or paused."
            if workspace.network:
                workspace.network.check_weights()
            raise InputError(f"The clustering has not finished. {cause}")

    def wait(self) -> None:
        """Serve until Ctrl-C, and then close."""
        with suppress(KeyboardInterrupt):
            print(f"clusterlib is at {self.url}  (Ctrl-C stops it, and goes on)", flush=True)
            while not self._is_closed.wait(POLL):
                pass
        self.close()

    def close(self) -> None:
        if self._is_closed.is_set():
            return
        if tab := self._tabs.latest:
            with tab.workspace.signal:
                if stage := tab.workspace.stage:
                    runs = stage.clustering.runs.kept.values()
                    self._last = stage.final or next(reversed([*runs]), None)
        self._is_closed.set()
        self._thread.join()
        self._tabs.close()

    def _serve(self) -> None:
        while not self._is_closed.is_set():
            wasyncore.loop(POLL, use_poll=True, map=self._sockets, count=1)
        self._server.task_dispatcher.shutdown()
        wasyncore.close_all(self._sockets)


def _is_fitting(workspace: Workspace) -> bool:
    stage = workspace.stage
    is_moved = stage and not stage.final and stage.is_method_moving and workspace.is_moving
    return bool(workspace.is_opening or workspace.is_clustering or is_moved)


def explore(
    source: Any,
    /,
    *,
    port: int | None = None,
    height: int = 720,
    browser: bool = True,
    block: bool | None = None,
    **choices: Any,
) -> Explorer:
    """Open the app: inside a notebook's cell, or else in a browser.

    Args:
        source: Anything that `load` takes with those `choices`, a result, or an opened workspace.
        port: The default is the first free one from 8050.
        height: In pixels, in a notebook.
        browser: Whether to open one, outside a notebook.
        block: Whether to return only at Ctrl-C. By default a script does, and a prompt does not.
    """
    height = HEIGHT.check("height", height)
    if isinstance(source, Step | Study):
        if choices:
            raise InputError(f"A result is already loaded, so it takes no {next(iter(choices))}.")
        opening = Source.given(source if isinstance(source, Study) else Study.of(source))
    else:
        (network := load(source, **choices)).check_nodes()
        opening = Source.given(network)
    explorer = Explorer(opening, port if port is None else PORT.check("port", port))
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        from IPython.display import IFrame, display

        extras = ['title="clusterlib"', 'allow="clipboard-write; fullscreen"']
        display(IFrame(explorer.url, "100%", height, extras))
    elif browser:
        threading.Thread(target=webbrowser.open, args=(explorer.url,), daemon=True).start()
    is_prompt = shell or hasattr(sys, "ps1") or sys.flags.interactive
    if block or (block is None and not is_prompt):
        explorer.wait()
    return explorer
