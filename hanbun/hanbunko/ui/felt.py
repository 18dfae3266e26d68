"""Hanbunko's table, as one seat sees it."""

from collections.abc import Iterable
from functools import partial

from hanbun.core.counting import without
from hanbun.hanbunko.cards import COPIES, Cards
from hanbun.hanbunko.moves import Call, Keep
from hanbun.hanbunko.rules import CROSSWISE, Rules
from hanbun.hanbunko.table import Phase, Table, Turn
from hanbun.hanbunko.view import View
from hanbun.widgets.parts.controls import row
from hanbun.widgets.parts.faces import face
from hanbun.widgets.parts.felt import Play, Tap, card, rivals, seat_chip, tabletop, zone
from hanbun.widgets.parts.moments import moment, seam
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.wording import Seat, Words


def motif_of(value: int) -> str:
    return "candy" if value < 4 else "dango" if value < 7 else "cake"


def sweet(value: int, label: str = "", tap: Tap | None = None, style: str = "") -> Html:
    return card(f"{motif_of(value)}.{style}", value, label=label, tap=tap)


def sweets(values: Iterable[int], style: str = "") -> list[Html]:
    return [sweet(value, style=style) for value in values]


def face_down(words: Words, known: Cards, size: int) -> list[Html]:
    """Face-down cards, with the value pencilled on those that the reader knows."""
    pencilled = [card("back", v, label=words("hanbunko.felt.known", card=v)) for v in known]
    return pencilled + [card("back", "", label=words("ui.face-down"))] * (size - len(known))


def turn_on_show(table: Table) -> Turn:
    """Until the next deal, a doubt's cards stay where they were turned over."""
    if table.phase is Phase.SHOW and table.past and table.past[-1].number + 1 == table.turn.number:
        return table.past[-1]
    return table.turn


def felt(view: View, words: Words, play: Play | None = None) -> Html:
    table = view.table
    turn = turn_on_show(table)
    upper, lower = _shares(view, turn, words, play)
    deck = tag(
        "div.stack.deck" + (".signalled" if table.signalled else ""),
        card("back" if table.deck else "slot", "", label=words("hanbunko.felt.deck")),
        tag("span.label", words("hanbunko.felt.deck-size", size=table.deck)),
        data_source=True,
    )
    discards = tag(
        "div.stack.discards",
        sweet(table.discards[-1], style="lost")
        if table.discards
        else card("slot", "", label=words("nothing")),
        tag("span.label", words("hanbunko.felt.discards", size=len(table.discards))),
        data_pile=len(table.discards),
    )
    stamp = seam(_stamp(turn, table.rules, words))
    signal = tag("p.banner", words("hanbunko.felt.signal")) if table.signalled else None
    return join(
        tabletop(
            view,
            words,
            tag("div.rivals", (_seat(view, seat, words) for seat in rivals(view))),
            tag("div.middle", deck, upper, stamp, discards, lower, data_key="middle"),
            None if view.over else signal,
            tag("div.mine", _seat(view, view.seat, words), data_key="mine"),
        ),
        _moves(view, words, play) if play else None,
    )


def _stamp(turn: Turn, rules: Rules, words: Words) -> Child:
    """A doubt's verdict on the elder, with the comparison that decided it."""
    if not turn.verdict:
        return None
    kept, offered = sum(turn.verdict.kept), sum(turn.offer)
    found, ink = ("guilty", "loss") if turn.verdict.guilty else ("innocent", "gain")
    reason = f"{kept} > {offered}" if kept > offered else f"{kept} ≤ {offered}"
    if turn.verdict.guilty and kept <= offered:
        reason = words("hanbunko.felt.at-limit", limit=rules.one_more_limit)
    said = face(words, turn.elder), tag("b", words(f"hanbunko.{found}")), tag("span", reason)
    return moment("doubt", turn.number, f"stamp.{ink}", said)


def badge_of(view: View, seat: int, words: Words) -> str:
    turn = view.table.turn
    roles = {turn.elder: "hanbunko.elder", turn.younger: "hanbunko.younger"}
    role = "ui.winner" if seat in view.winners else None if view.winners else roles.get(seat)
    if role and turn_on_show(view.table) is not turn:
        return words("ui.next-role", role=words(role))
    return words(role) if role else ""


