"""An author's puzzle or prediction, alone or as one of several steps, and their characters."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from inspect import signature
from urllib.parse import quote

from hanbun.core import checks
from hanbun.core.position import AnyView, position_of
from hanbun.core.spec import AnySpec
from hanbun.errors import HanbunError, SetupError
from hanbun.records import dumps
from hanbun.teaching import puzzles
from hanbun.teaching.lessons import Option
from hanbun.teaching.puzzles import Puzzle
from hanbun.teaching.story import told
from hanbun.widgets.game_ui import AnyUI
from hanbun.widgets.panels.stepping import Place, Screen, SteppingPanel
from hanbun.widgets.panels.take_away import Embed, embed_only, take_away
from hanbun.widgets.parts.controls import choice, live, row
from hanbun.widgets.parts.exhibits import Exhibit, exhibited, read_exhibit
from hanbun.widgets.parts.gate import Gate
from hanbun.widgets.parts.names import by_animal, read_names
from hanbun.widgets.parts.questions import judged
from hanbun.widgets.parts.story import story
from hanbun.widgets.runtime.html import Child, Html, join, tag
from hanbun.widgets.runtime.panel import Panel, Still
from hanbun.wording import Words

_KINDS: Mapping[str, Callable[..., Puzzle]] = {
    "answers": puzzles.puzzle,
    "guesses": puzzles.prediction,
    "say": puzzles.told_only,
}
_EXHIBITS = ("lineup", "report", "bars")


@dataclass(frozen=True)
class Step(Puzzle):
    """A puzzle, with what only its drawing needs."""

    names: tuple[str, ...] = ()
    exhibit: Exhibit = field(default_factory=Exhibit)


def read_step(spec: AnySpec, step: object) -> Step:
    """Its keys say which kind it is."""
    if not isinstance(step, Mapping):
        raise checks.wrong_type(step, "dict", "step")
    kind = next((key for key in _KINDS if key in step), "say")
    fields, (_, _, *parameters) = dict(step), signature(_KINDS[kind]).parameters.values()
    position = fields.pop("position", None)
    if position is not None or kind == "answers":
        position = position_of(position, spec.name)
    drawn = ("position", "names", *(() if kind == "answers" else _EXHIBITS))
    for key in fields:
        checks.one_of(key, [*(parameter.name for parameter in parameters), *drawn], "key")
    for parameter in parameters:
        if parameter.default is parameter.empty and parameter.name not in fields:
            raise SetupError("step-lacks", key=parameter.name)
    names = read_names(fields.pop("names", ()), spec.players[-1])
    exhibit = read_exhibit(*(fields.pop(key, None) for key in _EXHIBITS))
    if exhibit and position is not None and (kind == "say" or fields.get("plays")):
        raise SetupError("table-or-exhibit")
    return Step(**vars(_KINDS[kind](spec, position, **fields)), names=names, exhibit=exhibit)


def read_steps(spec: AnySpec, steps: object) -> list[Step]:
    read, given = [], checks.items_of(steps, "steps")
    if not given:
        raise SetupError("option-count", name="steps", most=checks.MAX_CARDS)
    for number, step in enumerate(given, 1):
        try:
            read.append(read_step(spec, step))
        except HanbunError as error:
            raise SetupError("in-step", number=number, cause=error.phrase) from error
    return read


def _key(game: str, kind: str, steps: Sequence[Puzzle]) -> str:
    """The same on every run, and while only the responses are reworded, so that embeds last."""
    parts = [(x.text, x.start and dumps(x.start), len(x.options)) for x in steps]
    return f"{game}-{kind}-{zlib.crc32(repr(parts).encode()):08x}"


def _paragraphs(text: str, style: str = "") -> list[Html]:
    return [tag(f"p{style}", part) for part in text.split("\n\n") if part.strip()]


def _shown(words: Words, step: Step, chosen: Option | None) -> tuple[AnyView | None, Words]:
    view, words = (
        chosen.view if chosen else step.start,
        replace(words, cast=step.names or words.cast),
    )
    return view, by_animal(words, view) if view else words


def _picture(ui: AnyUI, words: Words, step: Step, view: AnyView | None, answered: bool) -> Child:
    """Until a prediction is made, nothing here answers it. Then an exhibit replaces the table."""
    concealed = step.asks == "prediction" and not answered
    if step.exhibit and not (view and concealed):
        return exhibited(words, step.exhibit, revealed=not concealed)
    table = ui.felt(view, words, None) if view else None
    return tag("div.concealing", table) if table and concealed else table


def _response(words: Words, puzzle: Puzzle, chosen: Option) -> Child:
    return (
        judged(words, chosen) if puzzle.judged else None,
        _paragraphs(chosen.why),
        None if puzzle.asks == "move" and chosen.miss else _paragraphs(puzzle.then),
    )


@dataclass(frozen=True)
class Choosing:
    choice: int | None = None


class PuzzlePanel(Panel[Choosing]):
    def __init__(self, ui: AnyUI, puzzle: Step, language: str) -> None:
        super().__init__(_key(ui.spec.name, "puzzle", [puzzle]), language)
        self.ui, self.puzzle = ui, puzzle

    def start(self) -> Choosing:
        return Choosing()

    def _chosen(self, state: Choosing) -> Option | None:
        return None if state.choice is None else self.puzzle.options[state.choice]

    def value(self, state: Choosing) -> AnyView | None:
        return _shown(self.words, self.puzzle, self._chosen(state))[0]

    def draw(self, state: Choosing) -> Html:
        puzzle, chosen = self.puzzle, self._chosen(state)
        view, words = _shown(self.words, puzzle, chosen)
        labels = {index: words.say(option.label) for index, option in enumerate(puzzle.options)}
        answering: Child = (
            choice("choice", words("lesson.your-answer"), labels, state.choice, Choosing),
            live(
                (_response(words, puzzle, chosen), self._story(words, chosen)) if chosen else None
            ),
            row(self._take_away(words, view, chosen), key="tools"),
        )
        if picture := _picture(self.ui, words, puzzle, view, bool(chosen)):
            answering = tag(
                "div.stage", tag("div", picture), tag("div", answering), data_key="stage"
            )
        kind = words("lesson.predict" if puzzle.asks == "prediction" else "lesson.try")
        return join(
            tag("p.kicker", kind, tag("b", puzzle.title) if puzzle.title else None),
            _paragraphs(puzzle.text, ".ask"),
            answering,
            self.ui.notice(view, words) if view else None,
        )

    def _story(self, words: Words, chosen: Option) -> Child:
        if not chosen.before or not chosen.view:
            return None
        happened = story(self.ui.spec.name, words, told(chosen.before, chosen.view))
        return happened, tag("p.small", words("lesson.by-chance")) if chosen.by_chance else None

    def _take_away(self, words: Words, view: AnyView | None, chosen: Option | None) -> Child:
        embed = Embed(self.puzzle.title or self.puzzle.text)
        if view is None:
            return embed_only(words, embed)
        concealed = self.puzzle.asks == "prediction" and not chosen
        return take_away(words, Gate.of_example(view), embed, icon=True, concealed=concealed)


class StepsPanel(SteppingPanel[Step]):
    style = "own-steps"

    def __init__(self, ui: AnyUI, steps: Sequence[Step], language: str, onward: str = "") -> None:
        super().__init__(_key(ui.spec.name, "steps", steps), language)
        if not isinstance(onward, str):
            raise checks.wrong_type(onward, "str", "onward")
        self.ui, self.steps, self.heading = ui, steps, onward.strip()

    def after_last(self) -> Child:
        anchor = quote(self.heading.replace(" ", "-"))
        return tag("a.button.primary", self.heading, href=f"#{anchor}") if anchor else None

    def screen(self, state: Place, step: Step, index: int | None) -> Screen:
        chosen = None if index is None else step.options[index]
        view, words = _shown(self.words, step, chosen)
        title = tag("h2", step.title) if step.title else None
        text = _response(words, step, chosen) if chosen else _paragraphs(step.text)
        small_print = (
            tag("span", words("lesson.by-chance")) if chosen and chosen.by_chance else None,
            embed_only(words, Embed(self.steps[0].title or self.steps[0].text))
            if self.is_last(state)
            else None,
        )
        picture = _picture(self.ui, words, step, view, bool(chosen))
        return Screen(words, live(title, text), picture, small_print)


class LineupPanel(Panel[Still]):
    def __init__(self, game: str, exhibit: Exhibit, language: str) -> None:
        super().__init__(f"{game}-lineup", language)
        self.exhibit = exhibit

    def start(self) -> Still:
        return Still()

    def draw(self, state: Still) -> Html:
        return exhibited(self.words, self.exhibit)
