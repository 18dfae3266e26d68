"""What the next lot may be worth."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from hanbun.core.counting import mean
from hanbun.errors import ImpossibleCardsError
from hanbun.kemono.odds import lot_worth
from hanbun.kemono.spec import SPEC
from hanbun.kemono.ui.cards_in_use import cards_in_use
from hanbun.kemono.ui.felt import coin, red
from hanbun.widgets.panels.tool import Asked, Reading, Tool
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.charts import bars, parted
from hanbun.widgets.parts.controls import slider
from hanbun.widgets.parts.felt import zone
from hanbun.widgets.parts.trays import Tray, trays
from hanbun.widgets.runtime.html import Child

# Kinds of coin times the richest lot. Past this, an answer would take seconds.
MAX_WORK = 2000


@dataclass(frozen=True)
class Seen(Asked):
    coins: tuple[int, ...] = ()
    # Indices into the set's red cards.
    reds: tuple[int, ...] = ()
    target: int = 6


class LotTool(Tool[Seen]):
    game, name = "kemono", "lot"
    also_watches = own_cards.watched(SPEC)

    def start(self) -> Seen:
        return Seen()

    def notice(self) -> Child:
        return own_cards.stand_in_notice(SPEC, self.words, cards_in_use(self.stored))

    def question(self, state: Seen) -> str:
        return self.say("question", target=state.target)

    def read(self, state: Seen) -> Reading:
        cards = cards_in_use(self.stored)
        if len(set(cards.coins)) * cards.richest_lot > MAX_WORK:
            return Reading(self.say("too-varied"), Fraction(), None)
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
        return Reading(sentence, chance, bars(self.words, self.say("axis"), series))

    def inputs(self, state: Seen) -> Child:
        words, cards = self.words, cards_in_use(self.stored)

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
            trays(words, [seen], state.tray, lambda tray: replace(state, tray=tray), keys, coin),
        )
