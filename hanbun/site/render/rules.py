"""What a page needs in order to search the rules and open them in place."""

import json

from hanbun.games import GAMES
from hanbun.site.render import rule_files
from hanbun.site.render.bundle import Bundle
from hanbun.teaching.rulebook import rulebook
from hanbun.widgets.parts.rules import TERM, page_of
from hanbun.widgets.parts.switches import house_notes
from hanbun.widgets.runtime.html import Html, tag
from hanbun.widgets.runtime.site_settings import SiteSettings
from hanbun.wording import Words


def opened_by(page: str, anchor: str) -> str | None:
    """The `data-opens` of a link to a rule or a term."""
    for game, spec in GAMES.items():
        if page == page_of(game, anchor):
            book = rulebook(spec)
            if anchor in book.rules or anchor in (TERM + name for name in book.terms):
                return f"{game} {anchor}"
    return None


def head(words: Words, bundle: Bundle, settings: SiteSettings) -> Html:
    """For `static/rule-sheet.js`. Any page may link to a rule of any game."""
    games = {
        game: {
            "file": bundle.url(rule_files.name(game, words.language)),
            "lessons": game not in settings.left_out,
            "house": house_notes(GAMES[game], words, settings.switches),
        }
        for game in GAMES
    }
    said = {key: words(f"rules.{key}") for key in ("back", "close", "failed")}
    content = json.dumps({"games": games, "words": said}, ensure_ascii=False)
    return tag("meta", name="hanbun-rules", content=content)


def search_box(words: Words, bundle: Bundle, game: str) -> Html:
    field = tag(
        "input",
        type="search",
        placeholder=words("search.hint"),
        aria_label=words("search.label"),
        autocomplete="off",
        enterkeyhint="search",
        maxlength=200,
    )
    said = {f"data_{key}": words(f"search.{key}") for key in ("empty", "found", "none")}
    return tag(
        "hanbun-search",
        tag("form", field, tag("button.button.quiet", words("rules.close"), type="button")),
        tag("div.found.rules", tag("p", role="status", **said), tag("ol")),
        role="search",
        data_game=game,
        data_script=bundle.url("search.js"),
    )
