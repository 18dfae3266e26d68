"""Views of each game's high points."""

from hanbun import hanbunko, kemono
from hanbun.core.counting import without
from hanbun.hanbunko.cards import DECK
from hanbun.teaching.story import outcome
from tests.kemono.test_rules import stacked
from tests.playouts import finished


def around_the_last(game, *moves):
    """Seat 0's views before the last move, and while its result is on the table."""
    for move in moves[:-1]:
        game = game.play(move)
    return game.view(0), outcome(game.view(0), game.play(moves[-1]).view(0))


def doubt(*moves, players=3):
    hand = [1, 2, 4, 5, 8]
    game = hanbunko.Game.new(players, deck=[*hand, *without(DECK, hand)])
    return around_the_last(game, *moves, "doubt")


def auction(*moves):
    """The minimum bid is 3, and the lot is worth 6."""
    return around_the_last(stacked(len(moves)), *moves)


def ending(package, players):
    return finished(package.Game.new(players, seed=2), 2).view(0)


def fullest():
    yield doubt("one more", "keep 1 2 4 5", players=5)[1]
    yield doubt("keep 1", players=4)[1]
    yield auction("bid 1", "bid 6", "bid 6", "bid 4")[1]
    yield auction("bid 4", "bid 4")[1]
    yield ending(hanbunko, 5)
    yield ending(kemono, 4)
