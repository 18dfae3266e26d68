"""What "Should you trust your brother?" claims, and each answer that it calls right."""

import re
from itertools import product

import ipywidgets
import nbformat
import pytest

from hanbun import hanbunko
from hanbun.games import GAMES
from hanbun.site import notebooks
from hanbun.widgets.panels.puzzle import read_step

SPEC = GAMES["hanbunko"]


def cells(language):
    return nbformat.read(notebooks.shipped() / language / "hanbunko-trust.ipynb", 4).cells


@pytest.fixture(scope="module")
def page():
    """The English notebook's names. `test_notebooks` holds the Japanese one to the same code."""
    names = {}
    for cell in cells("en"):
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names


@pytest.fixture(scope="module")
def step(page):
    return {step["title"]: step for step in page["story"]}


def bots(step):
    return step["report"].bots


def clear_winner(step):
    first, second, *_ = sorted(bots(step), key=lambda bot: -bot.share)
    assert first.interval[0] > second.interval[1]
    return step["lineup"][bots(step).index(first)][0]


def nearest(step, chance, meanings):
    """The guess that is nearest to a chance, if it is near enough to be called right."""
    meant = dict(zip(step["guesses"], meanings, strict=True))
    guess = min(meant, key=lambda guess: abs(meant[guess] - chance))
    return guess if abs(meant[guess] - chance) < 0.05 else None


def endings(step):
    return [option.view for option in read_step(SPEC, step).options]


def test_the_japanese_story_calls_the_same_guesses_right(page):
    source = next(cell.source for cell in cells("ja") if cell.id == "story")
    exec(source, japanese := dict(page))
    for ours, theirs in zip(page["story"], japanese["story"], strict=True):
        assert read_step(SPEC, ours).answer == read_step(SPEC, theirs).answer


def test_bear_keeps_11_of_18_and_loses_at_least_half_if_doubted(step):
    opening = step["“Trust me”"]
    turn = opening["position"].table.turn
    assert (turn.known, sum(turn.offer), sum(opening["hidden"])) == ((5,), 7, 11)
    accepted, doubted = endings(opening)
    assert (accepted.table.turn.elder, accepted.table.turn.carried) == (1, turn.offer)
    assert doubted.scores[0] <= 11 / 2


def test_the_characters_do_as_their_captions_say(page):
    hare, fox, owl = (page[name][2](1) for name in ("hare", "fox", "owl"))
    offer, hand = page["first_offer"], hanbunko.situation(3, hand=[1, 2, 4, 8])
    assert [bot(offer) for bot in (hare, fox, owl)] == ["accept", "accept", "doubt"]
    assert [bot(hand) for bot in (hare, fox, owl)] == ["keep 1 2 4", "keep 2 4 8", "keep 1 2 4"]


def test_an_even_split_is_one_hand_in_four(page, step):
    bet = step["Hare is honest"]
    assert bet["right"] == nearest(bet, page["even"], (0.25, 0.5, 0.75))


def test_a_cheat_wins_every_game_unchecked_and_is_caught_by_the_shown_card(step):
    assert (step["Fox is not"]["right"], bots(step["Fox is not"])[0].share) == ("Every one", 1)
    puzzle = step["Now he tries it on you"]
    assert hanbunko.doubt_odds(puzzle["position"]).guilty == 1
    assert puzzle["right"] == str(hanbunko.advise(puzzle["position"]).choices[0].move)


@pytest.mark.parametrize(
    ("title", "last"), [("Owl trusts nobody", "Fox"), ("Two of them swap chairs", "Owl")]
)
def test_the_seating_decides_who_is_first_and_who_is_last(step, title, last):
    bet = step[title]
    assert bet["right"] == clear_winner(bet)
    worst = min(bots(bet), key=lambda bot: (bot.share, bot.points))
    assert bet["lineup"][bots(bet).index(worst)][0] == last


def test_hare_does_better_accused_than_trusted(page, step):
    bet = step["A table that always doubts"]
    assert (bet["right"], bots(bet)[0].share) == ("More", 1)
    assert bots(bet)[0].mean_points > 1.2 * bots(page["trusting"])[0].mean_points


def test_a_wrong_doubt_costs_a_lone_card_and_the_turn(step):
    bet = step["The price of a wrong doubt"]
    after, *_ = endings(bet)
    assert after.scores[:2] == (sum(bet["hidden"]), bet["right"])
    assert (after.table.turn.elder, after.table.turn.younger) == (0, 2)


def test_a_likely_cheat_is_still_best_accepted(page, step):
    advice = page["toss_up"]
    assert 0.505 < advice.guilty < advice.break_even - 0.01
    assert step["More likely than not"]["right"].lower() == str(advice.choices[0].move)


def test_one_more_turns_a_generous_offer_from_safe_to_suspect(page, step):
    bet = step["“One More!”"]
    turn = bet["position"].table.turn
    assert (turn.deduced, turn.hidden_size, sum(turn.offer)) == ((7,), 3, 14)
    assert turn.offer == page["generous"].table.turn.offer
    assert page["before"].guilty < 0.15
    assert bet["right"] == nearest(bet, page["after"].guilty, (0.1, 0.4, 0.8))


def test_bears_cheat_often_doubt_seldom_and_catch_few_cheats(page, step):
    assert step["Your brother's secret"]["right"] == "Nearly half"
    assert 0.4 < page["cheats"] < 0.5
    assert page["bears"].value("with", "one_more").low > 0.9
    assert step["The last bet"]["right"] == nearest(
        step["The last bet"], page["doubts"], (0.2, 0.5, 0.8)
    )
    assert page["doubts"] * page["bears"].value("with", "caught").high < page["cheats"] / 2


def test_bears_cheat_less_without_one_more(page, step):
    assert step["Take One More away"]["right"] == "Less"
    assert page["bears"].difference("without", "cheats").high < 0


def test_never_bluffing_loses_and_grabbing_loses_more(step):
    honest, greedy = bots(step["Bear turns honest"])[0], bots(step["So he grabs it all"])[0]
    assert step["Bear turns honest"]["right"] == "Fewer"
    assert honest.interval[1] < 1 / 3
    assert greedy.share < honest.share
    assert greedy.mean_points < honest.mean_points


def test_the_sandbox_plays_every_rival_under_every_rule(page, monkeypatch):
    contest = page["contest"]
    monkeypatch.setitem(page, "contest", lambda *x, games, rules: contest(*x, games=1, rules=rules))
    for rival, rules in product(page["RIVALS"], page["RULES"]):
        assert isinstance(page["sandbox"](50, 50, rival, rival, rules), ipywidgets.Widget)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_last_step_leads_to_the_sandbox(language):
    source = {cell.id: cell.source for cell in cells(language)}
    assert source["seat"].startswith(f"## {re.search('onward=.(.+).[)]', source['story'])[1]}\n")
