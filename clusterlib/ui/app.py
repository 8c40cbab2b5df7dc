"""Builds the app."""

from pathlib import Path

import dash
import dash_mantine_components as dmc

from clusterlib.files.samples import OPENING_SAMPLE
from clusterlib.shipped import shipped_folder
from clusterlib.ui import access, callbacks, page, routes
from clusterlib.ui.hosting import Hosting
from clusterlib.ui.site import Site
from clusterlib.workspace import compilation
from clusterlib.workspace.registry import Registry
from clusterlib.workspace.sources import Source
from clusterlib.workspace.uploads import Uploads

OWN_MACHINE = Hosting()

dmc.pre_render_color_scheme()


def create_app(
    opening: Source | None = None, data_dir: Path | None = None, hosting: Hosting = OWN_MACHINE
) -> dash.Dash:
    """The app. Its state lives in this process, so serve it from one process with threads.

    Args:
        opening: What a new tab shows.
        data_dir: A folder whose data sets join the menu.
        hosting: Whom it is for.
    """
    compilation.warm_up()
    tabs = Registry(
        opening or Source.sample(OPENING_SAMPLE),
        hosting.machine(data_dir),
        access.visitor,
        hosting.tabs_each,
        hosting.idle_seconds,
    )
    site = Site(tabs, data_dir, hosting.is_local)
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
    routes.register(app.server, site, Uploads(hosting.largest_upload))
    access.guard(app.server, hosting)
    app.server.extensions["clusterlib"] = site
    return app
