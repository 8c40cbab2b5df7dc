"""Builds the app."""

from pathlib import Path

import dash
import dash_mantine_components as dmc

from clusterlib.files.samples import OPENING_SAMPLE
from clusterlib.shipped import shipped_folder
from clusterlib.ui import callbacks, page, routes
from clusterlib.ui.site import Site
from clusterlib.workspace import compilation
from clusterlib.workspace.registry import Registry
from clusterlib.workspace.sources import Source

dmc.pre_render_color_scheme()


def create_app(
    opening: Source | None = None, data_dir: Path | None = None, is_local: bool = True
) -> dash.Dash:
    """The app. Its state lives in this process, so serve it from one process with threads.

    Args:
        opening: What a new tab shows.
        data_dir: A folder whose data sets join the menu.
        is_local: Whether only this machine can reach it. If not, no file can be opened by path.
    """
    compilation.warm_up()
    site = Site(Registry(opening or Source.sample(OPENING_SAMPLE)), data_dir, is_local)
    app = dash.Dash(
        "clusterlib",
        title="clusterlib",
        update_title=None,
        assets_folder=str(shipped_folder("assets")),
        # Dash adds a query to the address of each script, so a module that another imports
        # would load twice.
        assets_ignore=r"^(?!main).*\.mjs$",
        suppress_callback_exceptions=True,
        enable_mcp=False,
    )
    app.index_string = app.index_string.replace(
        "{%favicon%}", '<link rel="icon" href="assets/logo.svg">'
    )
    app.layout = page.page(site)
    callbacks.register(app, site)
    routes.register(app.server, site)
    return app
