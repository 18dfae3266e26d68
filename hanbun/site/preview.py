"""`hanbun preview`: serves the site on loopback, and builds it again when its files are saved."""

import asyncio
import json
import mimetypes
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from socket import socket

from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RequestHandler

from hanbun.errors import HanbunError
from hanbun.site import build
from hanbun.site.assets import offline, top
from hanbun.site.assets.archives import Archives
from hanbun.site.errors import SiteError
from hanbun.site.run.result import about_cell
from hanbun.site.run.runner import OvertakenError, Runner
from hanbun.site.saves import watching
from hanbun.site.settings import Settings
from hanbun.widgets.runtime.html import Html, tag

Say = Callable[[str], None]
# Python's own table, since Windows's registry may call a script plain text.
_TYPES = mimetypes.MimeTypes()


@dataclass
class _Shown:
    site: build.Build
    # Differs for each build, in this run or any other.
    stamp: str = field(default_factory=secrets.token_hex)
    working: bool = False
    # Why the last change couldn't be built at all.
    error: str = ""
    # A build draws pages as they are asked for, in whichever thread.
    lock: threading.Lock = field(default_factory=threading.Lock)


class _Files(RequestHandler):
    def initialize(self, shown: _Shown) -> None:
        self._shown = shown

    def get(self, name: str) -> None:
        # Another site's name may be made to lead here.
        if self.request.host_name not in ("127.0.0.1", "localhost"):
            raise HTTPError(403)
        self.set_header("Cache-Control", "no-store")
        if name == "preview-news":
            return self._news(self.get_argument("page", ""))
        name += "index.html" if name.endswith("/") or not name else ""
        with self._shown.lock:
            site, stamp = self._shown.site, self._shown.stamp
            if name == offline.WORKER:
                content: bytes | None = (top.STATIC / "preview-offline.js").read_bytes()
            else:
                content = site.get(name)
            if content is None:
                self.set_status(404)
                name, content = top.NOT_FOUND, site[top.NOT_FOUND]
        if name.startswith("assets/"):
            self.set_header("Cache-Control", "max-age=86400, immutable")
        if offline.is_page(name):
            script = (top.STATIC / "preview.js").read_text(encoding="utf-8")
            added = tag(
                "script", Html(f"const STAMP = {json.dumps(stamp)};\n{script}"), type="module"
            )
            content = content.replace(b"</head>", f"{added.text}</head>".encode(), 1)
        kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
        self.set_header("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
        return self.write(self._part(content))

    def _part(self, content: bytes) -> bytes:
        """Safari plays no sound or film that it can't ask for in parts."""
        self.set_header("Accept-Ranges", "bytes")
        asked = re.fullmatch(r"bytes=(?:(\d+)-(\d*)|(-\d+))", self.request.headers.get("Range", ""))
        if not asked or self.get_status() != 200:
            return content
        part = range(len(content))[
            int(asked[1] or asked[3]) : int(asked[2]) + 1 if asked[2] else None
        ]
        self.set_status(206 if part else 416)
        self.set_header(
            "Content-Range", f"bytes {f'{part[0]}-{part[-1]}' if part else '*'}/{len(content)}"
        )
        return content[part.start : part.stop]

    def _news(self, page: str) -> None:
        shown = self._shown
        notebook, run = shown.site.runs.get(page, (None, None))
        failure = notebook and run and run.error and about_cell(notebook, *run.error)
        self.write(
            {"stamp": shown.stamp, "working": shown.working, "error": shown.error or failure}
        )


@contextmanager
def _serving(shown: _Shown, listener: socket) -> Iterator[None]:
    """In a thread, so that builds keep the main one, where Ctrl+C can unwind them."""
    loop, stop = asyncio.SelectorEventLoop(), asyncio.Event()

    async def serve() -> None:
        routes = [("/(.*)", _Files, {"shown": shown})]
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


def _built(settings: Settings, runner: Runner, archives: Archives) -> build.Build:
    while True:
        with suppress(OvertakenError):
            return build.Build(settings, runner.run(build.read(settings), settings), archives)


def _report(site: build.Build, before: build.Build | None, say: Say) -> None:
    """On the author's pages that have changed."""
    # Not `if before`, which would draw the whole site to count its files.
    earlier = {} if before is None else before.runs
    for page, (notebook, run) in site.runs.items():
        if (earlier.get(page) != (notebook, run)) if earlier else (run.error or run.frozen):
            for line in site.warnings(page):
                say(line)
            if run.error:
                say(f"Error: {about_cell(notebook, *run.error)}")


def preview(
    read: Callable[[], Settings], listener: socket, ready: Callable[[], None], say: Say
) -> None:
    """`read` gives the settings as they now are."""
    settings, archives = read(), Archives(say)
    say("\n".join(settings.account))
    with ExitStack() as stack:
        runner = stack.enter_context(closing(Runner(archives, say, follows=True)))
        saves = stack.enter_context(watching(settings, runner.was_running))
        shown = _Shown(_built(settings, runner, archives))
        _report(shown.site, None, say)
        stack.enter_context(_serving(shown, listener))
        runner.warm()
        ready()
        for saved in saves:
            shown.working, began = True, time.monotonic()
            try:
                site = _built(read(), runner, archives)
                _report(site, shown.site, say)
                with shown.lock:
                    shown.site, shown.stamp, shown.error = site, secrets.token_hex(), ""
                names = ", ".join(sorted(file.name for file in saved))
                say(f"Rebuilt in {time.monotonic() - began:.1f} s: {names}")
            except (SiteError, HanbunError, OSError) as error:
                shown.error = str(error)
                say(f"Error: {error}")
            shown.working = False
            runner.warm()
