"""What both games promise."""

import pytest
from hypothesis import given

import hanbun
from hanbun import hanbunko, kemono
from tests.playouts import any_games, finished, playout, seeds

both = pytest.mark.parametrize("package", [hanbunko, kemono], ids=["hanbunko", "kemono"])


@given(any_games, seeds)
def test_games_end_and_every_view_then_shows_every_score(game, seed):
    end = finished(game, seed)
    assert end.ending is not None
    assert (end.to_move, end.legal_moves()) == (None, [])
    assert {end.scores[seat] for seat in end.winners} == {max(end.scores)}
    for seat in range(end.players):
        assert (end.view(seat).scores, end.view(seat).winners) == (end.scores, end.winners)


@given(any_games, seeds)
def test_a_view_can_be_rebuilt_from_what_its_seat_saw(game, seed):
    for position in list(playout(game, seed))[::7]:
        view = position.view(seed % game.players)
        assert view.at_start().after_all(view.history) == view


@given(any_games, seeds)
def test_only_the_seat_to_move_has_moves_and_each_appears_once(game, seed):
    for position in playout(game, seed):
        moves = position.legal_moves()
        assert len(set(map(str, moves))) == len(moves)
        for seat in range(game.players):
            assert position.view(seat).legal_moves() == (moves if seat == position.to_move else [])


@given(any_games, seeds)
def test_notation_replays_a_game(game, seed):
    end = finished(game, seed)
    assert game.play_all(f" {move} ".upper() for move in end.moves) == end


@both
def test_play_leaves_the_old_game_as_it_was(package):
    game = package.Game.new(3, seed=7)
    later = game.play(game.legal_moves()[0])
    assert game == package.Game.new(3, seed=7) != later
    assert game != package.Game.new(3, seed=8)
    assert (game.winners, game.ending) == ((), None)


@both
@pytest.mark.parametrize(
    "move",
    ["", "dance", "keep x", "bid", "bid -1", None, 3, "k" * 10**5],
    ids=lambda m: repr(m)[:12],
)
def test_unreadable_moves_are_refused(package, move):
    with pytest.raises(hanbun.UnreadableMoveError, match="can't be read as a move") as refusal:
        package.Game.new(3, seed=1).play(move)
    assert len(str(refusal.value)) < 200


@both
@pytest.mark.parametrize("players", [1, 6, "3", 3.0, True, None])
def test_a_wrong_player_count_is_refused(package, players):
    with pytest.raises(hanbun.SetupError, match="number of players"):
        package.Game.new(players)


@both
def test_wrong_arguments_are_refused(package):
    with pytest.raises(hanbun.SetupError, match="seat"):
        package.Game.new(3, seed=1).view(-1)
    with pytest.raises(hanbun.SetupError, match="seed"):
        package.Game.new(3, seed=1.5)
    with pytest.raises(hanbun.SetupError, match="Rules"):
        package.Game.new(3, rules={"ties": "next"})
    with pytest.raises(hanbun.SetupError, match="'random'"):
        package.bot("psychic")


@both
def test_no_move_follows_the_end(package):
    end = finished(package.Game.new(3, seed=1), 1)
    with pytest.raises(hanbun.IllegalMoveError, match="over"):
        end.play(end.moves[-1])
    with pytest.raises(hanbun.IllegalMoveError, match="over"):
        package.bot("random")(end.view(0))


@pytest.mark.parametrize(
    ("package", "style"),
    [(package, style) for package in (hanbunko, kemono) for style in package.ai.bots.STYLES],
)
def test_bots_finish_games_and_repeat_them_from_a_seed(package, style):
    def play(seed):
        game = package.Game.new(3, seed=seed)
        bots = [package.bot(style, seed=seat) for seat in range(3)]
        while not game.over:
            game = game.play(bots[game.to_move](game.view(game.to_move)))
        return game

    for seed in range(1 if style == "expert" else 15):
        assert play(seed) == play(seed)
