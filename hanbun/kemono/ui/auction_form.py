"""The bid tool's inputs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from hanbun.core.counting import replaced
from hanbun.kemono.card_set import CardSet
from hanbun.kemono.cards import BUNS, Blue
from hanbun.kemono.faces import face_of, read_face
from hanbun.kemono.rules import MARKET_SIZE, PLAYERS, TIES
from hanbun.kemono.ui.auction import STATUSES, Auction, Rival, hand_given, lot_of, setter
from hanbun.kemono.ui.felt import blue, bun, coin
from hanbun.widgets.parts.controls import choice, fold_out, numbers, slider
from hanbun.widgets.parts.names import ANIMALS, animal
from hanbun.widgets.parts.trays import Face, Tray, trays
from hanbun.widgets.runtime.html import Child, Html
from hanbun.wording import Words

DIGITS = range(10)

T = TypeVar("T")


def _with_rival(state: Auction, index: int, rival: Rival) -> Auction:
    return replace(state, rivals=replaced(state.rivals, index, rival))


@dataclass(frozen=True)
class AuctionForm:
    words: Words
    cards: CardSet
    # What can be entered: the highest minimum, the number of rounds, and the blue cards.
    most: int
    rounds: int
    blues: Sequence[Blue]

    def say(self, key: str, **facts: object) -> str:
        return self.words(f"kemono.odds.bids.{key}", **facts)

    def fields(self, state: Auction, round_: int) -> Child:
        """`round_` is the state's, or later if its cards need that."""
        say, cards = self.say, self.cards
        minimums, rounds = range(self.most + 1), range(1, self.rounds + 1)
        ties = {tie: self.words(f"kemono.switch.ties.{tie}") for tie in TIES}
        label = self.words("kemono.switch.ties.label")

        def seat(count: int) -> Auction:
            return replace(state, rivals=(*state.rivals, *[Rival()] * count)[:count])

        def lay(coins: tuple[int, ...]) -> Auction:
            return replace(state, lot=sum(coins), coins=tuple(sorted(coins)))

        minimum, counts = say("minimum", minimum=state.minimum), numbers(range(1, PLAYERS[-1]))
        lot = Tray("lot", say("lot", points=state.lot), lot_of(state, cards), lay)
        when = say("round", round=round_, rounds=rounds[-1])
        return (
            slider("minimum", minimum, minimums, state.minimum, setter(state, "minimum")),
            self._coin_trays(state, [lot]),
            slider("round", when, rounds, round_, setter(state, "round")),
            choice("rivals", say("rivals"), counts, len(state.rivals), seat),
            self._hands(state),
            fold_out(
                "rest",
                say("rest"),
                self._purses(state),
                self._market(state),
                choice("ties", label, ties, state.ties, setter(state, "ties")),
            ),
        )

    def _trays(self, state: Auction, every: list[Tray[T]], keys: Iterable[T], face: Face) -> Html:
        return trays(self.words, every, state.tray or "lot", setter(state, "tray"), keys, face)

    def _hands(self, state: Auction) -> Html:
        ordered = partial(hand_given, name="hand")

        def rival_tray(index: int, rival: Rival) -> Tray[str]:
            name, who = ANIMALS[index + 1], animal(index + 1)
            status = choice(
                f"{name}:status",
                self.say("status", who=who),
                {key: self.say(f"status-{key}") for key in STATUSES},
                rival.status,
                lambda status: _with_rival(state, index, replace(rival, status=status)),
            )

            def hold(hand: tuple[str, ...]) -> Auction:
                return _with_rival(state, index, replace(rival, hand=ordered(hand)))

            return Tray(name, self.say("rival-hand", who=who), rival.hand, hold, status)

        label = self.words("kemono.felt.hand")
        every = [Tray("hand", label, state.hand, lambda hand: replace(state, hand=ordered(hand)))]
        every += [rival_tray(index, rival) for index, rival in enumerate(state.rivals)]
        keys = [str(value) for value in sorted({*BUNS, *(b.value for b in self.cards.blues)})]
        return self._trays(state, every, keys, bun)

    def _coin_trays(self, state: Auction, every: list[Tray[int]]) -> Html:
        keys = sorted({face.points for face in self.cards.coins}) if self.cards.entered else DIGITS
        return self._trays(state, every, keys, partial(coin, self.cards))

    def _purses(self, state: Auction) -> Html:
        def tray(number: int, purse: tuple[int, ...]) -> Tray[int]:
            def hold(coins: tuple[int, ...]) -> Auction:
                coins = tuple(sorted(coins))
                if not number:
                    return replace(state, purse=coins)
                rival = replace(state.rivals[number - 1], purse=coins)
                return _with_rival(state, number - 1, rival)

            label = self.words("kemono.companion.form-purse", who=animal(number))
            return Tray(f"{ANIMALS[number]}-purse", label, purse, hold)

        purses = state.purse, *(rival.purse for rival in state.rivals)
        return self._coin_trays(state, [tray(*numbered) for numbered in enumerate(purses)])

    def _market(self, state: Auction) -> Html:
        def face(text: str) -> Html:
            card = read_face(Blue, text)
            assert isinstance(card, Blue)
            return blue(card, self.words)

        def offer(faces: tuple[str, ...]) -> Auction:
            return replace(state, market=faces[-MARKET_SIZE:])

        tray = Tray("market", self.say("market"), state.market, offer)
        return self._trays(state, [tray], [*dict.fromkeys(map(face_of, self.blues))], face)
