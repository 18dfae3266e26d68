"""Styles that the package doesn't ship, to test the expert against."""

from random import Random

from hanbun.core.counting import without
from hanbun.hanbunko.moves import Call, Keep
from hanbun.hanbunko.rules import shares
from hanbun.kemono.ai.bots import useful_cards
from hanbun.kemono.cards import worth
from hanbun.kemono.moves import Bid, Buy


def _style(split, doubts):
    def bot(view, chance):
        if view.hand:
            return Keep(split(view, chance))
        return Call.DOUBT if doubts(view, chance) else Call.ACCEPT

    return bot


def _safe(view, chance):
    return view.rules.safe_share(view.hand, False)


def _just_over(view, chance):
    hand = view.hand
    over = [kept for kept in shares(hand) if sum(kept) > sum(without(hand, kept))]
    return min(over, key=sum) if over else _safe(view, chance)


HANBUNKO = {
    "always doubts": _style(_safe, lambda view, chance: True),
    "never doubts": _style(_safe, lambda view, chance: False),
    # The expert has no model of these two: one goes by the number of cards, one bears a grudge.
    "counts cards": _style(_just_over, lambda view, chance: len(view.table.turn.offer) == 1),
    "grudging": _style(
        lambda view, chance: view.hand[-1:],
        lambda view, chance: (
            any(
                turn.verdict and turn.verdict.guilty and turn.elder == view.table.turn.elder
                for turn in view.table.past
            )
            or chance.random() < 0.15
        ),
    ),
}


def _bidder(pick):
    def bot(view, chance):
        moves, cards = view.legal_moves(), useful_cards(view)
        return pick(view, cards) if cards and Bid(cards[0]) in moves else moves[-1]

    return bot


def _nearest_to_the_lot(view, cards):
    return Bid(min(cards, key=lambda card: abs(card.number - worth(view.table.round.lot))))


def _shopper(view, chance):
    buys = [move for move in view.legal_moves() if isinstance(move, Buy)]
    return buys[0] if buys else _bidder(lambda view, cards: Bid(cards[-1]))(view, chance)


# The expert has no model of any of these.
KEMONO = {
    "pays the worth": _bidder(_nearest_to_the_lot),
    "second best": _bidder(lambda view, cards: Bid(cards[-2:][0])),
    "always shops": _shopper,
}
STYLES = {"hanbunko": HANBUNKO, "kemono": KEMONO}


class Rival:
    """An entrant for `simulate`, which other processes can be sent."""

    def __init__(self, game, name):
        self.game, self.name = game, name

    def __call__(self, seed):
        chance = Random(seed)
        return lambda view: STYLES[self.game][self.name](view, chance)
