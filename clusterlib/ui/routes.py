"""The routes beside Dash's own: frames, picking, intents and uploads."""

import json
import math
import struct
from typing import Any

import numpy as np
from flask import Flask, Response, abort, jsonify, request

from clusterlib.engine import cores
from clusterlib.errors import InputError
from clusterlib.render.palette import DARK, LIGHT
from clusterlib.render.picture import Picture
from clusterlib.render.raster import as_jpeg
from clusterlib.render.scene import Window
from clusterlib.ui import intents
from clusterlib.ui.site import Site
from clusterlib.ui.status import status
from clusterlib.workspace.registry import Tab
from clusterlib.workspace.uploads import Upload, Uploads

LONGEST_WAIT = 0.2  # seconds that a frame request may hold a thread
LARGEST_SIDE = 4096
TAB = "/live/<string(length=32):name>"


def register(server: Flask, site: Site, uploads: Uploads) -> None:
    _draw_panels_in_turn(server, site)

    @server.post(f"{TAB}/frame")
    def frame(name: str) -> Response:
        asked, tab = request.get_json(), site.tabs[name]
        with tab.workspace.signal.watching():
            return _frame(tab, asked)

    @server.post(f"{TAB}/intent")
    def intent(name: str) -> Response:
        asked, tab = request.get_json(), site.tabs[name]
        with tab.workspace.signal:
            tab.workspace.signal.watch()
            tab.workspace.signal.allowance.drawing.is_awaited = True
            try:
                intents.carry_out(site, tab, asked["name"], asked.get("value"))
                tab.heard = int(asked["number"])
            except (AttributeError, LookupError, TypeError, ValueError):
                abort(400, "That is not an intent.")
            return jsonify(status(tab))

    @server.post(f"{TAB}/pick")
    def pick(name: str) -> Response:
        asked, tab = request.get_json(), site.tabs[name]
        found = tab.viewer.pick(_number(asked, "x", -1e6, 1e6), _number(asked, "y", -1e6, 1e6))
        return _packed({"card": found[0]._asdict()}, found[1]) if found else _packed({}, None)

    @server.post(f"{TAB}/download")
    def download(name: str) -> Response:
        workspace = site.tabs[name].workspace
        with workspace.signal:
            ready = workspace.exporter.take()
        return (
            Response(ready.content, mimetype="application/octet-stream")
            if ready
            else Response(status=204)
        )

    @server.put(f"{TAB}/upload/<batch>")
    def upload(name: str, batch: str) -> Response:
        """A refusal is a sentence for the page to show."""
        if (size := request.content_length) is None:
            abort(411)
        request.max_content_length, tab = size + 1, site.tabs[name]
        if not (held := tab.upload) or held[0] != batch:
            held = tab.upload = batch, Upload(site.tabs.visitor())
        try:
            uploads.store(held[1], request.args["name"], size, request.stream)
        except InputError as error:
            tab.upload = None
            return Response(str(error), 400, mimetype="text/plain")
        return Response(status=204)


def _draw_panels_in_turn(server: Flask, site: Site) -> None:
    route = next(name for name in server.view_functions if name.endswith("_dash-update-component"))
    draw = server.view_functions[route]

    def in_turn() -> Any:
        match request.get_json():
            case {"inputs": [{"value": {"tab": str(name)}}]}:
                workspace = site.tabs[name].workspace
                share = workspace.signal.allowance.panels
                share.is_awaited = not (workspace.is_opening or workspace.is_clustering)
                with cores.working(share):
                    return draw()
        return draw()

    server.view_functions[route] = in_turn


def _frame(tab: Tab, asked: dict[str, Any]) -> Response:
    """Wait a moment for a change if the page is up to date, and then draw."""
    workspace, signal, window = tab.workspace, tab.workspace.signal, _window(asked)
    if asked.get("born") != str(tab.born) or not asked.get("hasPicture"):
        tab.viewer.forget()
    with signal:
        if asked.get("mayWait") and not (tab.viewer.can_go_on and window.is_steady):
            signal.wait_for(lambda: signal.version != asked.get("version"), LONGEST_WAIT)
    with cores.working(signal.allowance.drawing):
        with signal:
            told = status(tab)
            signal.allowance.drawing.is_awaited = (
                told["iteration"] is None and not workspace.is_opening
            )
        picture = _drawn(tab, window)
        told["isBusy"] |= tab.viewer.has_more
        return _packed({"status": told}, picture)


def _drawn(tab: Tab, window: Window) -> Picture | None:
    """A view that cannot be drawn must leave the page its status, and so its way to another."""
    try:
        return tab.viewer.picture(window)
    except Exception as error:
        tab.viewer.forget()
        with tab.workspace.signal:
            tab.workspace.fail_to_draw(error)
        return None


def _window(asked: dict[str, Any]) -> Window:
    width, height = (int(_number(asked, side, 16, LARGEST_SIDE)) for side in ("width", "height"))
    ratio = min(_number(asked, "ratio", 1, 2), LARGEST_SIDE / max(width, height))
    camera = None
    if moved := asked.get("camera"):
        x, y = (_number(moved, axis, -1e6, 1e6) for axis in "xy")
        camera = x, y, _number(moved, "scale", 1e-3, 1e8)
    theme = DARK if asked.get("isDark") else LIGHT
    across, down = (_number(asked, angle, -1e6, 1e6) for angle in ("across", "down"))
    return Window(width, height, ratio, theme, camera, (across, down), bool(asked.get("isSteady")))


def _number(asked: Any, key: str, low: float, high: float) -> float:
    value = asked.get(key) if isinstance(asked, dict) else None
    if not isinstance(value, int | float) or not math.isfinite(value):
        abort(400, f"{key} must be a number.")
    return float(min(max(value, low), high))


def _packed(header: dict[str, Any], picture: Picture | None) -> Response:
    """The length of a JSON header, the header, and then the blocks whose lengths it lists."""
    blocks: dict[str, Any] = {}
    if picture:
        texts = [text._asdict() for text in picture.texts]
        drawn: dict[str, Any] = {
            "view": picture.view._asdict(),
            "texts": texts,
            "outlines": picture.outlines,
            "patches": picture.patches,
        }
        if picture.image is not None:
            blocks["image"] = np.frombuffer(as_jpeg(picture.image, picture.is_rough), np.uint8)
        if picture.nodes:
            blocks |= picture.nodes._asdict()
        if edges := picture.edges:
            drawn |= {"runs": edges.runs, "hullColours": edges.hull_colours}
            blocks |= {"lines": edges.lines, "hubs": edges.hubs, "hulls": edges.hulls}
        header["picture"] = drawn
    header["blocks"] = [(name, block.nbytes) for name, block in blocks.items()]
    text = json.dumps(header, default=float).encode()
    parts = (struct.pack("<I", len(text)), text, *(block.tobytes() for block in blocks.values()))
    return Response(b"".join(parts), mimetype="application/octet-stream")
