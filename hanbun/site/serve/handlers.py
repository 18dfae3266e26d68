"""The routes of the app: its pages, their files, and nothing else."""

import asyncio
import mimetypes
import time
import uuid
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode
from tornado.web import HTTPError, RequestHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from hanbun.site.render import links, reading
from hanbun.site.render.cells import Sections, routine_code, script_data
from hanbun.site.render.page import Page, Site
from hanbun.site.serve import kernels
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import LANGUAGES, Words

YEAR = 365 * 24 * 60 * 60
FULL = 503
RETRY_SECONDS = 5
LOOK_SECONDS = 0.1
QUEUE_SECONDS = 45
MAKING_SECONDS = 120
# Tells `voila.js` that the page was cut short.
UNFINISHED = tag("div", id="hanbun-unfinished", hidden=True).text
# The name under which Voila loads `extension.js`.
EXTENSION = "hanbun"
NOTICES = {404: "site.missing", FULL: "site.full"}


def _wanted_language(handler: RequestHandler) -> str:
    asked = handler.request.headers.get("Accept-Language", "").lower().split(",")
    return next((code for item in asked if (code := item.strip()[:2]) in LANGUAGES), LANGUAGES[0])


def write_notice(handler: RequestHandler, status: int) -> None:
    """A small page that says, in every language, why there is no page."""
    site: Site = handler.settings["site"]
    base, key = handler.settings["base_url"], NOTICES.get(status, "site.broken")
    way_on, address = ("site.home", base) if status in NOTICES else ("site.retry", "")
    lines = (
        tag("p", words(key), " ", tag("a", words(way_on), href=address), lang=words.language)
        for words in map(Words, LANGUAGES)
    )
    head = tag(
        "head",
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", site.title),
        tag("meta", http_equiv="refresh", content=RETRY_SECONDS) if status == FULL else None,
        tag("link", rel="stylesheet", href=f"{base}assets/{site.bundle.names['page.css']}"),
    )
    body = tag("body", tag("main", tag("h1", site.title), lines))
    handler.set_header("Content-Type", "text/html; charset=utf-8")
    handler.finish("<!doctype html>" + tag("html.page", head, body, lang=LANGUAGES[0]).text)


class Plain(RequestHandler):
    def write_error(self, status_code: int, **kwargs: object) -> None:
        write_notice(self, status_code)


