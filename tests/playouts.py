"""Games for tests to start from."""

from random import Random

from hypothesis import strategies as st

from hanbun import hanbunko, kemono
from hanbun.core.counting import without
from hanbun.hanbunko.cards import DECK

hanbunko_games = st.builds(
    hanbunko.Game.new,
    st.integers(3, 5),
    st.integers(0, 10**6),
    rules=st.builds(
        hanbunko.Rules,
        st.booleans(),
        st.sampled_from(["uncovered", "drawn"]),
        st.sampled_from(["lost", "scored"]),
    ),
)
kemono_games = st.builds(
    kemono.Game.new,
    st.integers(2, 4),
    st.integers(0, 10**6),
    rules=st.builds(
        kemono.Rules, st.sampled_from(["next", "nobody"]), st.none() | st.integers(1, 8)
    ),
)
any_games = hanbunko_games | kemono_games
seeds = st.integers(0, 10**6)


def playout(game, seed):
    """Every position of a game played at random, the last one included."""
    chance = Random(seed)
    yield game
    while not game.over:
        game = game.play(chance.choice(game.legal_moves()))
        yield game


def finished(game, seed):
    return list(playout(game, seed))[-1]


def stacked(*top, players=3, **switches):
    """A Hanbunko game whose deck starts with these cards."""
    deck = [*top, *without(DECK, top)]
    return hanbunko.Game.new(players, deck=deck, rules=hanbunko.Rules(**switches))
