"""One question gets one answer, wherever it is asked."""

import re
from random import Random

import pytest

import hanbun
from hanbun import hanbunko
from hanbun.core.work import finish
from hanbun.games import GAMES
from hanbun.hanbunko.ai import ordinary_table
from hanbun.hanbunko.rules import PLAYERS
from hanbun.studies import ordinary_match
from hanbun.teaching.drills import Order, dealing
from hanbun.teaching.review import judge
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.panels.play.free_play import PlayPanel
from hanbun.widgets.panels.trainer.panel import TrainerPanel
from hanbun.widgets.parts.names import by_animal, by_place
from hanbun.wording import Words
from tests.widgets.panels import STRATEGY, TOOLS, UIS
from tests.widgets.reader import Reader, taps_for

POSITIONS = 20


def position(game, number):
    """A choice at an ordinary table, of any size and at any stage."""
    spec = GAMES[game]
    match = ordinary_match(game, "thumb", spec.players[number % 3], "one answer")
    choices = [g for g in match.positions(number) if len(g.legal_moves()) > 1]
    return Random(number).choice(choices)


def tool_for(view):
    return "bids" if view.game_name == "kemono" else "splits" if view.hand else "doubt"


def drilled(view, move):
    trainer = TrainerPanel(UIS[view.game_name], "en").opened_on(view)
    return Reader(trainer).tap(*taps_for(move, view.hand)).wait()


@pytest.mark.slow
@pytest.mark.parametrize("number", range(POSITIONS))
@pytest.mark.parametrize("name", GAMES)
def test_every_page_gives_the_move_and_the_chance_that_python_does(name, number):
    game, ui = position(name, number), UIS[name]
    view = game.view(game.to_move)
    advice = getattr(hanbun, name).advise(view)
    best = advice.choices[0].move
    pages = {
        "odds": Reader(TOOLS[name][tool_for(view)]("en").opened_on(view)),
        "companion": Reader(CompanionPanel(ui, "en").opened_on(view)),
        "hint": Reader(PlayPanel(ui, "en").opened_on(view)).tap("hint"),
        "drill": drilled(view, best),
    }
    for page, reader in pages.items():
        words = (by_place if page == "companion" else by_animal)(Words(), view, ())
        assert " ".join(words.say(advice.why).split()) in reader.wait().text, page
    assert hanbun.review(game.play(best), view.seat).decisions[-1].advice == advice
    assert sum(choice.mix for choice in advice.choices) == pytest.approx(1)
    assert not [c for c in advice.choices if c.mix and advice.loss(c.move).is_mistake]


def test_python_accepts_a_seven_as_the_pages_do():
    view = hanbunko.situation(3, known=[2], offer=[7])
    said = str(hanbunko.advise(view))
    assert re.match("Accept.*guilty about 4 times in 10", said)
    assert said.startswith(Reader(TOOLS["hanbunko"]["doubt"]("en").opened_on(view)).text[:50])
    assert "balanced" in str(hanbunko.advise(view, adapt=False))


@pytest.mark.parametrize("number", [1, 53])
def test_a_drills_mark_agrees_with_its_reason_its_mix_and_the_review(number):
    spec = GAMES["hanbunko"]
    kinds = spec.training.kinds
    for kind in (kinds[0], kinds[(number - 1) % len(kinds)], kinds[number % len(kinds)]):
        view = finish(dealing(Order("hanbunko", number, kind, 3)))
        advice = hanbunko.advise(view)
        for choice in (advice.choices[0], advice.choices[-1]):
            marked_wrong = "hb-wrong" in drilled(view, choice.move).frame["html"]
            assert marked_wrong == (choice is advice.choices[-1])
            assert marked_wrong == judge(spec.adviser, view, choice.move).loss.is_mistake
            assert marked_wrong == (not choice.mix)


@pytest.mark.parametrize("players", PLAYERS)
def test_tips_and_the_rules_of_thumb_doubt_as_often_as_the_advice_or_say_why_not(players):
    plain, rates = (ordinary_table.rates(players, one_more) for one_more in (False, True))
    assert plain["thumb-doubts"] == pytest.approx(plain["doubts"], abs=0.03)
    assert rates["thumb-doubts"] == pytest.approx(rates["doubts"], abs=0.15)
    tips = Reader(STRATEGY["hanbunko"]["bluffing"]("en")).tap(f"players:{players}").text
    assert re.match(f"At an ordinary table.*?doubt about {rates['doubts']:.0%}", tips)
    assert f"{rates['thumb-doubts']:.0%} of the same offers. The extra doubts come after" in tips
