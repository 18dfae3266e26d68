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
from hanbun.site import addresses, contents
from hanbun.site.kernel_client import Client
from hanbun.site.render import hand_round
from hanbun.site.render.bundle import Bundle
from hanbun.site.render.page import Site
from hanbun.site.scratch import home_for_sockets, scratch
from hanbun.site.serve import files, handlers, kernels, pages
from hanbun.site.settings import Settings
from hanbun.widgets.runtime import assets, site_settings
from hanbun.widgets.runtime.html import tag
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

HERE = Path(__file__).parent


def _site(settings: Settings, listener: socket.socket) -> Site:
    bundle = Bundle(HERE / "voila.js", assets.plotly_path().read_bytes(), settings.branding)
    bundle.add_rich()
    bundle.add_maths()
    bundle.add("extension.js", (HERE / "extension.js").read_bytes())
    bundle.add(hand_round.SCRIPT, (HERE / "qr.js").read_bytes())
    _, *for_phones = addresses.urls(*listener.getsockname()[:2])
    network = [tag("meta", name="hanbun-network", content=url) for url in for_phones[:1]]
    return Site(settings, bundle, contents.chosen(settings), network)


class Server(Voila):  # type: ignore[misc]
    def __init__(
        self,
        settings: Settings,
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
        # As on a published page: `discreet` has left only their kind and their message.
        config.VoilaConfiguration.show_tracebacks = True
        # A kernel that restarts has lost its widgets; the page recovers by reloading.
        config.KernelManager.autorestart = False
        config.KernelManager.client_factory = Client
        if os.name == "posix":  # so that kernels open no ports
            config.KernelManager.transport = "ipc"
        super().__init__(config=config, log_level="ERROR", base_url=base_url)
        self._seats = kernels.Seats(max_kernels)
        self._site, self._sockets, self._ready = _site(settings, sockets[0]), sockets, ready

    def run(self) -> None:
        os.environ[site_settings.VARIABLE] = self._site.settings.for_panels.encode()
        os.environ["PLOTLY_RENDERER"] = "plotly_mimetype"
        self.initialize([str(self._site.settings.notebooks.resolve())])
        for suffix, kind in TYPES.items():
            mimetypes.add_type(kind, suffix)
        self.template_paths = [str(HERE)]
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
        return settings | {
            "compress_response": True,
            "ws_ping_interval": PING_MS,
            # A pong is looked for only at the next ping, so this must span more than one.
            "ws_ping_timeout": 3 * PING_MS,
            "default_handler_class": handlers.Missing,
            "linked": files.Linked(self._site),
            "seats": self._seats,
            "site": self._site,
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
            (".*//.*", handlers.DoubledSlash),
            (f"{base}?", handlers.Home),
            (f"{base}{language}/?", handlers.Home),
            (rf"(?:/|{base})robots\.txt", handlers.Robots),
            (f"{base}claim/([^/]+)", handlers.Claim),
            (f"{base}voila/api/shutdown/([^/]+)", handlers.Farewell),
            (rf"{base}qr\.svg", handlers.QrCode),
            (f"{base}assets/(.+)", handlers.Asset),
            (rf"{base}{language}/([^/]+)\.html", pages.NotebookPage, voila),
            (rf"{base}notebooks/{language}/([^/]+)\.ipynb", files.NotebookFile),
            (rf"{base}voila/labextensions/{pages.EXTENSION}/(.+)", handlers.Asset),
            *kept,
            (rf"{base}(.+)", files.AuthorsFile, {"path": ""}),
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
