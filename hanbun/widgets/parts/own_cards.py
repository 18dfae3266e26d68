"""An owner's card set, which the browser keeps as a card file. A game without any has none."""

from collections.abc import Mapping

from hanbun.core.spec import AnySpec
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Child, tag
from hanbun.widgets.runtime.site_settings import site_settings
from hanbun.widgets.runtime.stored import StoredValue
from hanbun.wording import Words


def watched(spec: AnySpec) -> tuple[str, ...]:
    return (spec.cards.stored_as,) if spec.cards else ()


def stored_value(spec: AnySpec) -> StoredValue[object]:
    assert spec.cards
    prefix = spec.cards.stored_as
    return StoredValue(f"{prefix}1", spec.cards.from_text, f"{prefix}unread")


def readers_text(spec: AnySpec, stored: Mapping[str, str]) -> str:
    """The reader's own card file, or nothing if there is none that can be read."""
    value = stored_value(spec)
    return "" if value.read(stored) is None else stored[value.key]


def text(spec: AnySpec, stored: Mapping[str, str]) -> str:
    """The card file in use: the reader's, else the site's, else none."""
    return (readers_text(spec, stored) or site_settings().cards) if spec.cards else ""


def parsed(spec: AnySpec, text: str) -> object:
    """The card set, or `None` for the game's usual cards."""
    return spec.cards.from_text(text) if spec.cards and text else None


def editor_link(spec: AnySpec, words: Words) -> Child:
    address = page_link(f"{spec.name}-cards")
    return tag("a", words(f"{spec.name}.own-cards"), href=address) if address else None


def stand_in_notice(spec: AnySpec, words: Words, cards: object = None) -> Child:
    """What must be said wherever made-up cards are shown."""
    if not spec.cards or cards not in (None, spec.cards.stand_in()):
        return None
    text = words(f"{spec.name}.stand-in")
    return tag("p.small.notice", text, " ", editor_link(spec, words), data_key="stand-in")


def example_notice(spec: AnySpec, words: Words, stored: Mapping[str, str]) -> Child:
    """For what keeps to made-up cards. A reader who has real ones isn't asked for them again."""
    if not text(spec, stored):
        return stand_in_notice(spec, words)
    return tag("p.small.notice", words("cards.example"), data_key="stand-in")


def brief_notice(spec: AnySpec, words: Words) -> Child:
    """For a screen with no room to spare. It is true whichever cards the reader has."""
    if not spec.cards:
        return None
    return tag("a.notice", words("cards.made-up"), href=page_link(f"{spec.name}-cards"))
