"""Voila, narrowed to our pages."""

import asyncio
import logging
import mimetypes
import os
import re
import socket
from collections.abc import Callable
from pathlib import Path

from tornado.httpserver import HTTPServer
from traitlets.config import Config
from voila.app import Voila

from hanbun.core import processes
from hanbun.site import notebooks
from hanbun.site.kernel_client import Client
from hanbun.site.render import reading
from hanbun.site.render.page import Site, added_pages
from hanbun.site.scratch import home_for_sockets, scratch
from hanbun.site.serve import bundle, handlers, kernels
from hanbun.widgets.runtime import site_settings
from hanbun.wording import LANGUAGES

PING_MS = 20_000
EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]
# Voila's routes that a page needs. The others list folders and serve any file.
KEPT_ROUTES = (
    "/api/kernels/",
    "/voila/static/",
    "/voila/labextensions/",
    "/voila/api/themes/",
)
# `mimetypes` asks the Windows registry, where a script is often text/plain.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Server(Voila):  # type: ignore[misc]
    def __init__(
        self,
        folder: Path,
        sockets: list[socket.socket],
        ready: Callable[[], None],
        base_url: str,
        max_kernels: int,
    ) -> None:
        config = Config()
        config.VoilaConfiguration.allow_template_override = "NO"
        config.VoilaConfiguration.allow_theme_override = "NO"
        config.VoilaConfiguration.extension_allowlist = EXTENSIONS
        config.VoilaConfiguration.multi_kernel_manager_class = kernels.Manager
        # A kernel that restarts has lost its widgets; the page recovers by reloading.
        config.KernelManager.autorestart = False
        config.KernelManager.client_factory = Client
        if os.name == "posix":  # so that kernels open no ports
            config.KernelManager.transport = "ipc"
        super().__init__(config=config, log_level="ERROR", base_url=base_url)
        self._seats = kernels.Seats(max_kernels)
        self._folder, self._sockets, self._ready = folder, sockets, ready

    def run(self) -> None:
        os.environ[site_settings.VARIABLE] = site_settings.SiteSettings().encode()
        os.environ["PLOTLY_RENDERER"] = "plotly_mimetype"
        self.initialize([str(self._folder.resolve())])
        for suffix, kind in TYPES.items():
            mimetypes.add_type(kind, suffix)
        self.voila_configuration.prelaunch_hook = handlers.dress
        self.template_paths = [str(Path(__file__).parent)]
        # Tornado warns of a timeout longer than the interval, but these pings are Jupyter's.
        logging.getLogger("tornado.general").addFilter(
            lambda record: "websocket_ping_timeout" not in record.getMessage()
        )
        with scratch(home_for_sockets()) as folder:
            self.connection_dir_root = str(folder)
            self.start()

    def init_settings(self) -> dict[str, object]:
        settings: dict[str, object] = super().init_settings()
        # With no folders to search, the only kernel is this Python, which has hanbun.
        self.kernel_spec_manager.kernel_dirs = []
        pages = notebooks.pages(self._folder)
        added = added_pages(pages, lambda page: reading.cells_of(self._folder / page))
        return settings | {
            "compress_response": True,
            "ws_ping_interval": PING_MS,
            # A pong is looked for only at the next ping, so this must span more than one.
            "ws_ping_timeout": 3 * PING_MS,
            "default_handler_class": handlers.Missing,
            "seats": self._seats,
            "site": Site(bundle.for_voila(), pages, added=added),
        }

    def init_handlers(self) -> list[object]:
        base, language = re.escape(self.base_url), f"({'|'.join(LANGUAGES)})"
        kept = [r for r in super().init_handlers() if any(path in r[0] for path in KEPT_ROUTES)]
        kept = [(r[0], handlers.Channels) if r[0].endswith("/channels") else r for r in kept]
        voila = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        return [
            (f"{base}?", handlers.Home),
            (f"{base}{language}/?", handlers.Home),
            (rf"(?:/|{base})robots\.txt", handlers.Robots),
            (f"{base}claim/([^/]+)", handlers.Claim),
            (f"{base}voila/api/shutdown/([^/]+)", handlers.Farewell),
            (f"{base}assets/(.+)", handlers.Asset),
            (rf"{base}{language}/([^/]+)\.html", handlers.NotebookPage, voila),
            (rf"{base}voila/labextensions/{handlers.EXTENSION}/(.+)", handlers.Asset),
            *kept,
            (rf"{base}(.+)", handlers.Beside, {"folder": self._folder}),
        ]

    def listen(self) -> None:
        try:
            asyncio.run(self._serve())
        finally:
            self.stop()

    async def _serve(self) -> None:
        stopping, loop = asyncio.Event(), asyncio.get_running_loop()
        with processes.on_stop(lambda _: loop.call_soon_threadsafe(stopping.set)):
            server = HTTPServer(self.app)
            server.add_sockets(self._sockets)
            self._ready()
            sweeping = asyncio.create_task(kernels.sweep(self.kernel_manager, stopping))
            await stopping.wait()
            server.stop()
            # Each page that is still being made would report the loss of its kernel.
            logging.disable()
            await sweeping  # a kernel that it left half shut down could not be shut down again
            await self.kernel_manager.shutdown_all(now=True)
