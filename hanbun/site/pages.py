"""A published notebook's HTML: its page, and a page for each panel that can be embedded."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from urllib.parse import quote

from nbformat import NotebookNode

from hanbun.site.assets.downloads import Downloads
from hanbun.site.browser.outputs import is_panel, model_id, places
from hanbun.site.notebooks import Notebook, is_editable, is_removed
from hanbun.site.render import code, prose
from hanbun.site.render.cells import Sections, script_data
from hanbun.site.render.markup import Uses
from hanbun.site.render.page import Page, Site, opening, section
from hanbun.site.run.imports import imported
from hanbun.site.run.result import Ran, Run
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.protocols import METADATA
from hanbun.wording import Words


@dataclass(frozen=True)
class Embed:
    notebook: Notebook
    run: Run
    index: int
    output: NotebookNode

    @property
    def title(self) -> str:
        """The panel's own, or else the heading that it stands under."""
        if own := prose.parsed(self.output.data["text/html"]).select_one(".hb-kicker b"):
            return own.get_text()
        above = (x for x in self.notebook.cells if x.number < self.notebook.code[self.index].number)
        headings = [heading for cell in above for heading in prose.headings(cell)]
        return headings[-1] if headings else self.notebook.name


def embed_page(language: str, key: str) -> str:
    return f"{language}/embed-{key}.html"


def embeds_in(ran: Ran) -> dict[str, dict[str, Embed]]:
    """By language and key. A panel on several pages comes from one that needs no shell."""
    embeds: dict[str, dict[str, Embed]] = {}
    for notebook, run in sorted(ran, key=lambda pair: pair[1].host == "shell"):
        for index in sorted(set(range(len(run.outputs))) - dict(run.frozen).keys()):
            for output in filter(is_panel, run.outputs[index]):
                if (about := output.metadata[METADATA])["embed"] != "no":
                    embed = Embed(notebook, run, index, output)
                    embeds.setdefault(notebook.language, {}).setdefault(about["key"], embed)
    return embeds


def _with_attribute(element: str, name: str, value: str) -> str:
    tag_name, _, rest = element.partition(" ")
    return f'{tag_name} {name}="{escape(value)}" {rest}'


class _Sections(Sections):
    def __init__(self, page: Page, run: Run, embeds: Mapping[str, Embed]) -> None:
        super().__init__(page, run.models)
        self._run, self._embeds, self._frozen = run, embeds, dict(run.frozen)
        self._index = -1

    def editable(self, cell: NotebookNode) -> str:
        words, published = Words(self._page.language), self.results(cell)
        buttons = (
            tag(
                f"button.button{style}",
                words(f"site.editing.{does}"),
                type="button",
                data_does=does,
            )
            for does, style in (("run", ".primary"), ("stop", ""), ("reset", ""))
        )
        return tag(
            "hanbun-editor",
            Html(code.highlighted(cell.source)),
            tag("div.editor-bar", buttons, tag("span", role="status")),
            tag("section.as-published", Html(published)),
            tag("section.edited", data_place=f"edited-{self._index}"),
            data_index=self._index,
            data_label=words("site.editing.label"),
        ).text

    def results(self, cell: NotebookNode) -> str:
        self._index += 1
        outputs = self._run.outputs[index := self._index]
        if index in self._frozen:
            return "".join(map(self._still, outputs))
        return "".join(map(self._live, places(index, outputs), outputs))

    def _still(self, output: NotebookNode) -> str:
        """Says under each control that it does nothing."""
        before = self.uses.controls, self.uses.still_panels
        drawn = self.outputs.drawn(output)
        controls = before != (self.uses.controls, self.uses.still_panels)
        note = tag("p.small.frozen", Words(self._page.language)("site.frozen"))
        return tag("section.shown", note if controls else None, drawn).text

    def _live(self, place: str, output: NotebookNode) -> str:
        html, site = self.output(output), self._page.site
        if is_panel(output) and (key := output.metadata[METADATA]["key"]) in self._embeds:
            folder = site.address and f"{site.address}{self._page.language}/"
            html = _with_attribute(html, "data-embed", f"{folder}embed-{key}.html")
        return _with_attribute(html, "data-place", place) if self._run.host == "shell" else html


