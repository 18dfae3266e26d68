"""Looking back on a game: the moves behind its events, and its hidden cards."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from random import Random

from hanbun.core.counting import distribution, mean, without
from hanbun.hanbunko import events
from hanbun.hanbunko.ai.balanced import is_solved
from hanbun.hanbunko.ai.estimates import score_estimates
from hanbun.hanbunko.cards import ascending
from hanbun.hanbunko.game import Game
from hanbun.hanbunko.moves import Call, Keep, Move
from hanbun.hanbunko.table import Turn
from hanbun.hanbunko.view import View, turn_start
from hanbun.wording import Phrase, Seat

_CALLS = {
    events.CalledOneMore: Call.ONE_MORE,
    events.Accepted: Call.ACCEPT,
    events.Doubted: Call.DOUBT,
}
_TURN_ENDS = events.Accepted | events.Doubted | events.PositionSet


def move_behind(event: events.Event, hand: tuple[int, ...]) -> Move | None:
    if isinstance(event, events.Offered):
        return Keep(without(hand, event.cards))
    return _CALLS.get(type(event))


def own_move(before: View, event: events.Event) -> Move | None:
    return move_behind(event, before.hand)


def points(view: View, seat: int) -> int:
    known, unknown = view.known_score(seat)
    if not unknown:
        return known
    if is_solved(view.players, view.rules):
        return round(score_estimates(view)[seat].mean)
    return known + round(unknown * mean(distribution(view.unseen().items())))


def situation(view: View) -> Phrase:
    turn = view.table.turn
    facts = {"number": view.table.settled + 1, "hand": view.hand, "offer": turn.offer}
    return Phrase(f"hanbunko.review.{'split' if view.hand else 'answer'}", **facts)


def revealed(position: Game | View) -> list[Phrase]:
    """Each share that was scored unshown."""

    def share(number: int, turn: Turn) -> Phrase:
        view = position.view(turn.elder) if isinstance(position, Game) else position
        kept, key = view.kept_on(turn), "unknown"
        if len(kept) == turn.hidden_size:
            key = (
                "cheated"
                if view.rules.is_guilty(sum(kept), sum(turn.offer), turn.one_more)
                else "fair"
            )
        facts = {"elder": Seat(turn.elder), "kept": kept, "offer": turn.offer}
        return Phrase(f"hanbunko.review.{key}", number=number, **facts)

    turns = enumerate(position.table.past, 1)
    return [share(number, turn) for number, turn in turns if not turn.verdict]


def imagine(view: View, chance: Random) -> Game | None:
    """A game that this seat can't tell from its own.

    If the position was set by hand, the game begins at this turn. It is `None` once that is over.
    """
    table, history, found = view.table, view.history, None
    turns = {turn.number: turn for turn in (table.turn, *table.past)}
    if any(isinstance(event, events.PositionSet | events.CrosswiseUp) for event in history):
        if view.over:
            return None
        found, turns = turn_start(view), {table.turn.number: table.turn}
        history = tuple(takewhile(lambda e: not isinstance(e, _TURN_ENDS), history[::-1]))[::-1]
    draws = [_drawn(view, turns[number]) for number in sorted(turns)]
    named = found.gone + found.carried if found else ()
    rest = list(without(view.rules.deck, (*named, *(card for cards, _ in draws for card in cards))))
    chance.shuffle(rest)
    out = (
        [*named, *(rest.pop() for _ in range(len(view.rules.deck) - found.deck - len(named)))]
        if found
        else []
    )
    deck = [c for cards, unknown in draws for c in (*cards, *(rest.pop() for _ in range(unknown)))]
    game = Game.new(view.players, deck=out + deck + rest, rules=table.rules)
    game = game.begun_from(found) if found else game
    for event in history:
        if move := move_behind(event, game.view(game.table.turn.elder).hand):
            game = game.play(move)
    return game


def knowing(view: View, hidden: Iterable[object]) -> View:
    """For `imagine`: the view, as if it had also seen the share that lies face down."""
    kept, turn = ascending(view.rules.copies.read(hidden, "hidden")), view.table.turn
    view.after(events.Doubted(kept))  # refuses a share that can't be
    drawn = without(kept + turn.offer, view.hand_on(turn))
    return replace(view, history=(*view.history, events.Drew(turn.elder, turn.number, drawn)))


def _drawn(view: View, turn: Turn) -> tuple[list[int], int]:
    """The cards known to have been drawn on a turn, in order, and the number of others."""
    cards = [] if turn.shown is None else [turn.shown]
    for event in view.history:
        if isinstance(event, events.Drew) and event.turn == turn.number:
            cards += event.cards
    cards += without(turn.offer + view.kept_on(turn), (*turn.carried, *cards))
    return cards, turn.size - len(turn.carried) - len(cards)
