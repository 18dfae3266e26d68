"""The HTML around a notebook's cells: head, navigation, prose and footer."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from html import escape
from pathlib import Path
from urllib.parse import quote

from bs4 import Tag
from nbformat import NotebookNode

from hanbun.games import GAMES, MOVED_PAGES
from hanbun.site import notebooks
from hanbun.site.notebooks import Notebook
from hanbun.site.render import code, hand_round, link_previews, maths, navigation, prose, rules
from hanbun.site.render.bundle import STATIC, Bundle
from hanbun.site.settings import Settings
from hanbun.widgets.parts.switches import setting_text
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.wording import LANGUAGES, Words

_OUR_OTHER_PAGES = ("index", "records", "embedding")
_GUARD = Html((STATIC / "guard.js").read_text(encoding="utf-8"))
# Every relative link would miss from an address with a doubled slash, which hosts answer to.
_UNDOUBLE_SLASHES = Html(
    r'{ const path = location.pathname.replace(/(^|[^:])\/\/+/g, "$1/");'
    " if (path !== location.pathname)"
    " location.replace(location.origin + path + location.search + location.hash) }"
)
# And from `en`, to which some hosts redirect `en/index.html`.
_RESTORE_SLASH = Html(
    r"if (!/\/(index(\.html)?)?$/.test(location.pathname))"
    ' history.replaceState(null, "", location.href.replace(/[?#]|$/, "/$&"));'
)


def section(cell_id: str, content: str) -> str:
    return tag("section.cell", Html(content), id=f"cell-{cell_id}").text


def opening(cells: Sequence[NotebookNode]) -> tuple[str, str]:
    """A notebook's first heading and its first paragraph, either of which may be empty."""
    title, summary = map(prose.text_of, prose.opening(cells))
    return title, summary


def _words_and_maths(element: Tag) -> Html:
    """Its content, without the links and pictures that belong to its own page."""
    for inner in element.select(":not(.hb-maths)"):
        inner.unwrap()
    return Html(element.decode_contents().strip())


@dataclass(frozen=True)
class Site:
    settings: Settings
    bundle: Bundle
    notebooks: Sequence[Notebook]
    head: Child = None
    published: bool = False
    # The picture for links to a page that has its own, to each game's pages, and to others.
    pictures: Mapping[str | None, str] = field(default_factory=dict)
    # The languages in which it has a panel to embed.
    embedding: Collection[str] = ()

    @property
    def title(self) -> str:
        return self.settings.branding.title or "hanbun"

    @property
    def address(self) -> str:
        """Where the written site will be."""
        return self.settings.branding.address if self.published else ""

    @cached_property
    def pages(self) -> Collection[Path]:
        return dict.fromkeys(notebook.path for notebook in self.notebooks)

    def has(self, language: str, name: str) -> bool:
        return Path(language, f"{name}.ipynb") in self.pages

    def preview(self, title: str, description: str, page: Path | None, game: str | None) -> Child:
        """For a link to a page, or else to the site's front door."""
        url = link_previews.url_of(self.address, page) if page and self.address else self.address
        own = page and self.pictures.get(page.as_posix())
        picture = self.address + quote(own or self.pictures.get(game, ""))
        return link_previews.tags(self.title, title, description, url, picture)

    def added(self, language: str) -> dict[str, tuple[Tag | None, Tag | None]]:
        """The openings of an author's new pages, which nothing but the home page links to."""
        ours = {page.stem for page in notebooks.pages(notebooks.shipped())}
        ours |= {f"{game}-credits" for game in GAMES} | {*MOVED_PAGES}
        new = (x for x in self.notebooks if x.language == language and x.name not in ours)
        return {notebook.name: prose.opening(notebook.cells) for notebook in new}