@dataclass(frozen=True)
class Pages:
    site: Site
    downloads: Downloads
    embeds: Mapping[str, Mapping[str, Embed]]

    def _fitted(self, page: Page, run: Run, uses: Uses) -> tuple[Page, str]:
        """The page with all that it may come to show, and what it tells its script."""
        name, downloads = f"{page.language}/{page.name}.html", self.downloads
        plots = uses.figures or "plotly" in run.needs
        page = replace(
            page,
            rich=page.rich or plots or run.host == "shell" or bool(uses.still_panels),
            plotly=downloads.all_of_plotly(name) if plots else page.plotly,
            maths=uses.maths or run.stock,
        )
        if page.rich:
            downloads.add_rich(name)
        if page.needs_maths:
            downloads.add_maths(name)
        if not run.host:
            return page, ""
        job = {
            **downloads.python(name, run.host, run.needs, run.stock),
            "cells": run.cells,
            "frames": (frames := downloads.frames(run.frames)),
            "stock": run.stock,
            "fault": Words(page.language)("site.callback-failed"),
        }
        # So that the frames come with the page's script, and not after it.
        early = tag("link", rel="preload", href=frames, as_="fetch", crossorigin=True)
        script = tag("script", script_data(job), type="application/json", id="hanbun-job")
        return page, join(early if frames else None, script).text

    def _editing(self, notebook: Notebook) -> str:
        """What `editing.js` needs, to run the reader's code after the cells above it."""
        numbered = enumerate(notebook.code)
        sources = {index: x.source for index, x in numbered if not is_removed(x, "input")}
        needs = ["hanbun", "shell", *imported(sources.values()) & {"numpy"}]
        words, editor = Words(notebook.language), self.downloads.editor
        states = ("starting", "running", "stopped", "failed")
        job = {
            **self.downloads.python(notebook.page, "editing", needs, stock=True),
            "cells": [{"index": index, "source": source} for index, source in sources.items()],
            "editor": editor,
            "words": {state: words(f"site.editing.{state}") for state in states},
        }
        data = tag("script", script_data(job), type="application/json", id="hanbun-editing")
        return join(data, tag("script", type="module", src=editor["own"])).text

    def page(self, notebook: Notebook, run: Run) -> tuple[str, Uses]:
        page = Page(self.site, notebook.language, notebook.name, notebook.cells)
        sections = _Sections(page, run, self.embeds.get(page.language, {}))
        body = "".join(map(sections.of, notebook.cells))
        editing = self._editing(notebook) if any(map(is_editable, notebook.cells)) else ""
        page, job = self._fitted(replace(page, rich=bool(editing)), run, sections.uses)
        job += editing
        return f"{page.top()}{body}{job}{page.bottom()}</body></html>", sections.uses

    def for_embedding(self) -> Iterator[tuple[str, Callable[[], str]]]:
        """What draws each panel's own page, and each language's list of them, by their names."""
        for language, embeds in self.embeds.items():
            for key, embed in embeds.items():
                yield embed_page(language, key), partial(self._embed_page, key, embed)
            yield f"{language}/embedding.html", partial(self._snippets, language, embeds)

    def _embed_page(self, key: str, embed: Embed) -> str:
        notebook, run, place = embed.notebook, embed.run, model_id(embed.output) or ""
        page = Page(self.site, notebook.language, f"embed-{key}", notebook.cells)
        panel = _with_attribute(Sections(page).panel(embed.output), "data-place", place)
        if embed.output.metadata[METADATA]["embed"] == "linked":
            panel = _with_attribute(panel.replace(" data-linked", "", 1), "data-linked", "kept")
        cells = [
            cell | {"drawn": {k: v for k, v in cell["drawn"].items() if k == place}}
            for cell in run.cells
            if cell["index"] <= embed.index
        ]
        page, job = self._fitted(page, replace(run, cells=cells, stock=False), Uses())
        whole = f"{quote(notebook.name)}.html#{key}"
        link = tag("a", Words(page.language)("site.open-whole"), href=whole)
        return f"{page.bare_top()}{panel}{job}{page.bottom(link)}</body></html>"

    def _snippets(self, language: str, embeds: Mapping[str, Embed]) -> str:
        words, site = Words(language), self.site.address or "SITE/"
        by_page: dict[str, list[Html]] = {}
        for key, embed in embeds.items():
            title = embed.title
            frame = tag(
                "iframe",
                src=site + embed_page(language, key),
                title=title,
                style="width:100%;height:640px;border:0",
                loading="lazy",
                data_hanbun=True,
            )
            code = frame.text + tag("script", src=f"{site}embed.js", async_=True).text
            field = tag(
                "textarea.text", code, readonly=True, rows=1, data_snippet=True, aria_label=title
            )
            snippet = tag("div.field", tag("a", title, href=f"embed-{key}.html"), field)
            by_page.setdefault(embed.notebook.page, []).append(snippet)
        lists: list[Child] = [
            (tag("h2", opening(x.cells)[0] or x.name), tag("div.panel", by_page[x.page]))
            for x in self.site.notebooks
            if x.page in by_page
        ]
        intro = f"# {words('site.embed')}\n\n{words('site.embed-how')}"
        cell = NotebookNode(id="title", cell_type="markdown", source=intro, metadata={})
        page = Page(self.site, language, "embedding", [cell])
        body = Sections(page).of(cell) + section("snippets", join(lists).text)
        return f"{page.top()}{body}{page.bottom()}</body></html>"
