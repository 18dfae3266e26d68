"""The site as its notebooks stand. Only changed code is run, and a page is drawn when asked for."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from hanbun.site.errors import SiteError
from hanbun.site.preview.rerun import rerun, runs_alike
from hanbun.site.publish import freezing
from hanbun.site.publish.build import Build, files_used, warnings
from hanbun.site.publish.downloads import Downloads
from hanbun.site.publish.sources import Source
from hanbun.site.render.markup import Uses
from hanbun.site.settings import Settings


@dataclass(frozen=True)
class _Ran:
    source: Source
    archives: Mapping[str, bytes]
    error: str = ""
    # The notebook as Pyodide last judged it: plain, with stock widgets or frozen.
    judged: Source | None = None


def _code(source: Source) -> list[object]:
    return [(cell.source, "raises-exception" in cell.metadata.tags) for cell in source.code]


def _with_outputs(source: Source, ran: Source) -> Source:
    """A notebook's present prose and tags, with the results of the same code."""
    results = [cell.get("outputs", []) for cell in ran.code]
    return replace(ran, file=source.file, cells=source.cells).with_results(results, ran.models)


class Edition:
    """One state of the site."""

    def __init__(
        self,
        build: Build,
        sources: Sequence[Source],
        downloads: Mapping[Path, Downloads],
        errors: Mapping[str, str],
    ) -> None:
        self._build, self._printer = build, build.printer(sources, downloads)
        # By page.
        self.errors = errors
        self._pages = {source.page: partial(self._html, source) for source in sources}
        self._pages_for_embedding = self._printer.for_embedding()
        self._beside: dict[str, Path] = {}

    def _html(self, source: Source) -> str:
        return self._page(source)[0]

    def _page(self, source: Source) -> tuple[str, Uses]:
        html, uses = self._printer.page(source)
        notebooks = self._build.publication.notebooks
        self._beside |= files_used(notebooks, source, uses)
        return html, uses

    @cached_property
    def _top_files(self) -> dict[str, bytes]:
        return self._build.top_files(self._printer.site, [])

    def file(self, name: str) -> bytes | None:
        if draw := self._pages.get(name) or self._pages_for_embedding.get(name):
            return draw().encode()
        if name.startswith("assets/"):
            for downloads in set(self._printer.downloads.values()):
                if name in (files := downloads.files):
                    return files[name]
        if name in self._beside and self._beside[name].is_file():
            return self._beside[name].read_bytes()
        return self._top_files.get(name)

    def warnings(self, saved: Collection[Path]) -> Iterator[str]:
        """Of the pages of these files."""

        def exists(name: str) -> bool:
            return name in self._pages or self.file(name) is not None

        for source in self._printer.sources:
            if source.file.resolve() in saved:
                yield from warnings(source.page, self._page(source)[1], exists)


class Draft:
    def __init__(self, say: Callable[[str], None], overtaken: Callable[[], bool]) -> None:
        """`overtaken` says whether anything has been saved since the present update began."""
        self._say, self._overtaken = say, overtaken
        self._build: Build | None = None
        self._ran: dict[Path, _Ran] = {}
        # By the identity of a run's archives, which `_ran` keeps alive.
        self._downloads: dict[int, Downloads] = {}

    def _build_for(self, publication: Settings, restyled: bool) -> Build:
        before = self._build.publication if self._build else None
        if not self._build or restyled or before != publication:
            self._build, self._downloads = Build(publication, self._say), {}
        if not before or before.account != publication.account:
            self._say("\n".join(publication.account))
        if before and before.for_panels != publication.for_panels:
            self._ran = {}
        return self._build

    def _rerun(self, build: Build, source: Source) -> _Ran | None:
        """The quick way, unless Pyodide must judge the notebook again."""
        last = self._ran.get(source.path)
        if not last or not (judged := last.judged) or not runs_alike(source, judged):
            return None
        settings = build.publication.for_panels.encode()
        if not judged.frozen and (ran := rerun(source, judged.stock, settings, self._overtaken)):
            return replace(last, source=ran, error="")
        try:
            ran = build.finished(replace(source, frozen=judged.frozen or "a cell failed"))
        except SiteError as error:
            return replace(last, source=source, error=str(error))
        return replace(last, source=ran, error="") if judged.frozen else None

    def _run(self, build: Build, stale: Sequence[Source]) -> None:
        quick = {source.path: ran for source in stale if (ran := self._rerun(build, source))}
        self._ran |= quick
        if rest := [source for source in stale if source.path not in quick]:
            run = build.run(rest)
            for source in run.sources:
                try:
                    self._ran[source.path] = _Ran(build.finished(source), run.archives, "", source)
                except SiteError as error:
                    self._ran[source.path] = _Ran(source, run.archives, str(error))
        for source in stale:
            if (done := self._ran[source.path]).error:
                self._say(f"Error: {done.error}")
            elif done.source.frozen and source.path not in quick:
                self._say(freezing.notice(done.source))

    def update(self, publication: Settings, other_files: bool) -> Edition:
        """`other_files` says that more than notebooks changed: a logo, or a frozen page's data."""
        build = self._build_for(publication, other_files)
        sources = build.read()

        def is_stale(source: Source) -> bool:
            ran = self._ran.get(source.path)
            same_code = ran and _code(ran.source) == _code(source)
            return not (ran and same_code) or (other_files and bool(ran.error or ran.source.frozen))

        self._run(build, list(filter(is_stale, sources)))
        ran = self._ran = {source.path: self._ran[source.path] for source in sources}
        runs = {id(each.archives): each.archives for each in ran.values()}
        self._downloads = {
            key: self._downloads.get(key) or build.downloads(archives)
            for key, archives in runs.items()
        }
        return Edition(
            build,
            [_with_outputs(source, ran[source.path].source) for source in sources],
            {path: self._downloads[id(each.archives)] for path, each in ran.items()},
            {each.source.page: each.error for each in ran.values() if each.error},
        )
