"""What Kemono Kanjo's odds tools share: the card set that they work with."""

from hanbun.core import checks
from hanbun.kemono import card_file
from hanbun.kemono.card_set import CardSet, from_text, stand_in
from hanbun.kemono.spec import SPEC
from hanbun.kemono.ui.cards_in_use import cards_in_use
from hanbun.kemono.view import View
from hanbun.widgets.panels.tool import E, Tool
from hanbun.widgets.parts import own_cards
from hanbun.widgets.runtime.html import Child


class CardTool(Tool[E, View]):
    game = "kemono"

    def __init__(self, language: str) -> None:
        super().__init__(language, own_cards.watched(SPEC))
        self._given_cards: CardSet | None = None

    @property
    def cards(self) -> CardSet:
        return self._given_cards or cards_in_use(self.stored)

    def use(self, cards: object) -> CardSet:
        """Work with a caller's set, if they gave one."""
        self._given_cards = checks.instance_or_default(cards, CardSet, self.cards, "cards")
        return self._given_cards

    def card_file(self) -> str:
        return "" if self.cards == stand_in() else card_file.write(self.cards.every)

    def use_card_file(self, text: str) -> None:
        self.use(from_text(text) if text else stand_in())

    def notice(self) -> Child:
        return own_cards.stand_in_notice(SPEC, self.words, self.cards)
