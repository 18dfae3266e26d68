"""A page, sent piece by piece as a kernel of its own runs its cells."""

import asyncio
import time
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from tornado.log import app_log
from tornado.web import HTTPError
from voila.tornado.handler import TornadoVoilaHandler

from hanbun.site import contents
from hanbun.site.browser.discreet import cleaned
from hanbun.site.errors import SiteError
from hanbun.site.notebooks import Notebook
from hanbun.site.render.cells import Sections, routine_code, script_data
from hanbun.site.render.page import Page, Site
from hanbun.site.serve import kernels
from hanbun.site.serve.files import Linked
from hanbun.site.serve.handlers import FULL, RETRY_SECONDS, write_notice
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import Words

LOOK_SECONDS = 0.1
QUEUE_SECONDS = 45
MAKING_SECONDS = 120
# Tells `voila.js` that the page was cut short.
UNFINISHED = tag("div", id="hanbun-unfinished", hidden=True).text
# The name under which Voila loads `extension.js`.
EXTENSION = "hanbun"


class LiveSections(Sections):
    """Voila draws a stock widget where it finds the widget's output in a script."""

    def __init__(self, page: Page, notebook: Notebook, linked: Linked) -> None:
        super().__init__(page)
        self._notebook, self._linked, self._written = notebook, linked, iter(notebook.cells)

    def of(self, cell: NotebookNode) -> str:
        number = next(self._written).number
        outputs = cleaned(cell.get("outputs", ()), self._notebook.file.parent)
        cell = NotebookNode(cell, outputs=outputs)
        errors = [output for output in outputs if output["output_type"] == "error"]
        # A plain dict is Voila's own account of a fault, which has the server's paths.
        html = super().of(cell) if all(isinstance(x, NotebookNode) for x in errors) else ""
        self._linked.note(self._notebook, self.uses.links)
        if not errors or "raises-exception" in cell.metadata.get("tags", ()):
            return html
        cause = f"{errors[0]['ename']}: {errors[0]['evalue']}".partition("\n")[0]
        app_log.error("%s, cell %d failed. %s", self._notebook.file, number, cause)
        return html + UNFINISHED

    def widget(self, output: NotebookNode) -> Html:
        trusted = script_data({**output, "trusted": True})
        return tag("div", tag("script", trusted, type="application/vnd.voila.cell-output+json"))


@dataclass(frozen=True)
class _Contents:
    """Takes the place of Jupyter's files, since a page's notebook may be anywhere, or made up."""

    page: Page
    sections: Sections

    def get(self, path: str) -> dict[str, object]:
        notebook = nbformat.v4.new_notebook()
        notebook.cells = list(map(_for_voila, self.page.cells))
        notebook.metadata = NotebookNode(kernelspec=NotebookNode(), page=self._parts())
        return {"type": "notebook", "path": path, "content": notebook}

    def _parts(self) -> dict[str, object]:
        """For the template, to which the notebook is the only way in."""
        page, words, sections = self.page, Words(self.page.language), self.sections
        failed = tag("span.failed", words("site.failed"), tag("button.button", words("site.retry")))
        script = page.site.bundle.names["extension.js"]
        extension = {"name": EXTENSION, "load": script, "extension": "./maths"}
        return {
            "top": page.top(),
            "bottom": page.bottom(),
            "unfinished": UNFINISHED,
            "failed": tag("div.status", failed, role="alert").text,
            # Voila copies the notebook deeply, and with a method would copy the whole site.
            "section": lambda cell: sections.of(cell),
            "extensions": [extension | {"mimeExtension": "./figures"}] if page.rich else [],
        }


def _for_voila(cell: NotebookNode) -> NotebookNode:
    shared = {name: cell[name] for name in ("id", "cell_type", "source", "metadata")}
    if cell.cell_type == "code":
        return NotebookNode(shared, outputs=[], execution_count=None)
    return NotebookNode(shared, attachments=cell.attachments)


class NotebookPage(TornadoVoilaHandler):  # type: ignore[misc]
    def initialize(self, **options: object) -> None:
        super().initialize(**options)
        self._visit = kernels.Visit()

    @property
    def contents_manager(self) -> _Contents:
        return self._contents

    def on_connection_close(self) -> None:
        self._visit.left = True
        super().on_connection_close()

    async def get(self, language: str, name: str) -> None:
        site: Site = self.settings["site"]
        if not site.has(language, name):
            raise HTTPError(404)
        try:
            notebook = contents.read(site.settings, Path(language, f"{name}.ipynb"))
        except SiteError as error:
            self.log.error(error)
            raise HTTPError(500) from error
        # The head is sent before any cell has run, so it must allow for whatever they may show.
        own_code = bool({cell.source for cell in notebook.code} - routine_code(notebook.cells))
        page = Page(site, language, name, notebook.cells, rich=own_code, maths=True)
        sections = LiveSections(page, notebook, self.settings["linked"])
        if page.needs_python:
            self._contents = _Contents(page, sections)
            await self._run(notebook)
        else:
            body = "".join(map(sections.of, notebook.cells))
            self.finish(f"{page.top()}{body}{page.bottom()}</body></html>")

    async def _run(self, notebook: Notebook) -> None:
        if not await self._take_a_seat():
            self.set_status(FULL)
            self.set_header("Retry-After", RETRY_SECONDS)
            write_notice(self, FULL)
            return
        # Reading the token sets its cookie, without which a closing tab can't free its kernel.
        _ = self.xsrf_token
        kernels.next_id.set(kernel_id := str(uuid.uuid4()))
        self._visit.folder = notebook.file.parent
        self.kernel_manager.visits[kernel_id] = self._visit
        try:
            if not await self._make(notebook.path.as_posix(), kernel_id):
                self._visit.left = True
                self.finish(UNFINISHED + self._contents.page.bottom())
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
