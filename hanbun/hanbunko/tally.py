"""H14 at a real table: the turned-over piles are entered one by one, as totals or as cards."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from hanbun.errors import ImpossibleCardsError
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.record import cards_in
from hanbun.hanbunko.view import View, possible_sums
from hanbun.wording import Seat

BY_CARDS, BY_TOTAL, ENTER_TOTAL = "by cards", "by total", "enter total"


@dataclass(frozen=True)
class Count:
    """A pile's points, and its unknown cards if they were entered."""

    seat: int
    points: int
    cards: Cards = ()


@dataclass(frozen=True)
class Tally:
    """`typed` is the digits or the cards so far of the pile that is being entered."""

    view: View
    counts: tuple[Count, ...] = ()
    by_cards: bool = False
    typed: tuple[int, ...] = ()

    @property
    def scores(self) -> tuple[int | None, ...]:
        counted = {count.seat: count.points for count in self.counts}
        return tuple(counted.get(seat, score) for seat, score in enumerate(self.view.scores))

    @property
    def seat(self) -> int:
        """Whose pile is next, clockwise from the follower."""
        scores = self.scores
        return next(seat for seat in self.view.seats_around if scores[seat] is None)

    @property
    def number(self) -> int:
        return int("".join(map(str, (0, *self.typed))))

    def unseen(self) -> dict[int, int]:
        return self._pool(self.typed if self.by_cards else ())

    def _pool(self, cards: Cards = ()) -> dict[int, int]:
        turned = (card for count in self.counts for card in count.cards)
        return self.view.rules.copies.remaining((*self.view.placed, *turned, *cards))

    def possible_totals(self) -> list[int]:
        points, unknown = self.view.known_score(self.seat)
        if self.view.table.missed:
            return list(range(points, max(points, self.view.rules.copies.worth) + 1))
        return [points + total for total in possible_sums(self._pool(), unknown)]

    def enter(self, entry: str) -> Tally | None:
        """The tally after an entry, or `None` for an entry that isn't about the piles."""
        if entry in (BY_CARDS, BY_TOTAL):
            return replace(self, by_cards=entry == BY_CARDS, typed=())
        if self.by_cards:
            return self._card(cards_in(entry, self.view.rules)[0]) if entry.isdecimal() else None
        if entry == ENTER_TOTAL and self.typed:
            return self._total()
        return self._digit(int(entry)) if entry.isdecimal() and len(entry) == 1 else None

    def _card(self, card: int) -> Tally:
        cards = (*self.typed, card)
        self._pool(cards)  # refuses a copy too many
        points, unknown = self.view.known_score(self.seat)
        if len(cards) < unknown:
            return replace(self, typed=cards)
        return self._with(Count(self.seat, points + sum(cards), cards))

    def _digit(self, digit: int) -> Tally:
        """A total needs no confirming once another digit would make it too large."""
        grown, possible = replace(self, typed=(*self.typed, digit)), self.possible_totals()
        # A wrong first digit waits for the second, so that the refusal names the whole number.
        is_whole = bool(self.typed) or grown.number in possible
        most_digits = len(str(self.view.rules.copies.worth))
        if len(grown.typed) == most_digits or (is_whole and 10 * grown.number > possible[-1]):
            return grown._total()
        return grown

    def _total(self) -> Tally:
        total, possible = self.number, self.possible_totals()
        if total not in possible:
            points, unknown = self.view.known_score(self.seat)
            raise ImpossibleCardsError(
                "total-gap" if possible[0] < total < possible[-1] else "total-range",
                "H14",
                who=Seat(self.seat),
                total=total,
                points=points,
                unknown=unknown,
                least=possible[0],
                most=possible[-1],
            )
        return self._with(Count(self.seat, total))

    def _with(self, count: Count) -> Tally:
        grown = replace(self, counts=(*self.counts, count), typed=())
        if not self.view.table.missed and (others := next(grown._clashes(), None)):
            raise ImpossibleCardsError(
                "totals-clash",
                "H14",
                who=Seat(count.seat),
                total=count.points,
                others=tuple(Seat(other.seat) for other in others if other != count),
            )
        return grown

    def _clashes(self) -> Iterator[tuple[Count, ...]]:
        """Groups of totals that the unseen cards can't make between them."""
        pool, totals = self._pool(), [count for count in self.counts if not count.cards]
        for size in range(1, len(totals) + 1):
            for group in combinations(totals, size):
                known = [self.view.known_score(count.seat) for count in group]
                points, unknown = map(sum, zip(*known, strict=True))
                if sum(c.points for c in group) - points not in possible_sums(pool, unknown):
                    yield group
