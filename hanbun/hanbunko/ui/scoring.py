"""The companion's scores: ranges during a game, the piles at its end, and the winner."""

from string import digits

from hanbun.hanbunko.ai.balanced import is_solved
from hanbun.hanbunko.ai.estimates import score_estimates
from hanbun.hanbunko.tally import BY_CARDS, BY_TOTAL, ENTER_TOTAL, Tally
from hanbun.hanbunko.view import View, score_bounds
from hanbun.widgets.parts.board import BoardContext
from hanbun.widgets.parts.controls import row
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Seat, Words


def _estimates(view: View, context: BoardContext) -> bool:
    """Counts only gets what the cards prove, since an estimate is a kind of odds."""
    return not context.counts_only and is_solved(view.players, view.rules)


def score(view: View, seat: int, context: BoardContext) -> Child:
    least, most = score_bounds(view, seat)
    if view.table.missed and not view.table.counted:
        return f"{least}+"
    if least == most:
        return least
    if not _estimates(view, context):
        return f"{least}–{most}"
    guess = score_estimates(view)[seat]
    return f"{guess.low}–{guess.high}", tag("small", f" ≈{round(guess.mean)}")


def open_score(view: View, seat: int, words: Words) -> Child:
    """What everyone knows of a pile."""
    points, unknown = view.known_score(seat)
    if view.table.missed and not view.table.counted:
        return f"{points}+"
    more = tag("small", words("hanbunko.companion.face-down", cards=unknown)) if unknown else None
    return points, " ", more


def ranges_note(view: View, context: BoardContext) -> Child:
    if view.table.missed and not view.over:
        return tag("p.small", context.words("hanbunko.missed.note"))
    if view.over or not any(view.known_score(seat)[1] for seat in range(view.players)):
        return None
    key = "ranges" if _estimates(view, context) else "bounds"
    return tag("p.small", context.words(f"hanbunko.companion.{key}"))


def winner(view: View, context: BoardContext) -> Html:
    if context.hidden:
        return tag("p.result", context.words("hanbunko.companion.result-hidden"), role="status")
    return context.result(view)


def pile(tally: Tally, context: BoardContext) -> Child:
    """The pile that is being entered: what has been tapped, and what is known of it already."""
    view, seat, words = tally.view, tally.seat, context.words
    points, unknown = view.known_score(seat)
    cards = view.known_cards(seat)
    key, typed = "pile-total", "".join(map(str, tally.typed)) + "_"
    if tally.by_cards:
        # After Fix, some points have no cards to name.
        key = "pile-points" if sum(cards) != points else "pile-cards" if cards else "pile-unknown"
        typed = " ".join([*map(str, tally.typed), *"?" * (unknown - len(tally.typed))])
    hint = words(f"hanbunko.companion.{key}", cards=" ".join(map(str, cards)), points=points)
    label = "typed-cards" if tally.by_cards else "typed-total"
    return (
        tag("p.answer", words(f"hanbunko.companion.{label}", who=Seat(seat), typed=typed)),
        None if context.hidden and seat == view.seat else tag("p", hint),
    )


def cue(tally: Tally, context: BoardContext) -> str:
    left = tally.view.known_score(tally.seat)[1] - len(tally.typed)
    key = "cue-pile" if tally.by_cards else "cue-total"
    return context.words(f"hanbunko.companion.{key}", who=Seat(tally.seat), left=left)


def digit_keys(tally: Tally, context: BoardContext) -> Child:
    """From 0, so that each stays where the card of its value was."""
    return (context.key(digit, tag("span", digit), begun=len(tally.typed)) for digit in digits)


def pile_buttons(tally: Tally, context: BoardContext) -> Html:
    def key(entry: str, style: str = "button", on: bool = True) -> Html:
        label = context.words(f"hanbunko.companion.{entry.replace(' ', '-')}")
        return context.key(entry, label, style=style, on=on, begun=len(tally.typed))

    if tally.by_cards:
        return row(key(BY_TOTAL))
    # After missed turns, nobody knows how many cards to ask for.
    by_cards = None if tally.view.table.missed else key(BY_CARDS)
    return row(by_cards, key(ENTER_TOTAL, "button.primary", on=bool(tally.typed)))
