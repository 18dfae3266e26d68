"""Every page can be found, under one name, and learners meet no rule codes on the way."""

import re

import pytest

from hanbun.games import GAMES
from hanbun.site.render import navigation
from hanbun.widgets.runtime.html import Html, join
from hanbun.wording import LANGUAGES, Words, catalogue
from tests.site.test_notebooks import NAMES, text

KINDS = [kind for kinds in navigation.WAYS.values() for kind in kinds]
RULE_CODE = re.compile(r"(?<![A-Za-z0-9])[HK][0-9]+")


def rows(game, page, names=NAMES):
    """Each row of links: what they say, and where they lead."""
    html = join(navigation.tabs(Words(), game, page, names.__contains__)).text
    links = r'href="([\w-]+)\.html"[^>]*>([^<]+)'
    return [{said: to for to, said in re.findall(links, row)} for row in html.split("</nav>")[:-1]]


def pages_of(game):
    return {name for name in NAMES if name.partition("-")[0] in (game, "records")}


@pytest.mark.parametrize("game", GAMES)
def test_every_page_is_two_taps_from_any_other_and_is_listed_on_the_home_page(game):
    ways = rows(game, game)[0]
    assert list(ways) == ["Learn", "At the table", "Play", "Analyse"]
    reached = {to for first in ways.values() for row in rows(game, first) for to in row.values()}
    from_the_table = set(re.findall(r"\(([\w-]+)\.ipynb", text("en", ways["At the table"])))
    assert reached | from_the_table == pages_of(game)
    assert pages_of(game) <= set(re.findall(r"\(([\w-]+)\.ipynb", text("en", "index")))


def test_the_companion_has_one_row_of_tabs_over_it():
    assert len(rows("kemono", "kemono-table")) == 1
    assert len(rows("hanbunko", "hanbunko-ask")) == 1
    assert rows("hanbunko", "hanbunko")[0]["At the table"] == "hanbunko-ask"
    assert "Follow a game" in rows("kemono", "kemono-cards")[1]


def test_records_leads_back_to_each_game_that_the_site_has():
    [ways] = rows(None, "records")
    assert list(ways.values()) == [f"{game}-table" for game in GAMES]
    assert rows(None, "records", ["kemono-table"]) == [{"Kemono Kanjo": "kemono-table"}]


def test_only_the_pages_that_a_site_has_are_linked():
    names = ["kemono", "kemono-summary", "kemono-strategy"]
    ways, pages = rows("kemono", "kemono-summary", names)
    assert ways == {"Learn": "kemono", "Analyse": "kemono-strategy"}
    assert list(pages.values()) == names[:2]
    assert rows("kemono", "kemono-my-notes", names) == [ways]
    assert rows("hanbunko", "hanbunko-my-notes", names) == rows(None, "index") == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_pages_title_has_the_name_that_its_tab_has(language):
    words, unlike = Words(language), []
    for game in GAMES:
        for kind in KINDS:
            if (name := navigation.notebook_name(game, kind)) in NAMES:
                title = re.search("^# (.*)", text(language, name), flags=re.MULTILINE)[1]
                tab = words(f"site.page.{kind}").replace("\N{NO-BREAK SPACE}", " ")
                if tab.casefold() not in title.casefold():
                    unlike.append((name, title))
    assert unlike == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_phrase_or_link_shows_a_rule_code(language):
    assert all(spec.title for spec in GAMES.values())  # each game brings its own wording
    phrases = catalogue(language).values()
    assert [said for said in phrases if RULE_CODE.search(said) or "{rule}" in said] == []
    links = (said for name in NAMES for said in re.findall(r"\[(.*?)\]\(", text(language, name)))
    assert [said for said in links if RULE_CODE.search(Html(said).plain)] == []
