"""The players' portraits."""

from hanbun.widgets.parts.names import ANIMALS
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import Phrase, Words

# By seat, which a record keeps, so that a person has one face wherever their game is shown.
GUESTS = ("cat", "frog", "pig", "chick", "elephant")


def look_of(words: Words, seat: int) -> str:
    """The reader and the bots look like their names. Anyone else has their seat's face."""
    name = words.name(seat)
    return next((animal for animal in ANIMALS if name == Phrase(f"name.{animal}")), GUESTS[seat])


def face(words: Words, seat: int, crowned: bool = False) -> Html:
    return tag(f"span.avatar.{look_of(words, seat)}", tag("span.crown") if crowned else None)
