"""Hanbunko's table, for a stand-alone picture."""

from dataclasses import replace

from hanbun.core.counting import without
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.table import Turn
from hanbun.hanbunko.ui.felt import badge_of, motif_of, turn_on_show
from hanbun.hanbunko.view import View
from hanbun.widgets.parts.svg.scene import Piece, Player, Scene, Zone
from hanbun.wording import Seat, Words

BACK, SLOT = Piece("back"), Piece("slot")


def scene(view: View, words: Words) -> Scene:
    table, turn = view.table, turn_on_show(view.table)
    upper, lower = _shares(view, turn, words)
    deck = Zone(words("hanbunko.felt.deck-size", size=table.deck), [BACK if table.deck else SLOT])
    discards = Zone(
        words("hanbunko.felt.discards", size=len(table.discards)),
        _halved(table.discards[-1:], ()) or [SLOT],
    )
    return Scene(
        [_player(view, seat, words) for seat in range(view.players)],
        [[deck, upper], [discards, lower]],
        banner=words("hanbunko.felt.signal") if table.signalled and not view.over else "",
        # Once play has begun, the gone cards are in the piles, and too many to list.
        footnote=words("hanbunko.shown.gone", cards=view.gone)
        if view.gone and not table.past
        else "",
    )


def _player(view: View, seat: int, words: Words) -> Player:
    points, unseen = view.shown_score(seat)
    hidden = f" {words('hanbunko.felt.unseen', cards=unseen)}" if unseen else ""
    last = [words("hanbunko.last-seat")] if seat == view.table.last_seat else []
    lines = [words("ui.points", points=points) + hidden]
    return Player(badge_of(view, seat, words), lines, won=seat in view.winners, tallies=last)


def _sweets(cards: Cards) -> list[Piece]:
    return [Piece("plain", str(card), motif_of(card)) for card in cards]


def _halved(share: Cards, left: Cards) -> list[Piece]:
    return _sweets(left) + [replace(lost, struck=True) for lost in _sweets(without(share, left))]


def _shares(view: View, turn: Turn, words: Words) -> tuple[Zone, Zone]:
    def zone(key: str, seat: int, pieces: list[Piece], whole: Cards, *notes: str) -> Zone:
        label = [words(f"hanbunko.felt.{key}", who=Seat(seat))]
        label += [words("ui.sum", sum=sum(whole))] if whole else []
        label += [words("hanbunko.one-more")] if turn.one_more and seat == turn.elder else []
        return Zone(" · ".join([*label, *notes]), pieces, span=3)

    elder, younger, offer = turn.elder, turn.younger, turn.offer
    if verdict := turn.verdict:
        found = words("hanbunko.guilty" if verdict.guilty else "hanbunko.innocent")
        return (
            zone("kept", elder, _halved(verdict.kept, verdict.to_elder), verdict.kept, found),
            zone("offer", younger, _halved(offer, verdict.to_younger), offer),
        )
    offered = zone("offer", younger, _sweets(offer), offer)
    if offer:
        kept = view.kept_on(turn)
        unknown = [BACK] * (turn.hidden_size - len(kept))
        pencilled = [Piece("back", str(card)) for card in kept]
        return zone("kept", elder, pencilled + unknown, () if unknown else kept), offered
    held = view.hand_on(turn)
    return zone("hand", elder, _sweets(held) + [BACK] * (turn.size - len(held)), ()), offered
