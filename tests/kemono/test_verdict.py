"""The advice's mix, its first line, and the reasons under it."""

import re
from collections import Counter

import pytest

from hanbun import kemono
from hanbun.kemono.ai.options import can_bluff
from hanbun.kemono.moves import Bid, read_move
from hanbun.kemono.spec import SPEC
from hanbun.kemono.teaching.reasons import explain
from hanbun.simulation import Match
from hanbun.wording import LANGUAGES, Words

CHANCE = re.compile(r"%|in 10\b|10回に")
OPENING = kemono.Game.new(3, seed=7)


@pytest.fixture(scope="module")
def advised():
    """Each decision of a game at each table size, with its advice."""
    games = (g for size in SPEC.players for g in Match("kemono", ("shrewd",) * size).positions(1))
    views = (game.view(game.to_move) for game in games if len(game.legal_moves()) > 1)
    return [(view, kemono.advise(view)) for view in views]


def reasons(view):
    details = explain(view, kemono.advise(view))
    return [Words().say(line) for detail in details for line in detail.lines]


def test_the_mix_adds_up_is_led_by_the_verdict_and_holds_no_mistake(advised):
    for _, advice in advised:
        mix = [choice.mix for choice in advice.choices]
        assert sum(mix) == pytest.approx(1)
        assert mix[0] == max(mix)
        assert advice.choices[0].win == max(choice.win for choice in advice.choices)
        assert not any(advice.loss(c.move).is_mistake for c in advice.choices if c.mix)


def test_a_card_under_the_minimum_is_bid_only_to_fool_a_rival_who_is_yet_to_act(advised):
    for view, advice in advised:
        bids = [c.move.value for c in advice.choices if c.mix and isinstance(c.move, Bid)]
        low = [bid for bid in bids if bid.number < view.table.round.minimum]
        assert not low or can_bluff(view.table, view.seat)


@pytest.mark.parametrize("players", SPEC.players)
def test_the_last_to_act_never_bluffs(players):
    others = {"rivals": [[1, 5, 6]] * (players - 1), "acted": ["bid"] * (players - 1)}
    view = kemono.situation(players, minimum=5, lot=[1, 2, 3], hand=[1, 2, 3], **others)
    assert str(kemono.advise(view)).startswith("Pass. None of your cards meets the minimum.")


def test_the_expert_draws_from_the_mix_by_its_seed(advised, monkeypatch):
    view, advice = min(advised, key=lambda pair: pair[1].choices[0].mix)
    monkeypatch.setattr("hanbun.kemono.ai.bots.advise", lambda view: advice)
    moves = [kemono.bot("expert", seed)(view) for seed in range(1000)]
    assert moves[:20] == [kemono.bot("expert", seed)(view) for seed in range(20)]
    shares = {move: count / 1000 for move, count in Counter(moves).items()}
    assert len(shares) > 1
    assert shares == pytest.approx({c.move: c.mix for c in advice.choices if c.mix}, abs=0.05)


def test_the_first_line_is_an_order_with_at_most_one_chance(advised):
    for view, advice in advised:
        first_word = str(advice.choices[0].move).split()[0].replace("done", "stop")
        assert str(advice).lower().startswith(first_word)
        assert ("Vary" in str(advice)) == (advice.choices[0].mix < 1)
        for words in map(Words, LANGUAGES):
            assert len(CHANCE.findall(words.say(advice.sentences))) <= 1
            assert all(
                words.say(line) for d in explain(view, advice) for line in (d.title, *d.lines)
            )


def test_a_certain_void_is_called_certain_and_is_the_reason():
    view = kemono.situation(
        2,
        minimum=5,
        lot=[3, 3, 3],
        hand=[1, 6],
        rivals=[[6]],
        acted=["bid"],
        purses=[[2], [3]],
        round=7,
    )
    assert str(kemono.advise(view)).startswith(
        "Bid 6 to void the leader's 6. That keeps this 9-point lot from seat 0 every time."
    )


def test_the_margin_is_that_between_the_verdict_and_the_move_that_it_names(advised):
    weights = [(a, a.weight.facts) for _, a in advised if a.weight.key.endswith("fewer-wins")]
    assert weights
    for advice, facts in weights:
        named = facts["other"]
        kind = named.key.rpartition(".")[2]
        moves = [c.move for c in advice.choices[1:] if str(c.move).startswith(kind)]
        moves = [m for m in moves if not isinstance(m, Bid) or m.value == named.facts["value"]]
        assert facts["loss"] in [advice.loss(move).phrase for move in moves]


def test_rivals_are_not_expected_to_save_a_card_at_the_last_lot():
    game = kemono.Game.new(2, seed=7, rules=kemono.Rules(rounds=1))  # a lot of only 2 points
    assert kemono.advise(game.view(0)).prospects[read_move("bid 6")].void > 0.75


def test_with_nobody_to_hide_from_the_advice_is_certain_and_does_not_vary():
    advice = kemono.advise(kemono.Game.new(3, seed=2).play_all(["pass", "pass"]).view(2))
    assert advice.choices[0].mix == 1
    assert "Nobody can bid against you" in str(advice)


def test_the_reasons_give_the_rivals_deeds():
    game = OPENING.play_all(["bid 6", "pass", "bid 5", "bid 6", "pass"])
    lot = sum(coin.points for coin in game.table.past[0].lot)
    said = reasons(game.view(0))
    assert (
        f"Seat 1 has one card down. Cards: 1, 2, 3, 4, 5 and 6. Earlier: passed on {lot} points."
        in said
    )
    assert f"Seat 2 has passed. Cards: 1, 2, 3, 4 and 6. Earlier: bid 5 for {lot} points." in said


def test_a_high_card_is_worth_more_later_than_a_low_one():
    later = re.findall(
        r"Bid (\d):.* about ([\d.]+) points later", "\n".join(reasons(OPENING.view(0)))
    )
    worths = {card: float(points) for card, points in later}
    assert max(worths, key=worths.get) == "6"
