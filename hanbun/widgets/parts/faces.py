"""The players' portraits."""

from hanbun.widgets.parts.names import ANIMALS, animal_called
from hanbun.widgets.runtime.html import Html, tag
from hanbun.wording import Phrase, Words

# By seat, which a record keeps, so that a person has one face wherever their game is shown.
GUESTS = ("cat", "frog", "pig", "chick", "elephant")


def look_of(words: Words, seat: int, moved: int = 0) -> str:
    """The reader and the bots look like their names. Anyone else has their seat's face.

    Where the start has `moved` on in rematches, it is the seat that they had at first.
    """
    name, guest = words.name(seat), GUESTS[(seat + moved) % len(words.names or GUESTS)]
    return next((animal for animal in ANIMALS if name == Phrase(f"name.{animal}")), guest)


def _avatar(look: str, crowned: bool) -> Html:
    return tag(f"span.avatar.{look}", tag("span.crown") if crowned else None)


def face(words: Words, seat: int, crowned: bool = False, moved: int = 0) -> Html:
    return _avatar(look_of(words, seat, moved), crowned)


def portrait(words: Words, name: str, seat: int, crowned: bool = False) -> Html:
    """Of an author's character, who has the face that they would have at a table."""
    return _avatar(animal_called(words, name) or GUESTS[seat], crowned)
