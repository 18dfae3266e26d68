"""The card set that Kemono Kanjo's own panels work with."""

from collections.abc import Mapping

from hanbun.kemono.card_set import CardSet, from_text, stand_in
from hanbun.kemono.spec import SPEC
from hanbun.widgets.parts import own_cards


def cards_in_use(stored: Mapping[str, str]) -> CardSet:
    return from_text(own) if (own := own_cards.text(SPEC, stored)) else stand_in()
