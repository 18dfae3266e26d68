"""Advice, odds and reviews hold in every position that taps and Fix can lead to."""

import math
from contextlib import suppress
from random import Random

import pytest

import hanbun
from hanbun import hanbunko
from hanbun.hanbunko.cards import COPIES, DECK
from hanbun.hanbunko.companion import CROSSWISE_DRAWN, Companion
from hanbun.hanbunko.events import PositionSet
from hanbun.hanbunko.record import write_event
from hanbun.hanbunko.rules import PLAYERS, SWITCHES
from hanbun.hanbunko.spec import SPEC
from hanbun.hanbunko.table import Phase
from hanbun.hanbunko.ui.board import board
from hanbun.hanbunko.view import score_bounds
from hanbun.teaching import review
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.parts.board import BoardContext
from hanbun.widgets.parts.review import Reviewer
from hanbun.wording import Words
from tests.playouts import playout
from tests.sightings import sightings
from tests.widgets.panels import UIS
from tests.widgets.reader import Reader

TAPS = [*map(str, COPIES), *["accept", "doubt"] * 5, *["one more"] * 3, "by cards"]
WORDS = Words("en", tuple("ABCDE"))


def any_game(seed):
    chance = Random(f"rules {seed}")
    switches = {switch.name: chance.choice(switch.settings) for switch in SWITCHES[:3]}
    return hanbunko.Game.new(chance.choice(PLAYERS), seed, rules=hanbunko.Rules(**switches))


def any_fix(players, chance):
    """Anything that the form can hold, with short decks and few unseen cards made likely."""
    cards = chance.sample(DECK, len(DECK))
    carried = [cards.pop() for _ in range(chance.randint(0, 4))]
    deck = chance.randint(1, chance.choice([6, 20, len(cards)]))
    spare = len(cards) - deck
    gone = cards[: chance.choice([0, chance.randint(0, spare), spare])]
    unseen = tuple(chance.randint(0, (spare - len(gone)) // players) for _ in range(players))
    points = tuple(chance.randint(0, 60) for _ in range(players))
    elder, younger = chance.sample(range(players), 2)
    return write_event(PositionSet(elder, younger, deck, carried, points, unseen, gone))


def check_advice(view):
    for adapt in (False, True):
        advice = hanbunko.advise(view, adapt=adapt)
        assert sorted(str(c.move) for c in advice.choices) == sorted(map(str, view.legal_moves()))
        assert all(math.isfinite(choice.worth) for choice in advice.choices)
        chances = [p for c in advice.choices for p in (c.mix, c.win) if p is not None]
        assert all(0 <= chance <= 1 for chance in chances)
        assert str(advice)


def check_odds(tracker):
    view, turn = tracker.latest, tracker.latest.table.turn
    for hidden in (False, True):
        drawn = board(tracker, BoardContext(WORDS, str, (), hidden, counts_only=False))
        assert bool(drawn.prompt) != bool(tracker.latest.winners)
    assert sum(view.unseen().values()) >= view.table.deck
    for seat, guess in enumerate(hanbunko.score_estimates(view)):
        least, most = score_bounds(view, seat)
        assert least <= guess.low <= guess.mean <= guess.high <= most
    if view.table.phase is Phase.ANSWER and turn.elder != view.seat:
        odds = hanbunko.doubt_odds(turn.offer, turn.known, view.gone, turn.one_more, size=turn.size)
        assert sum(odds.kept_sum.values()) == 1


def check_review(view):
    reviewer = Reviewer(SPEC.adviser)
    while reviewer.pending(view):
        reviewer.advance(view)
    assert reviewer.draw(WORDS, view, view.seat, lambda *_: None).plain
    for before, move in review.decisions(SPEC.adviser, view):
        assert move in before.legal_moves()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_any_taps_after_any_fix_are_refused_or_fully_served(seed):
    start, chance = any_game(seed), Random(seed)
    tracker = Companion(start.view(chance.randrange(start.players)).at_start())
    for _ in range(2):
        tracker = tracker.enter(any_fix(start.players, chance))
        for tap in chance.choices([*TAPS, CROSSWISE_DRAWN], k=20):
            before = tracker
            with suppress(hanbun.HanbunError):
                tracker = tracker.enter(tap)
            if tracker != before:
                check_odds(tracker)
                if tracker.deciding and chance.random() < 0.4:
                    check_advice(tracker.deciding)
    for view in (tracker.latest, tracker.latest.public()):
        assert hanbun.loads(hanbun.dumps(view)) == view
        check_review(view)


@pytest.mark.parametrize("seed", range(6))
def test_positions_that_play_reaches_are_fully_served(seed):
    *games, end = playout(any_game(seed), seed)
    for game in (*Random(seed).sample(games, 3), games[-1]):
        check_advice(game.view(game.to_move))
        for seat in range(game.players):
            check_odds(Companion(game.view(seat)))
    check_review(end.view(seed % end.players))


def test_cards_carried_past_the_left_neighbour_get_a_warning_and_advice():
    reader = Reader(CompanionPanel(UIS["hanbunko"], "en")).tap("fix", "elder:2", "younger:1")
    assert "offers to the left" not in reader.text
    reader.tap("deck", value="40").tap("carried:open", "key:3", "key:4")
    assert "offers to the left" in reader.text
    assert "Every move" in reader.tap("apply", "3", "4").wait().text


@pytest.mark.parametrize("seed", range(40))
def test_the_signal_means_the_same_wherever_in_a_turn_it_is_tapped(seed):
    start, seat = any_game(seed), seed % 3
    game = Random(seed).choice(list(playout(start, seed))[:12])
    tracker, steps = Companion(game.view(seat).at_start()), sightings(game.view(seat))
    taps = [(b.table.turn.number, tap) for b, _, entries in steps for tap in entries]
    # One More is a draw of its own, so a signal before it isn't the signal after it.
    turn = [tap for number, tap in taps if number == taps[-1][0] and tap != "accept"]
    for _, tap in (pair for pair in taps if pair[0] < taps[-1][0]):
        tracker = tracker.enter(tap)
    turn = turn[: next((i + 1 for i, tap in enumerate(turn) if tap == "doubt"), len(turn))]
    first = turn.index("one more") + 1 if "one more" in turn else 0

    def signalled_after(count):
        now = tracker
        for tap in (*turn[:count], CROSSWISE_DRAWN, *turn[count:]):
            now = now if now.view.over else now.enter(tap)
        return now.latest.table.turn.number, now.latest.table.deck, now.latest.ending

    outcomes = {signalled_after(count) for count in range(first, len(turn))}
    assert len(outcomes) <= 1
    assert all(deck == start.rules.signal_at for _, deck, _ in outcomes)


@pytest.mark.parametrize("taps", [("crosswise", "5"), ("5", "crosswise")])
def test_the_crosswise_button_leaves_ten_cards(taps):
    assert "Deck 10" in Reader(CompanionPanel(UIS["hanbunko"], "en")).tap(*taps).text


def test_a_recorded_signal_before_the_shown_card_comes_before_the_draw():
    record = hanbun.dumps(hanbunko.View.new(3, 1)) + "\ncrosswise\nshow 5\n"
    assert hanbun.loads(record).table.deck == 6
