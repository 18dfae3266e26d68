"""The advice's mix, its first line, and the reasons under it."""

import re
from collections import Counter

import pytest

from hanbun import kemono
from hanbun.core.advice import Choice
from hanbun.kemono.ai import mixing, rollouts
from hanbun.kemono.ai.guarding import guarded
from hanbun.kemono.moves import Bid, read_move
from hanbun.kemono.spec import SPEC
from hanbun.kemono.teaching.reasons import explain
from hanbun.simulation import Match
from hanbun.wording import LANGUAGES, Words

CHANCE = re.compile(r"%|in 10|10回に")
OPENING = kemono.Game.new(3, seed=7)


@pytest.fixture(scope="module")
def advised():
    """Each decision of a game at each table size, with its advice."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rollouts, "EFFORT", 4000)
        games = (
            g for size in SPEC.players for g in Match("kemono", ("shrewd",) * size).positions(1)
        )
        views = (game.view(game.to_move) for game in games if len(game.legal_moves()) > 1)
        return [(view, kemono.advise(view, adapt=True)) for view in views]


def reasons(view):
    details = explain(view, kemono.advise(view))
    return [Words().say(line) for detail in details for line in detail.lines]


def test_each_step_that_a_move_loses_takes_a_third_off_its_share():
    worths = {"bid 4": 5, "bid 3": 3, "pass": 0.9}
    ranked = [Choice(read_move(move), worth) for move, worth in worths.items()]
    mix = mixing.mix(kemono.Game.new(2, seed=7).view(0), ranked)
    expected = {"bid 4": 2 / 3, "bid 3": 1 / 3}
    assert {str(move): share for move, share in mix.items()} == pytest.approx(expected)


def test_a_move_drops_out_of_the_mix_when_better_ones_fill_it():
    worths = {"bid 4": 5, "bid 3": 5, "bid 2": 5, "pass": 2}
    ranked = [Choice(read_move(move), worth) for move, worth in worths.items()]
    mix = mixing.mix(kemono.Game.new(2, seed=7).view(0), ranked)
    assert list(mix.values()) == pytest.approx([1 / 3] * 3)


def test_a_twin_foretells_at_most_7_choices_in_10(advised):
    foretold = [sum(choice.mix**2 for choice in advice.choices) for _, advice in advised]
    assert sum(foretold) / len(foretold) < 0.7


def test_the_mix_adds_up_is_led_by_the_verdict_and_wastes_no_card(advised):
    for view, advice in advised:
        mix = [choice.mix for choice in advice.choices]
        assert sum(mix) == pytest.approx(1)
        assert mix[0] == max(mix)
        if advice.error is None:
            bids = [c.move.value for c in advice.choices[1:] if c.mix and isinstance(c.move, Bid)]
            assert all(bid.number >= view.table.round.minimum for bid in bids)


def test_the_expert_draws_from_the_mix_by_its_seed(monkeypatch):
    view = OPENING.view(0)
    advice = kemono.advise(view, adapt=True)
    monkeypatch.setattr("hanbun.kemono.ai.bots.advise", lambda view, adapt: advice)
    moves = [kemono.bot("expert", seed)(view) for seed in range(1000)]
    assert moves[:20] == [kemono.bot("expert", seed)(view) for seed in range(20)]
    shares = {move: count / 1000 for move, count in Counter(moves).items()}
    assert len(shares) > 2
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


def test_a_toss_up_is_called_one():
    assert "toss-up with bidding 2" in Words().say(
        kemono.advise(kemono.Game.new(4, seed=1).view(0)).why
    )


def test_a_long_shot_with_a_dear_card_is_explained_as_a_block():
    opening = next(Match("kemono", ("shrewd",) * 2).positions(3))  # a lot of 10 points
    assert "it can void a rival's 6" in str(kemono.advise(opening.view(0)))


def test_rivals_are_not_expected_to_save_a_card_at_the_last_lot():
    game = kemono.Game.new(3, seed=7, rules=kemono.Rules(rounds=1))  # a lot of only 2 points
    assert kemono.advise(game.view(0)).takes[read_move("bid 6")] < 0.5


def test_a_reader_is_expected_to_punish_all_but_the_top_bid_for_a_rich_lot():
    view = next(Match("kemono", ("shrewd",) * 2).positions(3)).view(0)  # a lot of 10 points
    choices = [Choice(read_move(move), 0) for move in ("bid 6", "bid 5", "pass")]
    later = {choice.move: 0 for choice in choices}
    top, second, passing = (choice.worth for choice in guarded(view, choices, later, wariness=1))
    assert passing < second < top
    assert top >= 0  # it can be voided, and never beaten
    assert guarded(view, choices, later, wariness=0) == choices


def test_with_nobody_to_hide_from_the_advice_is_certain_and_does_not_vary():
    advice = kemono.advise(kemono.Game.new(3, seed=2).play_all(["pass", "pass"]).view(2))
    assert advice.choices[0].mix == 1
    assert "Nobody can bid against you" in str(advice)


def test_the_reasons_give_the_rivals_deeds_and_the_exact_odds():
    game = OPENING.play_all(["bid 6", "pass", "bid 5", "bid 6", "pass"])
    lot = sum(coin.points for coin in game.table.past[0].lot)
    said = reasons(game.view(0))
    assert (
        f"Seat 1 has one card down. Cards: 1, 2, 3, 4, 5 and 6. Earlier: passed on {lot} points."
        in said
    )
    assert "4 wins 40%, and is void 20%." in said  # against one of 2, 3, 4, 5 and 6
    assert f"Seat 2 has passed. Cards: 1, 2, 3, 4 and 6. Earlier: bid 5 for {lot} points." in said


def test_a_high_card_is_worth_more_later_than_a_low_one():
    later = re.findall(
        r"Bid (\d):.* about ([\d.]+) points later", "\n".join(reasons(OPENING.view(0)))
    )
    worths = {card: float(points) for card, points in later}
    assert max(worths, key=worths.get) == "6"
