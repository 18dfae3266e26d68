"""What the next lot may be worth."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from hanbun.core import checks
from hanbun.core.counting import mean
from hanbun.errors import ImpossibleCardsError, SetupError
from hanbun.kemono.cards import NUMBERS, Coin, Red
from hanbun.kemono.odds import lot_worth
from hanbun.kemono.ui.card_tool import CardTool
from hanbun.kemono.ui.felt import coin, red
from hanbun.kemono.view import View
from hanbun.widgets.panels.tool import Entered, Reading
from hanbun.widgets.parts.charts import bars, parted
from hanbun.widgets.parts.controls import slider
from hanbun.widgets.parts.felt import zone
from hanbun.widgets.parts.trays import Tray, trays
from hanbun.widgets.runtime.html import Child

# Kinds of coin times the richest lot. Past this, an answer would take seconds.
MAX_WORK = 2000


@dataclass(frozen=True)
class Seen(Entered):
    coins: tuple[int, ...] = ()
    # Indices into the set's red cards.
    reds: tuple[int, ...] = ()
    target: int = 6


class LotTool(CardTool[Seen]):
    name = "lot"

    def start(self) -> Seen:
        return Seen()

    def entered(
        self, reds: object = (), coins: object = (), target: object = None, cards: object = None
    ) -> Seen:
        box, used = self.use(cards), list[int]()
        if not box.entered:
            raise SetupError("faces-unknown")
        for name in checks.items_of(reds, "reds"):
            left = {face.name: i for i, face in enumerate(box.reds) if i not in used}
            used.append(left[checks.one_of(name, left, "reds")])
        points = (
            checks.number_in(c, NUMBERS, "coin-worth") for c in checks.items_of(coins, "coins")
        )
        target = min(Seen.target, box.richest_lot) if target is None else target
        return Seen(
            coins=tuple(sorted(points)),
            reds=tuple(sorted(used)),
            target=checks.number_in(target, range(box.richest_lot + 1), "target"),
        )

    def seen_in(self, view: View) -> Mapping[str, object]:
        return {
            "reds": [card.name for card in view.seen() if isinstance(card, Red)],
            "coins": [card.points for card in view.seen() if isinstance(card, Coin)],
            "cards": view.cards,
        }

    def read(self, state: Seen) -> Reading:
        cards = self.cards
        if len(set(cards.coins)) * cards.richest_lot > MAX_WORK:
            return Reading(self.say("too-varied"))
        sizes = [face.coins for index, face in enumerate(cards.reds) if index not in state.reds]
        if len(sizes) < 2:  # K2: one of those unseen was set aside
            raise ImpossibleCardsError("no-lot-left", "K12")
        unseen = cards.coins_besides(state.coins)
        laid = min(sum(face.coins for face in cards.reds) - sum(sizes), len(cards.coins))
        if len(state.coins) > laid:
            raise ImpossibleCardsError("coins-not-laid", "K3", laid=laid, seen=len(state.coins))
        # Coins that were laid but not entered have left the pile all the same.
        chances = lot_worth(unseen, [min(size, len(cards.coins) - laid) for size in sizes])
        rich = self.say("rich", target=state.target)
        series = parted(chances, lambda worth: worth >= state.target, rich, self.say("poor"))
        chance = sum(series[0].chances.values(), Fraction())
        sentence = self.say("answer", target=state.target, chance=chance, mean=mean(chances))
        return Reading(sentence, chances, bars(self.words, self.say("axis"), series))

    def inputs(self, state: Seen) -> Child:
        words, cards = self.words, self.cards

        def toggle(index: int) -> Seen:
            return replace(state, reds=tuple(sorted({*state.reds} ^ {index})))

        reds = (
            red(face, words, (f"red:{i}", partial(toggle, i)), "lost" if i in state.reds else "")
            for i, face in enumerate(cards.reds)
        )
        seen = Tray(
            "coins",
            self.say("coins"),
            state.coins,
            lambda c: replace(state, coins=tuple(sorted(c))),
        )
        keys = sorted({face.points for face in cards.coins})
        label, targets = self.say("target", target=state.target), range(cards.richest_lot + 1)
        return (
            slider("target", label, targets, state.target, lambda n: replace(state, target=n)),
            zone("reds", self.say("reds"), reds),
            trays(
                words,
                [seen],
                seen.name,
                lambda tray: replace(state, tray=tray),
                keys,
                partial(coin, self.cards),
            ),
        )
