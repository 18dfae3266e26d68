"""An author's own question on a position, made of the parts that a lesson is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from hanbun.core import checks
from hanbun.core.position import (
    AnyGame,
    AnyPosition,
    AnyView,
    BaseGame,
    check_turn,
    lead,
    seen_from,
)
from hanbun.core.spec import AnySpec
from hanbun.errors import HanbunError, SetupError
from hanbun.teaching.lessons import Option, moves_in
from hanbun.teaching.story import outcome
from hanbun.wording import Phrase

MAX_OPTIONS = 12
# How many deals must agree before a result is taken not to depend on the deal.
_DEALS = 16


@dataclass(frozen=True)
class Puzzle:
    title: str
    text: str
    start: AnyView | None
    asks: Literal["nothing", "move", "prediction"] = "nothing"
    options: Sequence[Option] = ()
    # Whether any option is the right one, and what follows whichever is chosen.
    judged: bool = False
    then: str = ""

    @property
    def answer(self) -> int | None:
        return next((index for index, option in enumerate(self.options) if not option.miss), None)


class _Table:
    """A position, with one deal of whatever cards its author left open."""

    def __init__(self, spec: AnySpec, position: AnyPosition, hidden: Iterable[object] | None):
        self.spec, self.start = spec, seen_from(position, position.to_move or 0)
        self._deals: list[AnyGame] = []
        if isinstance(position, BaseGame):
            if hidden is not None:
                raise SetupError("hidden-of-game")
            self._deals = [position]
        elif adviser := spec.adviser:
            known = self.start if hidden is None else adviser.knowing(self.start, hidden)
            deals = (adviser.imagine(known, Random(seed)) for seed in range(_DEALS))
            self._deals = [deal for deal in deals if deal]

    def favour(self, right: str, lines: Iterable[str]) -> None:
        """Put first the deal that best bears an answer out, so that the table never belies it."""

        def gain(deal: AnyGame, line: str) -> float:
            try:
                return lead(deal.play_all(moves_in(line)).scores, self.start.seat)
            except HanbunError:  # `option` gives the cause
                return 0

        self._deals.sort(key=lambda deal: max(gain(deal, x) - gain(deal, right) for x in lines))

    def _played(self, game: AnyGame, moves: Sequence[str]) -> AnyView:
        before, seat = game.play_all(moves[:-1]), self.start.seat
        return outcome(before.view(seat), before.play(moves[-1]).view(seat))

    def _settles_otherwise(self, deal: AnyGame, moves: Sequence[str], view: AnyView) -> bool:
        try:
            return self._played(deal, moves).scores != view.scores
        except HanbunError:
            return True

    def option(self, label: object, line: str, why: str) -> Option:
        if not (moves := moves_in(line)):
            return Option(label, self.start, self.start, why=why)
        if not self._deals:
            raise SetupError("set-by-hand")
        first, *others = self._deals
        view = self._played(first, moves)
        by_chance = any(self._settles_otherwise(deal, moves, view) for deal in others)
        return Option(label, first.view(view.seat), view, why=why, by_chance=by_chance)

    def name(self, line: str) -> object:
        """The reader's own moves in a line, as buttons elsewhere name them."""
        game, names = self._deals[0], []
        for move in moves_in(line):
            after, view = game.play(move), game.view(self.start.seat)
            if game.to_move == view.seat and (adviser := self.spec.adviser):
                names.append(adviser.name_move(view, after.moves[-1]))
            game = after
        return tuple(names) or line


def _text(given: object, name: str) -> str:
    if not isinstance(given, str):
        raise checks.wrong_type(given, "str", name)
    return given


def _responses(given: object, name: str) -> dict[str, str]:
    if not isinstance(given, Mapping):
        raise checks.wrong_type(given, "dict", name)
    if not 0 < len(given) <= MAX_OPTIONS:
        raise SetupError("option-count", name=name, most=MAX_OPTIONS)
    return {str(key): _text(why, f"{name}[{checks.quoted(key)}]") for key, why in given.items()}


def _judged(puzzle: Puzzle, keys: Sequence[str], right: object) -> Puzzle:
    if right is None:
        return puzzle
    best = puzzle.options[keys.index(checks.one_of(str(right), keys, "right"))]
    miss = Phrase(
        "lesson.lost-bet" if puzzle.asks == "prediction" else "lesson.not-so", answer=best.label
    )
    options = [
        option if option is best else replace(option, miss=miss) for option in puzzle.options
    ]
    return replace(puzzle, options=options, judged=True)


def told_only(spec: AnySpec, position: AnyPosition | None, *, say: str, title: str = "") -> Puzzle:
    start = seen_from(position, position.to_move or 0) if position else None
    return Puzzle(_text(title, "title"), _text(say, "say"), start)


def puzzle(
    spec: AnySpec,
    position: AnyPosition,
    *,
    ask: str,
    answers: Mapping[str, str],
    right: str | None = None,
    hidden: Iterable[object] | None = None,
    then: str = "",
    title: str = "",
) -> Puzzle:
    table, responses = _Table(spec, position, hidden), _responses(answers, "answers")
    check_turn(table.start)
    if not table.start.legal_moves():
        raise SetupError("no-move-yet")
    if isinstance(right, str) and right in responses and (wrong := responses.keys() - {right}):
        table.favour(right, wrong)
    options = []
    for line, why in responses.items():
        if not moves_in(line):
            raise SetupError("empty-answer")
        options.append(replace(table.option(line, line, why), label=table.name(line)))
    labels = [option.label for option in options]
    if twice := [line for line, x in zip(responses, labels, strict=True) if labels.count(x) > 1]:
        raise SetupError("same-answer", answers=tuple(map(checks.quoted, twice)))
    asked = replace(told_only(spec, position, say=_text(ask, "ask"), title=title), asks="move")
    return _judged(replace(asked, options=options, then=_text(then, "then")), [*responses], right)


def prediction(
    spec: AnySpec,
    position: AnyPosition | None,
    *,
    ask: str,
    guesses: Mapping[object, str],
    right: object = None,
    plays: str = "",
    hidden: Iterable[object] | None = None,
    then: str = "",
    title: str = "",
) -> Puzzle:
    responses = _responses(guesses, "guesses")
    if position is None and (plays or hidden is not None):
        raise SetupError("plays-nowhere")
    table = _Table(spec, position, hidden) if position else None
    ending = table.option("", _text(plays, "plays"), "") if table else Option("", None, None)
    options = [replace(ending, label=guess, why=why) for guess, why in responses.items()]
    asked = replace(
        told_only(spec, position, say=_text(ask, "ask"), title=title), asks="prediction"
    )
    return _judged(replace(asked, options=options, then=_text(then, "then")), [*responses], right)