@dataclass(frozen=True)
class Page:
    site: Site
    language: str
    name: str
    cells: Sequence[NotebookNode]
    # Whether it may show stock widgets or plotly's figures, and the bundle's plotly.js for it.
    rich: bool = False
    plotly: str = "plotly.js"
    # Whether a cell may show a formula.
    maths: bool = False

    @property
    def game(self) -> str | None:
        return notebooks.game_of(self.name)

    @property
    def needs_python(self) -> bool:
        return any(cell["cell_type"] == "code" for cell in self.cells)

    @cached_property
    def _added(self) -> dict[str, tuple[Tag | None, Tag | None]]:
        return self.site.added(self.language) if self.name == "index" else {}

    @property
    def needs_maths(self) -> bool:
        listed = (element for pair in self._added.values() for element in pair if element)
        return self.maths or any(element.select(".hb-maths") for element in listed)

    def top(self) -> str:
        words = Words(self.language)
        skip = tag("a.skip", words("site.skip"), href="#content")
        header = (skip, self._header(words))
        # Styles go by a page's name, and an author's `my-table` is no companion.
        styled_as = self.name if self.game or self.name in _OUR_OTHER_PAGES else ""
        return self._opening(words, None, header, styled_as) + self._house_rules(words)

    def bare_top(self) -> str:
        """For a page inside someone else's: no navigation, and links open beside it."""
        head = tag("base", target="_blank"), tag("meta", name="robots", content="noindex")
        return self._opening(Words(self.language), head, None, self.name)

    def _opening(self, words: Words, head: Child, header: Child, styled_as: str) -> str:
        body = join(
            header,
            tag("noscript", tag("p.hint", words("site.no-script"))) if self.needs_python else None,
            self._restore_offer(words) if header else None,
        )
        return (
            f'<!doctype html>\n<html lang="{self.language}" class="hb-page">'
            f'{self._head(words, head).text}<body data-page="{escape(styled_as)}">'
            f'{body.text}<main id="content">'
        )

    def _restore_offer(self, words: Words) -> Child:
        """`page.js` shows it in a home-screen app that has nothing saved."""
        if self.name != "index" or not self.site.has(self.language, "records"):
            return None
        link = tag("a", words("backup.restore"), href="records.html#backup")
        return tag("aside.hint.restore", words("backup.empty-app"), " ", link, hidden=True)

    def _house_rules(self, words: Words) -> str:
        switches = GAMES[self.game].switches if self.game else ()
        usual = {switch.name: switch.usual for switch in switches}
        changed = [
            tag(
                "li",
                f"{words(f'{self.game}.switch.{name}.label')} ",
                tag("b", setting_text(words, self.game, name, setting)),
            )
            for name, setting in self.site.settings.for_panels.switches.items()
            if self.game and setting != usual.get(name, setting)
        ]
        # The companion has no room to spare, and shows its switches in its menu.
        shown = changed and not self.name.endswith(("-ask", "-table"))
        return tag("aside.hint", words("site.house"), tag("ul", changed)).text if shown else ""

    def _footer_links(self, words: Words) -> list[Html]:
        links = [
            tag("a", words("site.credits", game=GAMES[game].title), href=f"{name}.html#credits")
            for game in ([self.game] if self.game else GAMES)
            for name in (f"{game}-reference", f"{game}-credits")
            if self.site.has(self.language, name)
        ]
        for own in (
            x for x in self.site.notebooks if x.page == f"{self.language}/{self.name}.html"
        ):
            address = f"../{quote(own.download)}"
            links.append(tag("a", words("site.notebook"), href=address, download=own.path.name))
        if self.language in self.site.embedding:
            links.append(tag("a", words("site.embed"), href="embedding.html"))
        if self.site.published:
            links.append(tag("a", words("site.licences"), href="../licences.txt"))
        return links

    def _added_pages(self, words: Words) -> str:
        links = [
            tag(
                "li",
                tag("a", _words_and_maths(title) if title else name, href=f"{quote(name)}.html"),
                _words_and_maths(summary) if summary else None,
            )
            for name, (title, summary) in self._added.items()
        ]
        after_games = any(cell.id in GAMES for cell in self.cells)
        heading = tag("h2", words("site.more-pages")) if after_games else None
        listing = join(heading, tag("ul.added", links))
        return section("added", listing.text) if links else ""

    def _code_at_end(self, words: Words) -> str:
        moved = [Html(code.highlighted(x.source)) for x in self.cells if notebooks.is_at_end(x)]
        fold = tag("details.hidden-part", tag("summary", words("site.code-at-end")), moved)
        return section("code-at-end", fold.text) if moved else ""

    def bottom(self, instead_of_links: Child = None) -> str:
        words = Words(self.language)
        status = tag(
            "div.status",
            # The style sheet picks one to show. If that failed to arrive, only the last is true.
            tag("span.starting", words("site.starting"), hidden=True),
            tag(
                "span.lost",
                words("site.lost"),
                tag("button.button", words("site.reconnect")),
                hidden=True,
            ),
            tag("span.failed", words("site.failed"), tag("button.button", words("site.retry"))),
            role="status",
        )
        own = None if instead_of_links else self.site.settings.branding.footer.get(self.language)
        footer = tag(
            "footer",
            tag("p", own) if own else None,
            tag("p", words("site.unofficial")),
            instead_of_links or self._footer_links(words),
        )
        script = tag("script", type="module", src=self.site.bundle.url("page.js"))
        guard = tag("script", _GUARD) if self.needs_python else None
        rich = self.rich and tag("script", type="module", src=self.site.bundle.url("rich.js"))
        appendix = "" if instead_of_links else self._code_at_end(words)
        return (
            f"{self._added_pages(words)}{appendix}</main>"
            + join(footer, status, guard, script, rich or None).text
        )

    def _other_languages(self) -> list[str]:
        others = (language for language in LANGUAGES if language != self.language)
        return [language for language in others if self.site.has(language, self.name)]

    def _head(self, words: Words, extra: Child) -> Html:
        (heading, summary), url = opening(self.cells), self.site.bundle.url
        title = " · ".join(dict.fromkeys(filter(None, [heading, self.site.title])))
        description = summary or words("site.tagline")
        path = Path(self.language, f"{self.name}.ipynb")
        mending = _RESTORE_SLASH if self.name == "index" else None, _UNDOUBLE_SLASHES
        typesetter = tag("meta", name="hanbun-maths", content=f"../assets/{maths.SCRIPT}")
        return tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("script", mending) if self.site.published else None,
            tag("title", title),
            tag("meta", name="description", content=description),
            tag("meta", name="hanbun-plotly", content=url(self.plotly)),
            typesetter if self.needs_maths else None,
            rules.head(words, self.site.bundle, self.site.settings.for_panels),
            self.site.preview(title, description, path, self.game),
            extra,
            self.site.head,
            tag("link", rel="icon", href=url("icon.svg")),
            tag("link", rel="stylesheet", href=url("page.css")),
            tag("link", rel="stylesheet", href=url("rich.css")) if self.rich else None,
            (
                tag(
                    "link",
                    rel="alternate",
                    hreflang=other,
                    href=f"{self.site.address or '../'}{other}/{quote(self.name)}.html",
                )
                for other in self._other_languages()
            ),
        )

    def _header(self, words: Words) -> Html:
        languages = (
            tag(
                "a.language",
                Words(other)("site.language"),
                href=f"../{other}/{quote(self.name)}.html",
                lang=other,
                hreflang=other,
            )
            for other in self._other_languages()
        )
        bundle = self.site.bundle
        logo = tag("img.logo", src=bundle.url("logo"), alt="") if "logo" in bundle.names else None
        brand = tag("a.brand", logo, self.site.title, href="index.html")
        game = tag("span.game", words.say(GAMES[self.game].title)) if self.game else None
        exists = partial(self.site.has, self.language)
        tabs = navigation.tabs(words, self.game, self.name, exists, self.site.settings.order)
        search = rules.search_box(words, bundle, self.game) if self.game else None
        names, qr = tag("div.masthead-names", brand, game), hand_round.button(words, bundle)
        return join(tag("header.masthead", names, search, qr, languages), tabs)
