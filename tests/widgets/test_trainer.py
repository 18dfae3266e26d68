import json
import re
from pathlib import Path

import pytest

import hanbun
from hanbun import hanbunko
from hanbun.games import GAMES
from hanbun.records import links
from hanbun.teaching.drills import mistakes_open
from hanbun.widgets import Book
from hanbun.widgets.panels import backup
from hanbun.widgets.panels.backup import BackupPanel
from hanbun.widgets.panels.records import RecordsPanel
from hanbun.widgets.panels.trainer.panel import TrainerPanel
from hanbun.widgets.parts import drill_links
from hanbun.widgets.runtime import site_settings
from hanbun.wording import LANGUAGES
from tests.widgets.panels import UIS
from tests.widgets.reader import Reader

FORMATS = Path(__file__).parents[1] / "data" / "formats"
KEY = "train:1:hanbunko"
# The shown 8 was kept, so the elder is guilty for certain.
PROVEN = hanbunko.situation(3, offer=[2, 3], known=[8])


def trainer(game="hanbunko", stored=None, language="en", **opening):
    return Reader(TrainerPanel(UIS[game], language), stored, **opening).wait()


def view_on(reader):
    return drill_links.unpacked(reader.host.panel.spec.name, reader.host.state.drill)


def answer(reader, right):
    """By the advice of the day, so that no verdict is pinned."""
    view = view_on(reader.wait())
    advice = reader.host.panel.advice.on(view)
    move = str(advice.choices[0].move if right else mistakes_open(advice)[0])
    if move.startswith("keep"):
        kept = [int(card) for card in move.split()[1:]]
        for index, card in enumerate(view.hand):
            kept.remove(card) if card in kept else reader.tap(f"card:{index}")
        move = "offer"
    return reader.tap(move).wait()


def progress_in(stored):
    return json.loads(stored[KEY])["state"]


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_answers_are_judged_rated_by_kind_and_kept(game, language):
    reader = trainer(game, language=language)
    assert not reader.stored
    assert "hb-right" in answer(reader, right=True).frame["html"]
    assert "hb-wrong" in answer(reader.tap("next"), right=False).frame["html"]
    later = trainer(game, reader.stored)
    first, second, *_ = map(later.host.panel.progress.rating, GAMES[game].training.kinds)
    assert first.points > 1000 > second.points
    assert "Drill 3" in later.text


def test_a_miss_comes_back_unrated():
    reader = answer(trainer(), right=False)
    missed = view_on(reader)
    assert "will come back" in reader.text
    for _ in range(3):
        assert view_on(answer(reader.tap("next"), right=True)) != missed
    ratings = progress_in(reader.stored)["ratings"]
    assert view_on(reader.tap("next")) == missed
    assert progress_in(answer(reader, right=True).stored)["ratings"] == ratings


def test_one_kind_can_be_trained_at_any_size_of_table():
    reader = trainer().tap("kind:ending", "players:5").wait()
    for _ in range(2):
        assert (GAMES["hanbunko"].training.kind_of(view := view_on(reader)), view.players) == (
            "ending",
            5,
        )
        answer(reader, right=True).tap("next")


def test_a_move_made_before_the_advice_is_ready_counts_once_across_reloads():
    reader = Reader(TrainerPanel(UIS["hanbunko"], "en")).tap("doubt")
    assert not reader.stored
    for _ in range(2):
        reader = trainer(stored=reader.stored, state=reader.frame["state"])
        assert "hb-verdict" in reader.frame["html"]
        assert progress_in(reader.stored)["answered"] == 1


def test_an_illegal_move_is_refused_by_its_rule_and_costs_nothing():
    reader = trainer().tap("kind:split").wait().tap("offer")
    assert "share" in reader.refusal
    assert not reader.stored


def test_two_tabs_add_to_one_record_and_rate_a_drill_once():
    stored = {}
    one, two = trainer(stored=stored), trainer(stored=stored)
    answer(one, right=True)
    answer(two.catch_up(), right=False)
    assert progress_in(stored)["answered"] == 1
    answer(two.tap("next"), right=True)
    answer(one.catch_up().tap("next"), right=True)
    assert [rating["right"] for rating in progress_in(stored)["ratings"]] == [1, 1, 1]


