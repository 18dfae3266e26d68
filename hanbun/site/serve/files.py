"""The files among an author's notebooks that pages show, link to or offer. No other is served."""

from collections.abc import Iterable
from pathlib import Path

from tornado.web import HTTPError, StaticFileHandler

from hanbun.site import contents
from hanbun.site.notebooks import Notebook, for_readers
from hanbun.site.render import links
from hanbun.site.render.cells import Sections
from hanbun.site.render.page import Page, Site
from hanbun.site.serve.handlers import Plain


class Linked:
    """What each notebook's prose and code name, and what its outputs have been seen to."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._notebooks = {notebook.path: notebook for notebook in site.notebooks}
        self._addresses: dict[Path, set[str]] = {}

    def note(self, notebook: Notebook, addresses: Iterable[str]) -> None:
        if notebook != self._notebooks[notebook.path]:  # it has been edited
            self._notebooks[notebook.path] = notebook
            self._addresses.pop(notebook.path, None)
        self._addresses_of(notebook).update(addresses)

    def find(self, name: str) -> Path | None:
        folder = self._site.settings.notebooks
        used = (links.used(folder, x, self._addresses_of(x)) for x in self._notebooks.values())
        return next((files[name] for files in used if name in files), None)

    def _addresses_of(self, notebook: Notebook) -> set[str]:
        if notebook.path not in self._addresses:
            sections = Sections(Page(self._site, notebook.language, notebook.name, notebook.cells))
            for cell in notebook.cells:
                sections.of(cell)
            self._addresses[notebook.path] = {*sections.uses.links, *links.pictures_in(notebook)}
        return self._addresses[notebook.path]


class NotebookFile(Plain):
    def get(self, language: str, name: str) -> None:
        site: Site = self.settings["site"]
        if not site.has(language, name):
            raise HTTPError(404)
        self.set_header("Content-Type", "application/x-ipynb+json")
        self.finish(for_readers(contents.read(site.settings, Path(language, f"{name}.ipynb"))))


class AuthorsFile(Plain, StaticFileHandler):
    """Tornado's handler answers the range requests that Safari makes for sound and video."""

    def validate_absolute_path(self, root: str, absolute_path: str) -> str:
        if file := self.settings["linked"].find(self.path_args[0]):
            return str(file.absolute())
        raise HTTPError(404)

    def compute_etag(self) -> None:
        """Tornado would keep the first for good, though the author may change the file."""

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")
