"""Serves the latest edition on loopback. Each page asks whether there is a later one."""

import asyncio
import json
import mimetypes
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from socket import socket

from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RequestHandler

from hanbun.site.preview.draft import Edition
from hanbun.site.publish import shell
from hanbun.widgets.runtime.html import Html, tag

HERE = Path(__file__).parent
NEWS = "preview-news"


@dataclass
class Shown:
    edition: Edition
    # Differs for each edition, in this run or any other.
    stamp: str = field(default_factory=secrets.token_hex)
    working: bool = False
    # Why the last change couldn't be built at all.
    error: str = ""
    # An edition draws pages as they are asked for, in whichever thread.
    lock: threading.Lock = field(default_factory=threading.Lock)


class _Handler(RequestHandler):
    def initialize(self, shown: Shown) -> None:
        self._shown = shown

    def prepare(self) -> None:
        # Another site's name may be made to lead here.
        if self.request.host_name not in ("127.0.0.1", "localhost"):
            raise HTTPError(403)
        self.set_header("Cache-Control", "no-store")


class _News(_Handler):
    def get(self) -> None:
        shown, page = self._shown, self.get_argument("page", "")
        error = shown.error or shown.edition.errors.get(page, "")
        self.write({"stamp": shown.stamp, "working": shown.working, "error": error})


class _Files(_Handler):
    def get(self, name: str) -> None:
        name += "index.html" if name.endswith("/") or not name else ""
        with self._shown.lock:
            edition, stamp = self._shown.edition, self._shown.stamp
            content = (HERE / name).read_bytes() if name == "offline.js" else edition.file(name)
            if content is None:
                self.set_status(404)
                name, content = shell.NOT_FOUND, edition.file(shell.NOT_FOUND) or b""
            elif name.startswith("assets/"):
                self.set_header("Cache-Control", "max-age=86400, immutable")
        if name.endswith(".html"):
            script = (HERE / "follow.js").read_text(encoding="utf-8")
            facts = f"const NEWS = {json.dumps(f'/{NEWS}')}, STAMP = {json.dumps(stamp)};\n"
            added = tag("script", Html(facts + script), type="module").text.encode()
            # A stamp lets the next page share this one's Python, as on a published site.
            added += tag("meta", name="hanbun-stamp", content=stamp).text.encode()
            content = content.replace(b"</head>", added + b"</head>", 1)
        kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
        charset = "; charset=utf-8" if kind and kind.startswith("text/") else ""
        self.set_header("Content-Type", f"{kind or 'application/octet-stream'}{charset}")
        self.write(content)


@contextmanager
def serving(shown: Shown, listener: socket) -> Iterator[None]:
    """In a thread, so that builds keep the main one, where Ctrl+C can unwind them."""
    routes = [(f"/{NEWS}", _News, {"shown": shown}), ("/(.*)", _Files, {"shown": shown})]
    loop, stop = asyncio.SelectorEventLoop(), asyncio.Event()

    async def serve() -> None:
        server = HTTPServer(Application([*routes], log_function=lambda request: None))
        server.add_socket(listener)
        await stop.wait()
        server.stop()
        await server.close_all_connections()

    thread = threading.Thread(target=loop.run_until_complete, args=[serve()], daemon=True)
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
        loop.close()
