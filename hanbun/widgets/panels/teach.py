"""The five-minute teach: our own steps, which remember the reader's place."""

from collections.abc import Mapping
from functools import partial

from hanbun.core.position import AnyView
from hanbun.core.spec import Facts
from hanbun.teaching.lessons import Option
from hanbun.teaching.teach import Step, steps
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.panels.lesson import table_before
from hanbun.widgets.panels.stepping import Place, Screen, SteppingPanel
from hanbun.widgets.parts import own_cards
from hanbun.widgets.parts.controls import choice, live
from hanbun.widgets.parts.names import by_animal
from hanbun.widgets.parts.questions import judged, verdict
from hanbun.widgets.parts.rules import RULING_MARK, RuleWriter
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.panel import done_key
from hanbun.wording import Words

# Where the last step leads, by what each page's name adds to the game's, and to what anchor.
WAYS_ON = {"game": "", "table": "middle", "summary": ""}


def place_key(game: str) -> str:
    """The stored key for the name of the step reached. The number is the format's version."""
    return f"teach:1:{game}"


class TeachPanel(SteppingPanel[Step]):
    opens_from_storage = True

    def __init__(self, ui: AnyUI, language: str) -> None:
        self.ui, self.game, self.steps = ui, ui.spec.name, steps(ui.spec)
        self.writer = RuleWriter(ui.spec, language)
        super().__init__(f"{self.game}-teach", language, watches=(place_key(self.game),))

    def resumed(self, state: Place) -> Place:
        names, kept = [step.name for step in self.steps], self.stored.get(place_key(self.game))
        return Place(names.index(kept)) if state == self.start() and kept in names else state

    def saves(self, state: Place) -> Mapping[str, str]:
        done = {done_key(self.key): "1"} if self.is_last(state) else {}
        return {place_key(self.game): self.steps[state.step].name, **done}

    def screen(self, state: Place, step: Step, index: int | None) -> Screen:
        chosen = None if index is None else step.options[index]
        view = (chosen and chosen.view) or step.lesson.start
        words = by_animal(self.words, view)
        said = join(
            tag("h2", words(f"{self.game}.teach.{step.name}.title")),
            self._text(step, chosen, words),
        )
        return Screen(
            words,
            (live(said), self._players(state, index)),
            self._ways_on() if self.is_last(state) else self._picture(step, view, words),
            self._small_print(state, RULING_MARK in said.text),
        )

    def _text(self, step: Step, chosen: Option | None, words: Words) -> Child:
        def part(name: str, facts: Facts) -> list[Html]:
            key = f"{self.game}.teach.{step.name}.{name}"
            text = words(key, **{**self.ui.spec.teaching.teach_facts(), **facts})
            return self.writer.paragraphs(text)

        if chosen is None or step.asks == "players":
            return part("say", (chosen or step.lesson.solved).facts)
        if step.asks == "move":
            miss = chosen.miss
            return verdict(False, words.say(miss)) if miss else part("then", chosen.facts)
        return judged(words, chosen), part("then", chosen.facts)

    def _players(self, state: Place, chosen: int | None) -> Child:
        step = self.steps[state.step]
        if step.asks != "players":
            return None
        counts = {index: str(option.label) for index, option in enumerate(step.options)}
        label = self.words("teach.players")
        return choice("players", label, counts, chosen, partial(Place, state.step))

    def _picture(self, step: Step, view: AnyView, words: Words) -> Html:
        if step.picture:
            return self.ui.pictures()[step.picture](view, words)
        if view is step.lesson.start:
            return table_before(self.ui, step.lesson, words)
        return self.ui.felt(view, words, None)

    def _ways_on(self) -> Html:
        links = (
            tag(
                "a.button",
                self.words(f"teach.on.{page}"),
                href=page_link(f"{self.game}-{page}", anchor),
            )
            for page, anchor in WAYS_ON.items()
        )
        return tag("div.teach-ways", links)

    def _small_print(self, state: Place, has_ruling: bool) -> Child:
        words = self.words
        further = (
            tag("a", words("teach.thumb"), href=page_link(f"{self.game}-thumb")),
            tag("a", words("teach.rulebook"), href=page_link(self.game)),
        )
        return (
            tag("span", self.writer.ours) if has_ruling else None,
            further if self.is_last(state) else None,
            own_cards.brief_notice(self.ui.spec, words),
            tag("span.teach-keys", words("teach.keys")),
        )
