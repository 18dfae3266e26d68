"""Tables with no play on them, for a game's premise and its set-up."""

from collections.abc import Callable

from hanbun.core.position import AnyView
from hanbun.widgets.parts.faces import face
from hanbun.widgets.parts.felt import rivals, tabletop
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Words


def bargain(view: AnyView, words: Words, mine: Child, theirs: Child) -> Html:
    """The reader and a neighbour, each behind a fan of cards."""
    sides = (
        tag("div.side", face(words, seat), tag("div.spread", cards))
        for seat, cards in ((view.seat, mine), (rivals(view)[0], theirs))
    )
    return tabletop(view, words, tag("div.bargain", sides))


def pile(caption: str, *cards: Child) -> Html:
    return tag("div.stack", tag("div.cards", *cards), tag("span.label", caption))


def seated(view: AnyView, words: Words, chip: Callable[[int], Html], *piles: Html) -> Html:
    """Everyone in their seat, around the piles."""
    return tabletop(
        view,
        words,
        tag("div.rivals", map(chip, rivals(view))),
        tag("div.piles", piles),
        tag("div.mine", chip(view.seat)),
        style="seated",
    )
