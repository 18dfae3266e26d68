"""Follows a real game, one tap at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from hanbun.core.counting import without
from hanbun.core.notation import Fields, read_fields
from hanbun.errors import IllegalMoveError, ImpossibleCardsError, SetupError
from hanbun.hanbunko import events
from hanbun.hanbunko.cards import Cards, ascending
from hanbun.hanbunko.missed import MISSED, Gap
from hanbun.hanbunko.record import cards_in, points_in, position_fields, read_event
from hanbun.hanbunko.table import Phase
from hanbun.hanbunko.tally import Tally
from hanbun.hanbunko.view import View, turn_start
from hanbun.wording import Seat

# The crosswise cards came up in this turn's draw, whether or not its shown card is entered yet.
# A record's `crosswise` line differs before that card: it cuts the deck first, and then draws.
CROSSWISE_DRAWN = "crosswise drawn"
# What the Fix form's fields start with, when they hold the final scores.
SCORE = "score"


class Wants(Enum):
    """What the next card entered is taken to be."""

    SHOWN = "shown"
    CARRIED = "carried"
    DRAWN = "drawn"
    OFFER = "offer"
    HIDDEN = "hidden"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Companion:
    """`typed` is the cards of a draw, offer or hidden share that is still being entered.

    `crosswise` is a signal that waits for the shown card of the draw that raised it.
    """

    view: View
    seated: bool = True
    typed: Cards = ()
    doubted: bool = False
    crosswise: bool = False
    gap: Gap | None = None
    _tally: Tally | None = None

    def _at(self, view: View) -> Companion:
        return Companion(view, self.seated)

    @property
    def tally(self) -> Tally | None:
        """The piles entered so far, from the end of the game until there is a winner."""
        if not self.view.over or self.view.winners:
            return None
        return self._tally or Tally(self.view)

    @property
    def wants(self) -> Wants:
        phase = self.view.table.phase
        if self.gap and self.gap.carrying:
            return Wants.CARRIED
        if phase is Phase.SHOW:
            return Wants.SHOWN
        if phase is Phase.SPLIT:
            return Wants.DRAWN if self.seated and self.view.unread else Wants.OFFER
        return Wants.HIDDEN if self.doubted else Wants.NOTHING

    @property
    def latest(self) -> View:
        """The view if the typed cards were all. An offer needs no tap to confirm it."""
        view = self.view
        if self.typed and self.wants is Wants.DRAWN:
            return view.after(events.Drew(view.seat, view.table.turn.number, self.typed))
        if self.typed and self.wants is Wants.OFFER:
            return view.after(events.Offered(self.typed))
        return view

    @property
    def deciding(self) -> View | None:
        """The view, if this seat has a choice in it."""
        view = self.latest
        entering = self.doubted or self.wants is Wants.CARRIED
        return view if view.legal_moves() and not entering else None

    def unseen(self) -> dict[int, int]:
        if self.tally:
            return self.tally.unseen()
        pool = self.latest.unseen()
        for card in self.typed if self.doubted else ():
            pool[card] -= 1
        return pool

    def enter(self, entry: str) -> Companion:
        """Take a key, the Fix form's fields, or any line of a seat's record."""
        if self.tally and (tally := self.tally.enter(entry)):
            known = tuple(score for score in tally.scores if score is not None)
            if len(known) < self.view.players:
                return replace(self, _tally=tally)
            return self._at(self.view.after(events.ScoresCounted(known)))
        if entry == MISSED:
            return self._catching_up(self._gap())
        if self.gap:
            gap = self.gap.enter(entry)
            return self._catching_up(gap) if gap else replace(self, gap=None).enter(entry)
        if entry.startswith(f"position {SCORE}"):
            return self._overrule(entry.removeprefix("position "))
        if entry.isdecimal():
            return self._card(cards_in(entry, self.view.rules)[0])
        if entry == "doubt":
            view = self.latest
            view.table.expect(Phase.ANSWER)
            return replace(self._at(view), doubted=True)._reveal()
        if entry == CROSSWISE_DRAWN:
            return self._signal()
        event = read_event(self.view, entry)
        if isinstance(event, events.Accepted):
            return self._at(self.latest.after(event))
        view = self.view.after(event)
        if isinstance(event, events.Doubted) and (
            missing := without(self.view.kept_on(self.view.table.turn), event.kept)
        ):
            raise ImpossibleCardsError("hidden-lacks", "H6", cards=missing)
        if isinstance(event, events.CrosswiseUp) and not view.over:
            return replace(self, view=view)
        return self._at(view)

    def _gap(self) -> Gap:
        """A player looks at the phone again when an offer comes to them."""
        view = self.gap.stale if self.gap else self.view
        elder = view.seat - 1 if self.seated else view.table.turn.younger
        return Gap.before_turn_of(view, elder % view.players)

    def _catching_up(self, gap: Gap) -> Companion:
        return Companion(gap.view, self.seated, gap=gap)

    def _overrule(self, text: str) -> Companion:
        """Take the table's word for the final scores, in place of any that were entered."""
        view = self.view
        typed = [" ".join(words) for words in read_fields(text, score_fields(view.scores)).values()]
        if "" in typed:
            raise SetupError("score-missing", who=Seat(typed.index("")))
        if view.table.counted:
            view = view.at_start().after_all(view.history[:-1])
        scores = tuple(points_in(score, view.rules) for score in typed)
        return self._at(view.after(events.ScoresCounted(scores)))

    def _signal(self) -> Companion:
        view, table = self.view, self.view.table
        if table.phase is Phase.SHOW:
            return replace(self, crosswise=True)
        if table.phase is Phase.ANSWER and table.turn.elder == table.last_seat:
            # H11: the draw ended the game, so there was no offer to answer.
            return self._at(view.at_start().after_all(view.history[:-1])).enter("crosswise")
        return self.enter("crosswise")

    def _card(self, card: int) -> Companion:
        view, grown = self.view, replace(self, typed=ascending((*self.typed, card)))
        match self.wants:
            case Wants.SHOWN:
                view = view.after(events.Shown(card))
                cuts = self.crosswise and not view.table.signalled
                return self._at(view.after(events.CrosswiseUp()) if cuts else view)
            case Wants.DRAWN:
                drawn = grown.latest
                return grown if drawn.unread else self._at(drawn)
            case Wants.OFFER:
                if len(grown.typed) == view.table.turn.size:
                    raise IllegalMoveError("offer-full", "H4")
                grown.unseen()  # refuses an offer that can't be made
                return grown
            case Wants.HIDDEN:
                view.rules.copies.remaining(view.placed + grown.typed)  # refuses a copy too many
                return grown._reveal()
        view.table.expect(Phase.SPLIT)
        return self

    def _reveal(self) -> Companion:
        """Settle a doubt once every card of the hidden share is known."""
        turn = self.view.table.turn
        kept = self.view.kept_on(turn) + self.typed
        if len(kept) < turn.hidden_size:
            return self
        return self._at(self.view.after(events.Doubted(ascending(kept))))

    def position(self) -> Fields:
        """For correcting: the start of this turn, or the final scores."""
        if self.view.over:
            return score_fields((self.tally or self.view).scores)
        return position_fields(turn_start(self.view))


def score_fields(scores: Sequence[int | None]) -> Fields:
    """The final scores in the Fix form, with a blank for each that isn't known."""
    return {f"{SCORE}{seat}": ("" if n is None else str(n),) for seat, n in enumerate(scores)}