class Channels(Plain, VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """Jupyter's own error page can't be made here, and a culled kernel's page would ask for it."""


class Missing(Plain):
    def prepare(self) -> None:
        raise HTTPError(404)


class Home(Plain):
    def get(self, language: str | None = None) -> None:
        self.set_header("Vary", "Accept-Language")
        self.redirect(f"{self.settings['base_url']}{language or _wanted_language(self)}/index.html")


class Asset(Plain):
    def get(self, name: str) -> None:
        site: Site = self.settings["site"]
        if name not in site.bundle.files:
            raise HTTPError(404)
        self.set_header("Content-Type", f"{mimetypes.guess_type(name)[0]}; charset=utf-8")
        self.set_header("Cache-Control", f"max-age={YEAR}, immutable")
        self.finish(site.bundle.files[name])


class Beside(Plain):
    """A file among the notebooks, if a page shows it or links to it."""

    def initialize(self, folder: Path) -> None:
        self._folder = folder

    def get(self, name: str) -> None:
        site: Site = self.settings["site"]
        # Most addresses that come here are mistakes, for which no notebook need be read.
        for page in site.pages if links.used(self._folder, "", [quote(name)]) else ():
            addresses = _references(self._folder, page, (self._folder / page).stat().st_mtime)
            if name in links.used(self._folder, page.as_posix(), addresses):
                break
        else:
            raise HTTPError(404)
        self.set_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
        self.finish((self._folder / name).read_bytes())


@lru_cache(maxsize=1000)
def _references(folder: Path, page: Path, changed_at: float) -> list[str]:
    cells = reading.cells_of(folder / page)
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return [*links.references("".join(map(Sections(cells).of, cells))), *links.pictures_in(code)]


class Robots(Plain):
    def get(self) -> None:
        """Each page that a crawler fetched would start a kernel."""
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(f"User-agent: *\nDisallow: {self.settings['base_url']}\n")


class Claim(Plain):
    def get(self, kernel_id: str) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_status(204 if self.settings["kernel_manager"].claim(kernel_id) else 404)


class Farewell(Plain):
    def post(self, kernel_id: str) -> None:
        if visit := self.settings["kernel_manager"].visits.get(kernel_id):
            visit.left = True
        self.set_status(204 if visit else 404)


class NotebookPage(TornadoVoilaHandler):  # type: ignore[misc]
    def initialize(self, **options: object) -> None:
        super().initialize(**options)
        self._visit = kernels.Visit()

    def on_connection_close(self) -> None:
        self._visit.left = True
        super().on_connection_close()

    async def get(self, language: str, name: str) -> None:
        site: Site = self.settings["site"]
        if not site.has(language, name):
            raise HTTPError(404)
        path = f"{language}/{name}.ipynb"
        cells = reading.cells_of(Path(self.contents_manager.root_dir, path))
        code = {cell.source for cell in cells if cell.cell_type == "code"}
        self.page = Page(site, language, name, cells, rich=bool(code - routine_code(cells)))
        if not self.page.needs_python:
            self.finish(self.page.whole())
            return
        if not await self._take_a_seat():
            self.set_status(FULL)
            self.set_header("Retry-After", RETRY_SECONDS)
            write_notice(self, FULL)
            return
        # Reading the token sets its cookie, without which a closing tab can't free its kernel.
        _ = self.xsrf_token
        kernels.next_id.set(kernel_id := str(uuid.uuid4()))
        self.kernel_manager.visits[kernel_id] = self._visit
        try:
            if not await self._make(path, kernel_id):
                self._visit.left = True
                self.finish(UNFINISHED + self.page.bottom())
        finally:
            self._visit.sent_at = time.monotonic()
            self.settings["seats"].settle(self)

    async def _take_a_seat(self) -> bool:
        """Waits for one while any is held by a load that may have been given up."""
        manager, until = self.kernel_manager, time.monotonic() + QUEUE_SECONDS
        while not self._visit.left:
            if self.settings["seats"].take(self, len(manager)):
                return True
            if time.monotonic() > until or not any(v.in_doubt for v in manager.visits.values()):
                break
            await asyncio.sleep(LOOK_SECONDS)
        return False

    async def _make(self, path: str, kernel_id: str) -> bool:
        """Whether the page was sent whole. Voila would wait for ever on a kernel that has died."""
        making, until = asyncio.ensure_future(super().get(path)), time.monotonic() + MAKING_SECONDS
        while not making.done():
            await asyncio.wait([making], timeout=LOOK_SECONDS)
            if time.monotonic() > until or await self.kernel_manager.has_died(kernel_id):
                making.cancel()
                return False
        making.result()
        return True

    def write(self, chunk: Any) -> None:
        # Voila writes nothing until the kernel is running, and so is counted.
        self.settings["seats"].settle(self)
        super().write(chunk)

    def write_error(self, status_code: int, **kwargs: object) -> None:
        write_notice(self, status_code)


class LiveSections(Sections):
    """Voila draws a stock widget where it finds the widget's output in a script."""

    def of(self, cell: NotebookNode) -> str:
        failed = any(output["output_type"] == "error" for output in cell.get("outputs", ()))
        expected = "raises-exception" in cell.metadata.get("tags", ())
        return super().of(cell) + (UNFINISHED if failed and not expected else "")

    def widget(self, output: NotebookNode) -> Html:
        trusted = script_data({**output, "trusted": True})
        return tag("div", tag("script", trusted, type="application/vnd.voila.cell-output+json"))


def dress(handler: NotebookPage, notebook: Any, cwd: str) -> None:
    """Hand the template its HTML, by the only way in that Voila offers: the notebook."""
    page, words = handler.page, Words(handler.path_args[0])
    failed = tag("span.failed", words("site.failed"), tag("button.button", words("site.retry")))
    script = page.site.bundle.names["extension.js"]
    extension = {"name": EXTENSION, "load": script, "mimeExtension": "./figures"}
    notebook.metadata.page = {
        "top": page.top(),
        "bottom": page.bottom(),
        "unfinished": UNFINISHED,
        "failed": tag("div.status", failed, role="alert").text,
        "section": LiveSections(page.cells).of,
        "extensions": [extension] if page.rich else [],
    }
    for cell, read in zip(notebook.cells, page.cells, strict=True):
        cell["id"] = read.id
