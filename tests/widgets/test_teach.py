import re
from pathlib import Path

import pytest

from hanbun.games import GAMES
from hanbun.hanbunko.ai import thumb as hanbunko_thumb
from hanbun.hanbunko.rules import USUAL
from hanbun.kemono.ai import thumb as kemono_thumb
from hanbun.teaching.rulebook import rulebook
from hanbun.teaching.teach import steps
from hanbun.widgets.panels.stepping import Place
from hanbun.widgets.panels.teach import TeachPanel
from hanbun.widgets.runtime import state_json
from hanbun.widgets.runtime.host import Host
from hanbun.widgets.runtime.html import Html
from hanbun.wording import LANGUAGES, Words, catalogue
from tests.widgets.panels import UIS
from tests.widgets.reader import Reader

every_game = pytest.mark.parametrize("game", GAMES)
every_language = pytest.mark.parametrize("language", LANGUAGES)
SAMPLE = Path(__file__).parents[1] / "data" / "formats" / "teach-1.txt"
# What a table must have heard, to play a legal game.
TAUGHT = {
    "hanbunko": {
        "H1": r"bottom 10 cards crosswise.*On their right is the last seat",
        "H2": r"empty-handed elder shows everyone the top card, then draws 4, including it",
        "H3": r"refill to 4 cards, showing nothing",
        "H4": r"face down.*face up to the younger, on your left.*at least one card",
        "H5": r"scores the hidden share, unseen.*hand, not points",
        "H6": r"beats the offer: guilty.*scores the offer, and becomes elder, empty-handed",
        "H7": r"Equal or less is innocent.*halved offer.*skipping the doubter.*"
        r"Skips add up, pass over your seat, and end when the elder changes†",
        "H8": r"two heaps.*discard the higher.*lone card would be lost",
        "H9": r"One More for one secret extra card.*9 or more is guilty",
        "H10": r"draw uncovers† the crosswise cards",
        "H11": r"last seat uncovers the crosswise cards, stop at once",
        "H12": r"until the last seat answers an offer.*scores if accepted",
        "H13": r"deck ever runs out, finish that turn and stop",
        "H14": r"Add up the score piles. The highest wins",
    },
    "kemono": {
        "K1": r"buns 1 to 6",
        "K2": r"three piles.*Remove one red unseen.*2 blues.*dealer by chance",
        "K3": r"turn up a red card.*how many coins to lay face up",
        "K4": r"Once each, clockwise from the dealer",
        "K5": r"bid one card face down.*spent anyway",
        "K6": r"counts coins, whatever they are worth.*refills at once.*From next round",
        "K7": r"Passing costs nothing",
        "K8": r"the highest takes the lot.*must reach the red card's minimum",
        "K9": r"Equal bids are void.*highest bid left wins",
        "K10": r"3\+ beats its plain number without voiding it",
        "K11": r"every bid, win or lose. The deal passes left.*coins are discarded",
        "K12": r"red pile is used up†, after 8 rounds.*Points win",
    },
}
# The rulings that a first game can do without.
UNSAID = {
    "hanbunko": {
        *("either-share", "counts-public", "equal-heaps", "rest-scored", "discards-public"),
        *("once-a-turn", "needs-a-deck", "own-turn", "last-card", "one-card"),
    },
    "kemono": {"short-pile", "same-backs", "no-reshuffle", "no-cards", "plus-minimum", "public"},
}


def teach(game, language="en", stored=None, **opening):
    return Reader(TeachPanel(UIS[game], language), stored, **opening)


def by_arrow(reader, key):
    """Presses the button that the key stands for, and says whether there was one."""
    found = re.search(rf'data-tap="([^"]+)" type="button" data-arrow="{key}"', reader.frame["html"])
    return found and reader.tap(found[1])


def onward(reader):
    """Presses the right arrow or, at a question, the right answer."""
    if "data-answer" in reader.frame["html"]:
        return reader.tap(f"choice:{reader.host.panel.steps[reader.host.state.step].answer}")
    return by_arrow(reader, "ArrowRight")


def spoken(reader):
    words = re.search(r'class="hb-live">(.*?)</div>', reader.frame["html"])[1]
    return Html(re.sub("</?(b|a)( [^>]*)?>", "", words)).plain


def read_through(reader):
    """What is said on each screen on the way to the end, with each title once."""
    screens = [spoken(reader)]
    while onward(reader):
        title = Html(re.search("<h2>.*?</h2>", reader.frame["html"])[0]).plain
        repeated = reader.host.state.choice is not None
        screens.append(spoken(reader).removeprefix(title if repeated else ""))
    return " ".join(screens)


@every_game
def test_it_can_be_read_out_in_five_minutes(game):
    assert len(steps(GAMES[game])) <= 12
    assert len(read_through(teach(game)).split()) <= 450
    assert len(read_through(teach(game, "ja")).replace(" ", "")) <= 1300


