"""Decisions to train on, taken from seeded games between quick bots, and how an answer fares."""

from dataclasses import dataclass
from random import Random

from hanbun.core.advice import AnyAdvice
from hanbun.core.position import AnyView
from hanbun.core.work import Work
from hanbun.games import GAMES
from hanbun.teaching.review import Judged, costliest

# The games to look through for a decision of the right kind, at which a quick bot goes wrong.
TRIES = 8
# So that a very large card set is dealt as quickly as the usual one.
MOST_MOVES = 150


@dataclass(frozen=True)
class Order:
    """What to deal. The same order always gets the same drill."""

    game: str
    number: int
    kind: str
    players: int
    rules: object = None
    cards: object = None


def is_mistake(judged: Judged) -> bool:
    """Exactly what a review would list: never a toss-up, nor a move in the advised mix."""
    return bool(costliest([judged]))


def mistakes_open(view: AnyView, advice: AnyAdvice) -> list[object]:
    return [c.move for c in advice.choices if is_mistake(Judged(view, advice, c))]


def dealing(order: Order) -> Work[AnyView]:
    """One with a tempting mistake; failing that, any of its kind; and failing that, any."""
    spec = GAMES[order.game]
    assert spec.adviser
    assert spec.training
    chance, found = Random(f"{order.number} {order.kind}"), None
    for _ in range(TRIES):
        views = yield from _decisions(order, chance)
        if of_kind := [view for view in views if spec.training.kind_of(view) == order.kind]:
            found = chance.choice(of_kind)
            wrong = mistakes_open(found, (yield from spec.adviser.advising(found)))
            if any(spec.bot(style, 0)(found) in wrong for style in spec.training.dealers):
                break
    return found or chance.choice(views)


def _decisions(order: Order, chance: Random) -> Work[list[AnyView]]:
    spec, views = GAMES[order.game], []
    assert spec.training
    game = spec.deal(order.players, chance.getrandbits(32), order.rules, order.cards)
    styles = chance.choices(spec.training.dealers, k=order.players)
    bots = [spec.bot(style, chance.getrandbits(32)) for style in styles]
    while (seat := game.to_move) is not None and len(game.moves) < MOST_MOVES:
        view = game.view(seat)
        if len(view.legal_moves()) > 1:
            views.append(view)
        game = game.play(bots[seat](view))
        yield
    return views


@dataclass(frozen=True)
class Answer:
    kind: str
    right: bool
    # The points given away.
    lost: float
    # The chance that a move made at random would have been right.
    luck: float
    # Whether the rules of thumb go wrong here.
    hard: bool


def answer_of(judged: Judged) -> Answer:
    view, training = judged.view, GAMES[judged.view.game_name].training
    assert training
    wrong = mistakes_open(view, judged.advice)
    return Answer(
        training.kind_of(view),
        right=judged.played.move not in wrong,
        lost=0.0 if judged.varied else max(judged.best.worth - judged.played.worth, 0.0),
        luck=1 - len(wrong) / len(judged.advice.choices),
        hard=training.follow_thumb(view)[1] in wrong,
    )