@pytest.mark.parametrize(
    "damage",
    [
        "{",
        '{"version": 2, "state": {}}',
        '{"version": 1, "state": {"ratings": [{"kind": "answer", "points": 999999}]}}',
    ],
)
def test_damaged_progress_is_set_aside_and_never_lost(damage):
    reader = answer(trainer(stored={KEY: damage}), right=True)
    assert progress_in(reader.stored)["answered"] == 1
    assert damage in reader.stored.values()
    assert "unreadable.txt" in reader.frame["html"]


def test_version_1_progress_still_opens_and_goes_into_the_backup():
    stored = {KEY: (FORMATS / "train-1.json").read_text(encoding="utf-8")}
    reader = trainer(stored=dict(stored))
    assert "Doubt or accept 952" in reader.text
    assert "Seen before" in reader.text
    assert "1 training record" in Reader(BackupPanel("en"), stored).text
    assert backup.unpack(backup.pack(stored)) == stored


def test_a_damaged_repeat_is_passed_over():
    text = (FORMATS / "train-1.json").read_text(encoding="utf-8")
    assert "Drill 5" in trainer(stored={KEY: text.replace("record=1.", "record=1.x")}).text


def test_a_version_1_link_opens_its_position():
    link = (FORMATS / "drill-link-1.txt").read_text(encoding="utf-8").strip()
    assert view_on(trainer(link=link)) == PROVEN


@pytest.mark.parametrize("game", GAMES)
def test_a_drills_link_opens_the_same_position(game):
    reader = trainer(game, address="http://here/en/")
    [link] = re.findall(f'value="http://here/en/{game}-train.html#([^"]+)', reader.frame["html"])
    assert view_on(trainer(game, link=link)) == view_on(reader)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (links.pack(hanbun.dumps(GAMES["kemono"].deal(3, 1))), "another game"),
        (drill_links.packed(hanbunko.Game.new(3, 1).view(2)), "nothing to decide"),
        (drill_links.packed(PROVEN)[:-9], "link"),
    ],
    ids=["game", "waiting", "cut"],
)
def test_a_link_that_is_no_drill_is_refused(link, cause):
    assert cause in Reader(TrainerPanel(UIS["hanbunko"], "en"), link=link).refusal
    with pytest.raises(hanbun.HanbunError, match=cause):
        Book("hanbunko").trainer(link)


def test_a_reviewed_mistake_becomes_a_drill_that_comes_back(monkeypatch):
    monkeypatch.setenv(site_settings.VARIABLE, "{}")
    record = links.pack(hanbun.dumps(PROVEN) + "accept\n")
    review = Reader(RecordsPanel("en"), link=record).tap("review").wait()
    _, link = review.visit("practise")
    reader = trainer(link=link)
    assert view_on(reader) == PROVEN
    kept = progress_in(reader.tap("doubt").stored)
    assert ([repeat["drill"] for repeat in kept["repeats"]], kept["ratings"]) == ([link], [])


@pytest.mark.parametrize("given", [PROVEN, f"https://site/en/x.html#{drill_links.packed(PROVEN)}"])
def test_an_embedded_trainer_starts_at_its_drill_and_stores_nothing(given):
    reader = Reader(TrainerPanel(UIS["hanbunko"], "en").opened_on(given)).wait()
    assert view_on(reader) == PROVEN
    assert "Accept: a mistake" in reader.tap("accept").text
    assert not re.search("1000|Next|comes back", reader.wait().text)
    assert "doubt" in reader.tap("retry").taps
    assert not reader.stored


def test_drills_are_dealt_from_the_readers_own_cards():
    cards = (FORMATS / "cards-1.csv").read_text(encoding="utf-8")
    reader = trainer("kemono", {"cards:1": cards})
    assert view_on(reader).cards == GAMES["kemono"].cards.from_text(cards)
    assert "made up" not in reader.text
