"""The high points of a game. Each is drawn whole and still, and `motion.js` plays it once."""

from hanbun.core.position import AnyView
from hanbun.widgets.parts.faces import face
from hanbun.widgets.runtime.html import Child, Html, tag
from hanbun.wording import Seat, Words

CONFETTI = 12


def moment(kind: str, number: int, style: str, *said: Child) -> Html:
    """It is played when it comes onto a table that showed none of this `kind` and `number`."""
    return tag(f"p.moment.{style}", *said, data_moment=f"{kind} {number}")


def seam(*called: Child) -> Html:
    """A gap across the table that is kept for a moment, so that no button moves when it comes."""
    return tag("div.seam", *called, data_key="seam")


def win(view: AnyView, words: Words) -> Child:
    if not view.winners:
        return None
    winners = tuple(map(Seat, view.winners))
    said = words("moment.won" if len(winners) == 1 else "moment.shared", winners=winners)
    return moment(
        "win",
        view.table.settled,
        "triumph",
        tag("span.winners", (face(words, seat, crowned=True) for seat in view.winners)),
        tag("b", said),
        tag("span", words("ui.points", points=view.scores[view.winners[0]])),
        tag("span.confetti", [tag("i")] * CONFETTI),
    )
