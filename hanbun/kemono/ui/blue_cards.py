"""When a blue card pays: stored for the stand-in cards, and worked out for an owner's."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from hanbun.kemono.ai import bargains
from hanbun.kemono.ai.bargains import Chances
from hanbun.kemono.card_set import from_text
from hanbun.kemono.spec import SPEC
from hanbun.simulation import interval
from hanbun.widgets.panels.strategy.finding import changed_switches, switches_note
from hanbun.widgets.panels.strategy.running import Trials, controls
from hanbun.widgets.parts import charts, own_cards
from hanbun.widgets.parts.controls import data_table
from hanbun.widgets.parts.seating import players_choice
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.panel import Panel


@dataclass(frozen=True)
class Shopping:
    players: int = 3
    cards: str = ""
    done: int = 0
    found: tuple[Chances, ...] = ()
    running: bool = False


def _interval(card: Chances) -> tuple[float, float]:
    return interval(card.paid / card.count, card.count)


class BlueCardsPanel(Panel[Shopping]):
    follows_players = True

    def __init__(self, language: str) -> None:
        super().__init__(f"{SPEC.name}-strategy-blue-cards", language, own_cards.watched(SPEC))
        self.trials = Trials[list[Chances]]()

    def start(self) -> Shopping:
        return Shopping()

    def _current(self, state: Shopping) -> Shopping:
        """Results for other cards than those in use are dropped."""
        cards = own_cards.text(SPEC, self.stored)
        return state if state.cards == cards else Shopping(state.players, cards)

    def pending(self, state: Shopping) -> int | None:
        return 0 if state.cards and self._current(state).running else None

    def advance(self, state: Shopping) -> Shopping:
        setup = state.players, from_text(state.cards)
        play, numbers = partial(bargains.trial, *setup), range(state.done, bargains.GAMES)
        for number, moves in self.trials.finished(setup, numbers, play):
            state = replace(
                state, done=number + 1, found=bargains.merged(chain(state.found, *moves))
            )
        return replace(state, running=state.done < bargains.GAMES)

    def draw(self, state: Shopping) -> Html:
        words, state = self.words, self._current(state)
        sizes = players_choice(SPEC, words, state.players, Shopping)
        if not state.cards:
            found = self._found(bargains.stored(state.players), bargains.GAMES)
            return join(found, sizes, own_cards.stand_in_notice(SPEC, words))
        run = controls(
            words, state.done, bargains.GAMES, state.running, lambda on: replace(state, running=on)
        )
        found = self._found(state.found, state.done) if state.done else None
        return join(tag("p", words("study.blue.own")), sizes, run, found)

    def _found(self, found: tuple[Chances, ...], games: int) -> Child:
        def say(key: str, **facts: object) -> str:
            return self.words(f"study.blue.{key}", **facts)

        if not found:
            return tag("p.answer", say("never"))
        cards = sorted(bargains.by_card(found), key=lambda card: -card.paid / card.count)
        count, paid = sum(card.count for card in cards), sum(card.paid for card in cards)
        curve = {each.round: each.paid / each.count for each in bargains.by_round(found)}
        rows = (
            [
                card.value,
                str(card.price),
                self.words.format_field(card.paid / card.count, "%"),
                self.words.format_field(card.wins / card.count / 100, "+"),
                str(card.count),
            ]
            for card in cards
        )
        head = [say(column) for column in ("card", "price", "pays", "gain", "chances")]
        best, worst = cards[0], cards[-1]
        told_apart = _interval(worst)[1] < _interval(best)[0]
        answer = say(
            "uneven" if told_apart else "even",
            share=paid / count,
            balanced=sum(card.paid_if_balanced for card in cards) / count,
            best=best.value,
            worst=worst.value,
        )
        margin = max(high - low for low, high in map(_interval, cards)) / 2
        ignored = switches_note(SPEC, self.words, "ignored", changed_switches(SPEC))
        return (
            tag("p.answer", answer),
            charts.lines(self.words, self.words("kemono.review.turn"), [(say("pays"), curve)], "%"),
            data_table(head, rows),
            tag("p.small", say("method", games=games, margin=margin), ignored),
        )
