"""Serves the app."""

import atexit
import ctypes
import errno
import gc
import logging
import multiprocessing
import os
import platform
import signal
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Any, NoReturn

import pyarrow as pa
import waitress
from threadpoolctl import threadpool_limits

from clusterlib.engine.cores import CORES
from clusterlib.errors import InputError
from clusterlib.ui.hosting import Hosting
from clusterlib.workspace.compilation import warm_up, warm_up_everything
from clusterlib.workspace.sources import Source

FIRST_PORT = 8050
M_ARENA_MAX = -8  # in glibc's malloc.h
THREADS = 128  # most of them wait, for a change or for their turn


def serve(
    opening: Source | None,
    data_dir: Path | None,
    hosting: Hosting,
    host: str,
    port: int | None,
    browser: bool,
) -> None:
    """Run until interrupted. Without a `port`, take the first free one from 8050."""
    listener = listen(host, port)
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, _stop)
    name = (
        socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    )
    address = f"http://{name}:{listener.getsockname()[1]}/{hosting.query}"
    print(f"clusterlib is at {address}  (Ctrl-C stops it)", flush=True)
    if hosting.token:
        print("Whoever has this link can use it.", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    devote_process(hosting)
    from clusterlib.ui.app import create_app  # last, so that the browser starts meanwhile

    http_server(create_app(opening, data_dir, hosting).server, listener, hosting).run()


def devote_process(hosting: Hosting) -> None:
    """For a process that does nothing but serve."""
    # A frame takes the GIL dozens of times, and would wait 5 ms for each beside a compiling thread.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(50_000)  # importing and compiling make millions of lasting objects
    if hosting.token:
        _share_heaps()
    warm_up_everything()
    if hosting.token:
        threading.Thread(target=_prepare_for_a_class, daemon=True).start()


def _share_heaps() -> None:
    """What one thread frees in a heap of its own is of no use to the hundred others."""
    pa.set_memory_pool(pa.system_memory_pool())
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, CORES)


def _prepare_for_a_class() -> None:
    warm_up().join()
    threadpool_limits(1)  # BLAS's threads would spin on cores that others wait for
    # Or else each full collection would hold everyone up, to look at Datashader's code.
    gc.collect()
    gc.freeze()


def http_server(application: Any, listener: socket.socket, hosting: Hosting, **more: Any) -> Any:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return waitress.create_server(
        application,
        sockets=[listener],
        threads=THREADS if hosting.token else THREADS // 8,
        connection_limit=1000,
        max_request_body_size=max(hosting.largest_upload, 1 << 22) + 1,
        asyncore_use_poll=True,
        clear_untrusted_proxy_headers=False,  # they tell that a request is not this machine's own
        **more,
    )


def listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(FIRST_PORT, FIRST_PORT + 50) if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family, backlog=1024)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise InputError(f"Cannot listen on {host}, port {candidate}: {error}.") from None
    raise InputError(f"Port {port or FIRST_PORT} is in use. Choose another with --port.")


def _stop(*_: object) -> NoReturn:
    """Python's own exit would wait for the kernels that are running, and fail the other threads."""
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, signal.SIG_IGN)
    logging.disable()
    for helper in multiprocessing.active_children():
        helper.terminate()
    atexit._run_exitfuncs()  # which removes the uploaded files
    os._exit(0)
