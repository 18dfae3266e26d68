"""Putting a game right: the log of turns, a turn entered again, and the position's forms."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hanbun.core.notation import Fields, write_fields
from hanbun.core.position import AnyView
from hanbun.core.spec import Companion
from hanbun.widgets.panels.companion import turn_log
from hanbun.widgets.panels.companion.screen import Correction, SavedGames, Screen, stamped
from hanbun.widgets.panels.companion.turn_log import LoggedTurn, Replay
from hanbun.widgets.parts.board import AnyCompanionUI, Form
from hanbun.widgets.parts.controls import fold_out, row
from hanbun.widgets.runtime.html import Child, Html, button, tag
from hanbun.widgets.runtime.panel import Saving, worded
from hanbun.wording import Words


def drafted(screen: Screen, fields: Fields) -> Screen:
    return replace(screen, draft=tuple((name, *words) for name, words in fields.items()))


def fix_screen(
    words: Words,
    drawn: AnyCompanionUI,
    screen: Screen,
    steps: list[Companion],
    enter: Callable[[str], object],
) -> Child:
    view, fields = steps[-1].view, {name: words for name, *words in screen.draft or ()}
    change = partial(drafted, screen)
    form = Form(words, fields, change, screen.tray, lambda tray: replace(screen, tray=tray))
    apply = button(
        "apply",
        lambda: enter(f"position {write_fields(fields)}"),
        words("companion.apply"),
        style="button.primary",
    )
    back = row(button("back", screen.closed, words("companion.back")), key="back")
    if screen.catching_up and drawn.catch_up_form:
        inputs = tag("div.inputs", drawn.catch_up_form(view, form), data_key="form")
        return back, _heading(words("companion.missed-turns")), inputs, row(apply, key="apply")
    hint = words(f"{view.game_name}.companion.position-hint")
    by_hand = (
        None if view.over else tag("p.small", hint),
        tag("div.inputs", drawn.position_form(view, form), data_key="form"),
        row(apply, key="apply"),
    )
    title, log = words("companion.position"), _log(words, drawn, screen, steps)
    if log and not view.over:
        return back, log, fold_out("position", title, by_hand)
    return back, _heading(title), by_hand, log


def _heading(text: str) -> Html:
    return tag("p.kicker", tag("b", text))


def _log(words: Words, drawn: AnyCompanionUI, screen: Screen, steps: list[Companion]) -> Child:
    def correct(turn: LoggedTurn) -> Screen:
        before = turn_log.replay(steps[0], steps[0].view, turn.before).entries
        return replace(screen.closed(), correcting=Correction(turn.number, before, len(before)))

    lines = [
        tag(
            "li",
            button(
                f"turn:{turn.number}",
                partial(correct, turn),
                tag("b", turn.number),
                " ",
                tag("span", words.say(drawn.logged(turn.after))),
            ),
        )
        for turn in turn_log.turns(steps[-1].view)
    ]
    log = tag("ul.turn-log", reversed(lines), data_key="log")
    return (_heading(words("companion.log")), log) if lines else None


class Correcting:
    """A turn that is being entered again. The saved game stays as it is until that is done."""

    def __init__(self, saved_games: SavedGames, screen: Screen) -> None:
        assert screen.correcting
        self._saved_games, self._screen, self._again = saved_games, screen, screen.correcting
        self._old = saved_games.trail.of(screen.game)
        self._turn = list(turn_log.turns(self._old[-1].view))[self._again.turn - 1]
        self._now = saved_games.trail.of(screen.game_on_show)[-1]

    @property
    def is_entered(self) -> bool:
        view: AnyView = self._now.view
        return view.over or view.table.settled >= self._again.turn

    def _later(self) -> Replay:
        return turn_log.replay(self._now, self._turn.after, self._old[-1].view)

    def outcome(self) -> Screen | Saving[Screen]:
        """The corrected game, once the turn is entered and all that follows it fits."""
        if not self.is_entered or (later := self._later()).fault:
            return self._screen
        games, old = self._saved_games, self._screen.game
        game = replace(old, entries=self._again.entries + later.entries, undone=())
        last_taps = turn_log.unfinished(old.entries, self._old, games.trail.of(game)[-1])
        return games.change(self._screen, replace(game, entries=(*game.entries, *last_taps)))

    def notice(self, words: Words, drawn: AnyCompanionUI) -> Html:
        cancel = button("cancel", self._screen.closed, words("companion.cancel"))
        turn = self._again.turn
        if not self.is_entered:
            said = words("companion.correcting", turn=turn, was=drawn.logged(self._turn.after))
            return tag("div.welcome.correcting", tag("span", said), cancel)
        later = self._later()
        cause = worded(words, later.fault) if later.fault else ""
        said = words("companion.no-longer-fits", turn=later.turn, cause=cause)
        return tag("p.verdict.wrong", said, role="alert")

    def choices(self, words: Words) -> Html:
        """Where a later turn doesn't fit. The game as it was stays among the saved ones."""
        later = self._later()
        entries = self._again.entries + later.entries
        game = replace(self._screen.game, entries=entries, undone=(), identity="")
        label = words("companion.keep-correction", turn=later.turn)
        return row(
            button("keep", lambda: Screen(stamped(game)), label, style="button.primary"),
            button("cancel", self._screen.closed, words("companion.drop-correction")),
            key="afterwards",
        )
