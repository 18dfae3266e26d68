"""Decisions to train on, taken from seeded games between quick bots, and how an answer fares."""

from dataclasses import dataclass
from random import Random

from hanbun.core.advice import AnyAdvice
from hanbun.core.position import AnyView
from hanbun.core.work import Work
from hanbun.games import GAMES
from hanbun.teaching.review import Judged

# The games to look through for a decision at which a quick bot goes wrong; for one at which any
# move is wrong; and then for such a decision of any kind.
TEMPTING_TRIES, KIND_TRIES, TRIES = 8, 24, 32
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


def mistakes_open(advice: AnyAdvice) -> list[object]:
    return [choice.move for choice in advice.choices if advice.loss(choice.move).is_mistake]


def dealing(order: Order) -> Work[AnyView]:
    """A decision at which some move is a mistake, unless the cards leave none to be found."""
    spec = GAMES[order.game]
    assert spec.adviser
    assert spec.training
    chance, found = Random(f"{order.number} {order.kind}"), None
    for tries in range(TRIES):
        if found and tries >= TEMPTING_TRIES:
            break
        views = yield from _decisions(order, chance)
        suited = [v for v in views if tries >= KIND_TRIES or spec.training.kind_of(v) == order.kind]
        if not suited:
            continue
        view = chance.choice(suited)
        if wrong := mistakes_open((yield from spec.adviser.advising(view))):
            found = view
            if any(spec.bot(style, 0)(view) in wrong for style in spec.training.dealers):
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

    @property
    def mattered(self) -> bool:
        return self.luck < 1


def answer_of(judged: Judged) -> Answer:
    view, training = judged.view, GAMES[judged.view.game_name].training
    assert training
    wrong = mistakes_open(judged.advice)
    return Answer(
        training.kind_of(view),
        right=judged.played.move not in wrong,
        lost=judged.loss.points,
        luck=1 - len(wrong) / len(judged.advice.choices),
        hard=training.follow_thumb(view)[1] in wrong,
    )