def _seat(view: View, seat: int, words: Words) -> Html:
    points, unseen = view.shown_score(seat)
    pile = tag(
        "span.pile",
        words("ui.points", points=points),
        tag("small", words("hanbunko.felt.unseen", cards=unseen)) if unseen else None,
        data_pile=view.table.piles[seat].size,
    )
    note = tag("small.tally", words("hanbunko.last-seat")) if seat == view.table.last_seat else None
    return seat_chip(view, seat, words, badge_of(view, seat, words), pile, note)


def _shares(view: View, turn: Turn, words: Words, play: Play | None) -> tuple[Html, Html]:
    def label(key: str, seat: int, cards: Cards | None = None) -> Child:
        text = words(f"hanbunko.felt.{key}", who=Seat(seat))
        total = tag("b", words("ui.sum", sum=sum(cards))) if cards else None
        called = turn.one_more and seat == turn.elder
        return text, total, tag("span.role", words("hanbunko.one-more")) if called else None

    elder, younger = turn.elder, turn.younger
    if verdict := turn.verdict:
        return (
            zone(
                "kept",
                label("kept", elder, verdict.kept),
                halved(verdict.kept, verdict.to_elder, words),
            ),
            zone(
                "offer",
                label("offer", younger, turn.offer),
                halved(turn.offer, verdict.to_younger, words),
            ),
        )
    if turn.offer:
        kept = view.kept_on(turn)
        whole = kept if len(kept) == turn.hidden_size else None
        return (
            zone("kept", label("kept", elder, whole), face_down(words, kept, turn.hidden_size)),
            zone("offer", label("offer", younger, turn.offer), sweets(turn.offer)),
        )
    if play and view.hand:
        kept, offer = _picked(view.hand, play)
        cards = [_movable(value, index, words, play) for index, value in enumerate(view.hand)]
        staying = [card for index, card in enumerate(cards) if index not in play.picked]
        leaving = [card for index, card in enumerate(cards) if index in play.picked]
        prompt = tag("span.prompt", words("hanbunko.felt.tap-to-offer"))
        return (
            zone("kept", label("kept", elder, kept), staying),
            zone("offer", label("offer", younger, offer), leaving or prompt),
        )
    known = view.hand_on(turn)
    hand = sweets(known) + face_down(words, (), turn.size - len(known))
    return zone("kept", label("hand", elder), hand), zone("offer", label("offer", younger))


def halved(share: Cards, left: Cards, words: Words) -> list[Html]:
    lost = without(share, left)
    struck = (sweet(v, words("hanbunko.felt.lost", card=v), style="lost") for v in lost)
    return [*sweets(left), *struck]


def _picked(hand: Cards, play: Play) -> tuple[Cards, Cards]:
    offer = tuple(value for index, value in enumerate(hand) if index in play.picked)
    return without(hand, offer), offer


def _movable(value: int, index: int, words: Words, play: Play) -> Html:
    key = "take-back" if index in play.picked else "give"
    picked = tuple(sorted({*play.picked} ^ {index}))
    tap = f"card:{index}", partial(play.pick, picked)
    return sweet(value, words(f"hanbunko.felt.{key}", card=value), tap)


def _moves(view: View, words: Words, play: Play) -> Html:
    if view.table.phase is Phase.ANSWER:
        return row(
            play.button("accept", words("hanbunko.accept"), "button.primary"),
            play.button("doubt", words("hanbunko.doubt"), "button.primary"),
            key="moves",
        )
    kept, _ = _picked(view.hand, play)
    split = Play(play.picked, play.pick, lambda _: play.move(str(Keep(kept))))
    one_more = play.button("one more", words("hanbunko.one-more"))
    return row(
        one_more if Call.ONE_MORE in view.legal_moves() else None,
        split.button("offer", words("hanbunko.make-offer"), "button.primary"),
        key="moves",
    )


def components(words: Words) -> Html:
    cards = (
        tag("div.stack", sweet(value), tag("span.label", f"×{copies}"))
        for value, copies in COPIES.items()
    )
    size, points = sum(COPIES.values()), sum(value * n for value, n in COPIES.items())
    caption = words("hanbunko.felt.box", size=size, points=points, crosswise=CROSSWISE)
    return join(tag("div.box", cards), tag("p.small", caption))
