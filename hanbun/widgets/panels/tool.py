"""An odds tool teaches in one order: a question, a guess, and only then the answer."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from hanbun.widgets.parts.controls import choice, fold_out, live, row
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel, done_key

GUESSES = (10, 30, 50, 70, 90)


@dataclass(frozen=True)
class Asked:
    guess: int | None = None
    revealed: bool = False
    tray: str = ""


@dataclass(frozen=True)
class Reading:
    """A tool's answer: the sentence that leads, its chance, and the chart."""

    sentence: str
    chance: Fraction
    chart: Child
    # What stands behind a verdict, folded away until the reader asks.
    reasons: Child = None


A = TypeVar("A", bound=Asked)


class Tool(Panel[A]):
    game: str
    name: str
    also_watches: tuple[str, ...] = ()

    def __init__(self, language: str) -> None:
        key = f"{self.game}-odds-{self.name}"
        super().__init__(key, language, watches=(done_key(key), *self.also_watches))

    def say(self, key: str, **facts: object) -> str:
        return self.words(f"{self.game}.odds.{self.name}.{key}", **facts)

    @abstractmethod
    def question(self, state: A) -> str: ...

    @abstractmethod
    def read(self, state: A) -> Reading: ...

    @abstractmethod
    def inputs(self, state: A) -> Child: ...

    def notice(self) -> Child:
        return None

    def saves(self, state: A) -> Mapping[str, str]:
        return {done_key(self.key): "1"}

    def draw(self, state: A) -> Html:
        words = self.words
        if not state.revealed and done_key(self.key) not in self.stored:
            guesses = {guess: f"{guess}%" for guess in GUESSES}

            def reveal(guess: int | None = None) -> A:
                return replace(self.start(), guess=guess, revealed=True)

            return join(
                live(tag("p.ask", self.question(state))),
                choice("guess", words("tool.guess"), guesses, None, reveal),
                row(button("reveal", reveal, words("tool.skip"), style="button.quiet")),
                self.notice(),
            )
        reading = self.read(state)
        why = fold_out("why", words("advice.why"), reading.reasons) if reading.reasons else None
        return join(
            live(self._guess_checked(state, reading), tag("p.answer", reading.sentence)),
            tag(
                "div.tool",
                tag("div.output", why, reading.chart),
                tag("div.inputs", self.inputs(state)),
                data_key="tool",
            ),
            tag("p.small", tag("b", words("tool.assumes")), " ", self.say("assumes")),
            self.notice(),
        )

    def _guess_checked(self, state: A, reading: Reading) -> Child:
        """Only while the inputs are still those of the question."""
        if state.guess is None or replace(state, guess=None, revealed=False) != self.start():
            return None
        nearest = min(GUESSES, key=lambda guess: abs(guess - 100 * reading.chance))
        verdict = "close" if nearest == state.guess else "low" if state.guess < nearest else "high"
        return tag("p.small", self.words(f"tool.{verdict}", guess=state.guess))
