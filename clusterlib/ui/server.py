"""Serves the app."""

import errno
import gc
import logging
import socket
import sys
import threading
import webbrowser
from pathlib import Path

import waitress

from clusterlib.errors import InputError
from clusterlib.files.limits import MAX_FILE_BYTES
from clusterlib.ui.site import LOCAL_HOSTS
from clusterlib.workspace.compilation import warm_up
from clusterlib.workspace.sources import Source

FIRST_PORT = 8050
THREADS = 16


def serve(
    opening: Source | None, data_dir: Path | None, host: str, port: int | None, browser: bool
) -> None:
    """Run until interrupted. Without a `port`, take the first free one from 8050."""
    listener = _listen(host, port)
    name = (
        socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    )
    address = f"http://{name}:{listener.getsockname()[1]}/"
    print(f"clusterlib is at {address}  (Ctrl-C stops it)", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    # A frame takes the GIL dozens of times, and would wait 5 ms for each beside a compiling thread.
    sys.setswitchinterval(0.0005)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    gc.set_threshold(50_000)  # importing and compiling make millions of lasting objects
    warm_up()
    from clusterlib.ui.app import create_app  # last, so that the browser starts meanwhile

    app = create_app(opening, data_dir, is_local=host in LOCAL_HOSTS)
    waitress.create_server(
        app.server,
        sockets=[listener],
        threads=THREADS,
        connection_limit=1000,
        max_request_body_size=MAX_FILE_BYTES,
        asyncore_use_poll=True,
    ).run()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(FIRST_PORT, FIRST_PORT + 50) if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise InputError(f"Cannot listen on {host}, port {candidate}: {error}.") from None
    raise InputError(f"Port {port or FIRST_PORT} is in use. Choose another with --port.")