@every_game
def test_it_says_every_rule(game):
    said = read_through(teach(game))
    assert tuple(TAUGHT[game]) == tuple(rulebook(GAMES[game]).rules)
    assert [rule for rule, line in TAUGHT[game].items() if not re.search(line, said)] == []


@every_game
@every_language
def test_its_screens_are_few_and_need_only_buttons(game, language):
    host = Host(TeachPanel(UIS[game], language))
    seen, waiting = {Place()}, [Place()]
    while waiting:
        state = waiting.pop()
        page = host.panel.draw(state)
        assert host.panel.pending(state) is None
        assert not re.search(r"<(input|select|textarea)", page.text)
        assert not re.search(r"[][{}*]|\b[HK]\d+\b", page.plain)
        assert ("†" in page.plain) == page.plain.count("† " + Words(language)("rules.ours"))
        assert not ("data-answer" in page.text and "ArrowRight" in page.text)
        reached = {tap("") for tap in page.taps.values()}
        waiting += reached - seen
        seen |= reached
    assert {state.step for state in seen} == set(range(len(host.panel.steps)))
    assert len(seen) <= 60


@every_game
def test_each_language_marks_the_same_rulings_at_the_same_steps(game):
    def marked(language):
        said = {k: text for k, text in catalogue(language).items() if f"{game}.teach." in k}
        return {key: re.findall(r"\[\^(.+?)]|†", text) for key, text in said.items()}

    assert marked("en") == marked("ja")
    rules = rulebook(GAMES[game]).rules.values()
    rulings = {name for rule in rules for name in rule.rulings}
    assert {name for names in marked("en").values() for name in names} == rulings - UNSAID[game]


@every_game
def test_each_question_has_one_right_answer(game):
    asking = [step for step in steps(GAMES[game]) if step.asks in ("move", "prediction")]
    assert {sum(not option.miss for option in step.options) for step in asking} == {1}


@every_game
def test_the_left_arrow_retraces_the_right(game):
    reader = teach(game)
    screens = [reader.text]
    while onward(reader):
        screens.append(reader.text)
    assert reader.stored[f"done:1:{game}-teach"] == "1"
    assert re.findall(rf'href="{game}-(\w+)', reader.frame["html"])[:3] == [
        "game",
        "table",
        "summary",
    ]
    while by_arrow(reader, "ArrowLeft"):
        screens.pop()
        assert reader.text == screens[-1]
    assert len(screens) == 1


@every_language
def test_it_ends_on_the_rules_that_the_thumb_bot_follows(language):
    say, bids = Words(language).say, kemono_thumb.rules(GAMES["kemono"].deal(3, 1).view(0))
    assert read_through(teach("hanbunko", language)).endswith(
        say(hanbunko_thumb.sentences(USUAL)["doubt"])
    )
    said = read_through(teach("kemono", language))
    assert all(say(bids[rule]) in said for rule in ("poor", "rich", "cheap"))


def test_a_wrong_move_is_played_out_and_another_can_be_tried():
    reader = teach("hanbunko", stored={"teach:1:hanbunko": "bluff"}).tap("choice:1")
    assert "You kept 3 + 8 = 11 and offered 5 + 6 = 11. That is no bluff" in reader.text
    assert "next" not in reader.taps
    assert "If Fox accepts, you score 14" in reader.tap("choice:2").text


@pytest.mark.parametrize(
    ("game", "option", "shown"),
    [
        ("hanbunko", 0, "Owl last seat"),
        ("hanbunko", 1, "Bear last seat"),
        ("hanbunko", 2, "Hare last seat"),
        ("kemono", 0, "Fox Buns 1–6 Reds"),
        ("kemono", 1, "1 to 6. Shuffle"),
        ("kemono", 2, "a fourth player † uses the rule cards"),
    ],
)
def test_the_set_up_is_for_the_chosen_number_of_players(game, option, shown):
    assert shown in teach(game).tap("next", f"players:{option}").text


def test_the_place_is_kept_and_is_read_only_on_opening():
    reader = teach("hanbunko").tap("next", "next")
    assert reader.stored == {"teach:1:hanbunko": "split"}
    assert "Step 3 of" in teach("hanbunko", "en", reader.stored).text
    assert "Step 1 of" in teach("kemono", "en", reader.stored).text
    reader.stored["teach:1:hanbunko"] = "end"
    assert "Step 3 of" in reader.catch_up().text
    assert "Step 3 of" in teach("hanbunko", "en", reader.stored, state=reader.frame["state"]).text
    assert "Step 1 of" in teach("hanbunko", "en", reader.tap("restart").stored).text


def test_a_version_1_place_still_opens():
    stored = {"teach:1:hanbunko": SAMPLE.read_text(encoding="utf-8").strip()}
    assert "Caught!" in teach("hanbunko", stored=stored).text


@pytest.mark.parametrize("state", [Place(99), Place(-1), Place(2, 99), Place(0, 0)])
def test_a_place_that_does_not_exist_opens_the_first_step(state):
    stored = {"teach:1:hanbunko": "no such step"}
    assert teach("hanbunko", "en", stored, state=state_json.encode(state)).host.state == Place()
