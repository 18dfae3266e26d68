"""Five rules of thumb. Their sentences and the `thumb` bot share these numbers."""

from hanbun.kemono.ai.options import contenders
from hanbun.kemono.ai.piles import typical_lot
from hanbun.kemono.cards import Value, worth
from hanbun.kemono.moves import Bid, Buy, Call, Move
from hanbun.kemono.rules import meets
from hanbun.kemono.table import Phase
from hanbun.kemono.view import View
from hanbun.wording import Phrase

# In typical lots, so that the rules follow an owner's cards.
POOR, RICH = 0.65, 1.3
MOST_COINS = 2


def _poor_and_rich(view: View) -> tuple[int, int]:
    """In points: a lot under the first is poor, and one of the second or more is rich."""
    typical = typical_lot(view)
    return round(POOR * typical), round(RICH * typical)


def rules(view: View) -> dict[str, Phrase]:
    """The sentences for this view's cards. A bid follows the first rule that applies."""
    poor, rich = _poor_and_rich(view)
    return {
        "poor": Phrase("kemono.thumb.poor", points=poor),
        "sure": Phrase("kemono.thumb.sure"),
        "rich": Phrase("kemono.thumb.rich", points=rich),
        "cheap": Phrase("kemono.thumb.cheap"),
        "shop": Phrase("kemono.thumb.shop", coins=MOST_COINS),
    }


def follow(view: View) -> tuple[str, Move]:
    """The rule that applies, and its move."""
    table, (poor, rich) = view.table, _poor_and_rich(view)
    if table.phase is Phase.BUY:
        return "shop", Call.DONE
    lot, last = worth(table.round.lot), table.round.number + 1 == table.rounds
    cards = [card for card in view.hand if meets(card, table.round.minimum)]
    buy = None if last else _best_buy(view)
    if not cards or (lot < poor and not last):
        return ("shop", buy) if buy else ("poor", Call.PASS)
    rivals = [*contenders(table, view.seat).values()]
    if sure := [card for card in cards if all(card > hand[-1] for hand in rivals)]:
        return "sure", Bid(sure[0])
    if buy and all(table.for_sale(buy.name).value > max(hand) for hand in table.hands if hand):
        return "shop", buy
    if lot >= rich or last:
        return "rich", Bid(_best_clear_of_a_clash(cards, rivals))
    return "cheap", Bid(cards[0])


def _best_clear_of_a_clash(cards: list[Value], rivals: list[tuple[Value, ...]]) -> Value:
    shared = sum(hand[-1] == cards[-1] for hand in rivals) > 1
    lower = [card for card in cards if card < cards[-1]]
    return lower[-1] if shared and lower else cards[-1]


def _best_buy(view: View) -> Buy | None:
    table = view.table
    cards = [card for card in table.market if card.price <= MOST_COINS and table.can_afford(card)]
    return Buy(max(cards, key=lambda card: card.value).name) if cards else None
