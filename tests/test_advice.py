"""What advice, bots and reviews promise in both games."""

import io
import pickle
from itertools import pairwise
from random import Random

import pytest

import hanbun
from hanbun import hanbunko, kemono
from hanbun.core.counting import without
from hanbun.core.notation import spelled, write_fields
from hanbun.core.work import finish
from hanbun.games import GAMES
from hanbun.kemono.moves import Bid
from hanbun.teaching import review
from hanbun.wording import LANGUAGES, Words
from tests.playouts import finished, playout

TABLES = [(game, players) for game, spec in GAMES.items() for players in spec.players]
both = pytest.mark.parametrize("package", [hanbunko, kemono], ids=["hanbunko", "kemono"])


def positions(game, players):
    return list(playout(GAMES[game].deal(players, players), 1))


@pytest.mark.slow
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_advice_weighs_every_legal_move_and_says_why(game, players):
    spec = GAMES[game]
    for position in positions(game, players)[-2::-2]:
        view = position.view(position.to_move)
        advice = finish(spec.adviser.advising(view))
        moves = [choice.move for choice in advice.choices]
        assert sorted(map(str, moves)) == sorted(map(str, position.legal_moves()))
        for language in LANGUAGES:
            assert Words(language).say(advice.why)
            assert all(Words(language).say(spec.adviser.name_move(view, move)) for move in moves)


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_an_imagined_game_differs_only_in_what_the_seat_cannot_see(game, players):
    spec, changed = GAMES[game], 0
    for position in positions(game, players)[:-1:7]:
        view = position.view(position.to_move)
        other = spec.adviser.imagine(view, Random(1))
        changed += other != position
        assert other.view(view.seat) == view
    assert changed > 1


def hanbunko_twin(game):
    """The deck's undrawn cards reversed, and a hidden share's last card swapped for one of them."""
    turn, drawn, moves = game.table.turn, len(game.deck) - game.table.deck, list(game.moves)
    deck = [*game.deck[:drawn], *reversed(game.deck[drawn:])]
    if game.to_move == turn.younger and game.table.deck:
        kept, last = game.moves[-1].cards, deck[drawn - 1]
        if last in without(kept, turn.known):
            deck[drawn - 1], deck[drawn] = deck[drawn], last
            moves[-1] = "keep " + spelled([*without(kept, [last]), deck[drawn - 1]])
    return hanbunko.Game.new(game.players, deck=deck).play_all(moves)


def kemono_twin(game):
    """Each pile's unturned cards reversed, another red set aside, and other bids face down."""
    table, piles = game.table, {}
    for name in ("reds", "blues", "coins"):
        names = [card.name for card in getattr(game, name)]
        turned = len(names) - getattr(table, f"{name}_left")
        piles[name] = names[:turned] + names[turned:][::-1]
    if table.reds_left:
        piles["reds"][0], piles["reds"][-1] = piles["reds"][-1], piles["reds"][0]
    twin = kemono.Game.new(game.players, **piles)
    for move in game.moves:
        if isinstance(move, Bid) and twin.table.settled == table.settled:
            hand = twin.table.hands[twin.to_move]
            move = Bid(hand[hand.index(move.value) - 1])
        twin = twin.play(move)
    return twin


def everything_in(view):
    """All that a prying bot could reach, even what `==` leaves out."""
    pickler = pickle.Pickler(file := io.BytesIO())
    pickler.fast = True  # so that it doesn't matter which equal objects are shared
    pickler.dump(view)
    return file.getvalue()


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_a_bot_is_given_no_trace_of_the_cards_that_it_cannot_see(game, players):
    twin_of = {"hanbunko": hanbunko_twin, "kemono": kemono_twin}[game]
    pairs = [(position, twin_of(position)) for position in positions(game, players)[:-1]]
    for position, twin in pairs:
        seat = position.to_move
        assert everything_in(twin.view(seat)) == everything_in(position.view(seat))
    # The twins differ where a rival can tell, so a leak would have shown.
    assert sum(any(a.view(s) != b.view(s) for s in range(players)) for a, b in pairs) > 1


@both
def test_advice_is_refused_out_of_turn_and_after_the_end(package):
    game = package.Game.new(3, seed=1)
    with pytest.raises(hanbun.IllegalMoveError, match="isn't the turn of seat 1"):
        package.advise(game.view(1))
    with pytest.raises(hanbun.IllegalMoveError, match="over"):
        package.advise(finished(game, 1).view(0))
    with pytest.raises(hanbun.SetupError, match="View"):
        package.advise(game)


@pytest.mark.parametrize("game", GAMES)
def test_a_review_finds_each_decision_as_it_was_seen(game):
    spec, games = GAMES[game], positions(game, 3)
    made = [(g.view(1), after.moves[-1]) for g, after in pairwise(games)]
    wanted = [(view, move) for view, move in made if len(view.legal_moves()) > 1]
    assert list(review.decisions(spec.adviser, games[-1].view(1))) == wanted
    views = [games[-1].view(seat) for seat in range(3)]
    lines = review.scores_over_time(spec.adviser, views)
    assert [(line[0], line[-1]) for line in lines] == [(0, score) for score in games[-1].scores]


def test_a_review_puts_the_costliest_first_and_passes_the_best_move():
    spec, view = GAMES["hanbunko"], hanbunko.Game.new(3, seed=7).view(0)
    best, *_, bad, worst = (
        review.judge(spec.adviser, view, c.move)
        for c in finish(spec.adviser.advising(view)).choices
    )
    assert review.costliest([best, bad, worst]) == [worst, bad]


SITUATIONS = [
    hanbunko.situation(3, known=[5], offer=[3, 4], gone=[11, 11], scores=[20, 5, 9], deck=30),
    hanbunko.situation(4, known=[2, 6], hand=[2, 6, 7, 8, 0], elder=2),
    hanbunko.situation(5, known=[2], offer=[7], one_more=True, elder=1, younger=3, deck=11),
    kemono.situation(3, minimum=3, lot=[1, 2, 3], acted=["bid", "pass"]),
    kemono.situation(2, minimum=2, lot=[3, 3], hand=[1, "3+"], round=7, purses=[[3], [1, 2]]),
]


@pytest.mark.parametrize("view", SITUATIONS, ids=repr)
def test_any_situation_can_be_dealt_played_out_and_recorded(view):
    imagine = GAMES[view.game_name].adviser.imagine
    games = [imagine(view, Random(seed)) for seed in range(8)]
    assert len(set(map(hanbun.dumps, games))) > 1
    for seed, game in enumerate(games):
        assert (game.table, game.view(view.seat).hand) == (view.table, view.hand)
        end = finished(game, seed)
        for position in (game, end, end.view(0)):
            assert hanbun.loads(hanbun.dumps(position)) == position
        assert end.view(0).scores == end.scores


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_a_game_that_was_fixed_by_hand_can_be_played_on(game, seed):
    spec, games = GAMES[game], list(playout(GAMES[game].deal(3, seed), seed))
    view = games[-6 - seed].view(1)
    fields = write_fields(spec.companion.start(view, True).position())
    fixed = view.after(spec.notation.read_event(view, f"position {fields}"))
    assert finished(spec.adviser.imagine(fixed, Random(seed)), seed).winners
