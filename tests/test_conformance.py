"""What every game promises, the toy included."""

from dataclasses import dataclass
from random import Random

import pytest

import hanbun
from hanbun.games import GAMES
from tests.playouts import finished, playout
from tests.toy.spec import SPEC as TOY

SPECS = [*GAMES.values(), TOY]
pytestmark = pytest.mark.usefixtures("toy")


@pytest.fixture(params=SPECS, ids=lambda spec: spec.name)
def spec(request):
    return request.param


@pytest.fixture(params=range(8))
def positions(request, spec):
    """A random game at a random table, under random switches."""
    chance, seed = Random(request.param), request.param
    rules = spec.rules(**{switch.name: chance.choice(switch.settings) for switch in spec.switches})
    return list(playout(spec.deal(chance.choice(spec.players), seed, rules), seed))


def test_games_end_and_every_view_then_shows_every_score(positions):
    end = positions[-1]
    assert end.ending is not None
    assert (end.to_move, end.legal_moves()) == (None, [])
    assert {end.scores[seat] for seat in end.winners} == {max(end.scores)}
    for seat in range(end.players):
        assert (end.view(seat).scores, end.view(seat).winners) == (end.scores, end.winners)


def test_a_view_can_be_rebuilt_from_what_its_seat_saw(positions):
    for number, position in enumerate(positions[::3]):
        view = position.view(number % position.players)
        assert view.at_start().after_all(view.history) == view


def test_only_the_seat_to_move_has_moves_and_each_appears_once(positions):
    for position in positions:
        moves = position.legal_moves()
        assert len(set(map(str, moves))) == len(moves)
        for seat in range(position.players):
            assert position.view(seat).legal_moves() == (moves if seat == position.to_move else [])


def test_notation_replays_a_game(positions):
    start, *_, end = positions
    assert start.play_all(f" {move} ".upper() for move in end.moves) == end


def test_games_and_views_come_back_from_their_records(positions):
    for game in (positions[len(positions) // 2], positions[-1]):
        for position in (game, game.view(1)):
            assert hanbun.loads(hanbun.dumps(position)) == position


def test_play_leaves_the_old_game_as_it_was(spec):
    game = spec.deal(3, 7)
    later = game.play(game.legal_moves()[0])
    assert game == spec.deal(3, 7) != later
    assert game != spec.deal(3, 8)
    assert (game.winners, game.ending) == ((), None)


def test_a_subclass_plays_prints_draws_and_dumps(spec):
    plain = spec.deal(3, 7)

    @dataclass(frozen=True, repr=False)
    class Mine(type(plain)):
        pass

    move = plain.legal_moves()[0]
    mine = Mine.new(3, 7).play(move)
    assert repr(mine).startswith(f"<{spec.name}.Mine players=3")
    assert mine._repr_html_() == plain.play(move)._repr_html_()
    assert hanbun.loads(hanbun.dumps(mine)) == plain.play(move)


@pytest.mark.parametrize(
    "move",
    ["", "dance", "keep x", "bid", "bid -1", None, 3, "k" * 10**5],
    ids=lambda m: repr(m)[:12],
)
def test_unreadable_moves_are_refused(spec, move):
    with pytest.raises(hanbun.UnreadableMoveError, match="can't be read as a move") as refusal:
        spec.deal(3, 1).play(move)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("players", [1, 6, "3", 3.0, True, None])
def test_a_wrong_player_count_is_refused(spec, players):
    with pytest.raises(hanbun.SetupError, match="number of players"):
        spec.deal(players, 1)


def test_wrong_arguments_are_refused(spec):
    with pytest.raises(hanbun.SetupError, match="seat"):
        spec.deal(3, 1).view(-1)
    with pytest.raises(hanbun.SetupError, match="seed"):
        spec.deal(3, 1.5)
    with pytest.raises(hanbun.SetupError, match="Rules"):
        spec.deal(3, 1, rules={"ties": "next"})
    with pytest.raises(hanbun.SetupError, match="'random'"):
        spec.bot("psychic", 1)


def test_no_move_follows_the_end(spec):
    end = finished(spec.deal(3, 1), 1)
    with pytest.raises(hanbun.IllegalMoveError, match="over"):
        end.play(end.moves[-1])
    with pytest.raises(hanbun.IllegalMoveError, match="over"):
        spec.bot("random", 1)(end.view(0))


@pytest.mark.parametrize(
    ("spec", "style"),
    [pytest.param(spec, name, id=f"{spec.name} {name}") for spec in SPECS for name in spec.styles],
)
def test_bots_finish_games_and_repeat_them_from_a_seed(spec, style):
    def play(seed):
        game = spec.deal(3, seed)
        bots = [spec.bot(name, seed) for name in (style, "random", "random")]
        while not game.over:
            game = game.play(bots[game.to_move](game.view(game.to_move)))
        return game

    for seed in range(1 if style == "expert" else 5):
        assert play(seed) == play(seed)
