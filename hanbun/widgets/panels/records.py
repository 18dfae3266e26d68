"""Opens a record from a file, a paste or a link, and steps through it."""

from base64 import b64decode, b64encode
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from random import Random
from typing import Self

from hanbun import records
from hanbun.core.position import AnyPosition, AnyView, BaseGame, position_of, seen_from
from hanbun.core.text import is_ambiguous, read_text
from hanbun.errors import RecordError
from hanbun.games import GAMES
from hanbun.records import links
from hanbun.teaching import review
from hanbun.teaching.story import outcome, told
from hanbun.widgets.game_ui import ui_of
from hanbun.widgets.panels.take_away import take_away
from hanbun.widgets.parts import files, gate
from hanbun.widgets.parts.controls import choice, fold_out, live, row, slider
from hanbun.widgets.parts.gate import Gate
from hanbun.widgets.parts.names import by_animal, by_place
from hanbun.widgets.parts.review import Reviewer
from hanbun.widgets.parts.story import story
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel
from hanbun.widgets.runtime.site_settings import site_settings
from hanbun.wording import Seat, Words

_read = lru_cache(maxsize=2)(records.read)


@dataclass(frozen=True)
class Reading:
    text: str = ""
    step: int = 0
    seat: int = 0
    paste: str = ""
    private: bool = False
    reviewing: bool = False
    # In base64, a file that waits for the reader to say which of its two readings is right.
    ambiguous: str = ""


class RecordsPanel(Panel[Reading]):
    linked = True

    def __init__(self, language: str) -> None:
        super().__init__("records", language)
        self._reviewers: dict[str, Reviewer] = {}

    def start(self) -> Reading:
        return Reading()

    def opened_on(self, position: object) -> Self:
        return self.preset_to(self._open(records.dumps(position_of(position))))

    def value(self, state: Reading) -> AnyPosition | None:
        return _read(state.text).positions[state.step] if state.text else None

    def from_link(self, state: Reading, fragment: str) -> Reading:
        return self._open(links.unpack(fragment))

    def _reviewed(self, state: Reading) -> AnyView:
        return seen_from(_read(state.text).positions[-1], state.seat)

    def _reviewer(self, state: Reading) -> Reviewer | None:
        game = self._reviewed(state).game_name
        if game not in self._reviewers and (adviser := GAMES[game].adviser):
            self._reviewers[game] = Reviewer(adviser)
        return self._reviewers.get(game)

    def pending(self, state: Reading) -> int | None:
        reviewer = self._reviewer(state) if state.reviewing else None
        return 0 if reviewer and reviewer.pending(self._reviewed(state)) else None

    def advance(self, state: Reading) -> Reading:
        if reviewer := self._reviewer(state):
            reviewer.advance(self._reviewed(state))
        return state

    def _review(self, state: Reading, words: Words) -> Child:
        record, last, reviewer = _read(state.text), self._reviewed(state), self._reviewer(state)
        if not reviewer:
            return None
        if not state.reviewing:
            label = words("review.open")
            begin = partial(replace, state, reviewing=True)
            return row(button("review", begin, label, style="button.primary"), key="review")

        def retry(rank: int, view: AnyView) -> Child:
            if not self.address or view.game_name not in site_settings().games:
                return None
            games = [game for game in record.positions if isinstance(game, BaseGame)]
            position: AnyPosition = review.game_behind(games, view) if games else view
            page = "play" if games or reviewer.adviser.imagine(view, Random(0)) else "table"
            label = words("review.retry")
            return gate.carry_to(
                f"{view.game_name}-{page}", f"retry:{rank}", label, position, record.names
            )

        drawn = reviewer.draw(words, record.positions[-1], last.seat, retry)
        retries = self.address and reviewer.costliest(last)
        return drawn, tag("p.small", words("review.retry-how")) if retries else None

    def _uploaded(self, state: Reading, data: bytes) -> Reading:
        if is_ambiguous(data):
            return replace(state, ambiguous=b64encode(data).decode())
        return self._open(data)

    def _open(self, source: str | bytes, encoding: str | None = None) -> Reading:
        text = read_text(source, RecordError, encoding)
        positions = _read(text).positions
        return Reading(text, step=len(positions) - 1, reviewing=positions[-1].over)

    def draw(self, state: Reading) -> Html:
        words = self.words
        if data := b64decode(state.ambiguous):
            cancel = partial(replace, state, ambiguous="")
            return join(files.which_reading(words, data, partial(self._open, data), cancel))
        opener = (
            row(files.upload(words("records.upload"), partial(self._uploaded, state))),
            files.paste_box(words("records.paste"), state.paste, lambda t: replace(state, paste=t)),
            row(button("open", lambda: self._open(state.paste), words("records.open"))),
        )
        if not state.text:
            return join(opener)
        return join(self._replay(state), fold_out("another", words("records.another"), opener))

    def _replay(self, state: Reading) -> Child:
        record = _read(state.text)
        position, game = record.positions[state.step], record.positions[0].game_name
        ui, whole = ui_of(game), isinstance(position, BaseGame)

        def view_at(step: int) -> AnyView:
            return seen_from(record.positions[step], state.seat)

        view = view_at(state.step)
        before = view_at(state.step - 1) if state.step else view.at_start()
        words = (by_animal if whole else by_place)(self.words, view, record.names)
        seats = {seat: words.say(Seat(seat)) for seat in range(view.players)}
        watching = choice(
            "seat", words("records.seat"), seats, state.seat, lambda seat: replace(state, seat=seat)
        )
        follow = gate.carry_to(
            f"{game}-table", "follow", words("records.follow"), view, record.names
        )
        shared = Gate.of(position, state.private, state.seat)
        sentences, shown = told(before, view), outcome(before, view)
        return (
            tag("p.kicker", tag("b", words(f"{game}.title"))),
            self._steps(state, words, len(record.positions) - 1),
            tag(
                "div.stage",
                tag("div", ui.felt(shown, words, None)),
                tag(
                    "div",
                    live(story(game, words, sentences)),
                    watching if whole else None,
                    row(take_away(words, Gate.of(shown, state.private)), key="picture"),
                ),
                data_key="stage",
            ),
            ui.notice(view, words),
            self._review(state, words),
            row(follow, key="follow")
            if self.address and game in site_settings().games and not view.over
            else None,
            shared.question(words, lambda private: replace(state, private=private)),
            gate.download(words, shared, record.names),
            gate.link(words("files.link"), self.address, "records", shared, record.names),
        )

    def _steps(self, state: Reading, words: Words, last: int) -> Child:
        def go(step: int) -> Reading:
            return replace(state, step=step)

        targets = {"first": 0, "back": state.step - 1, "forward": state.step + 1, "last": last}
        buttons = (
            button(
                name,
                partial(go, step) if step != state.step and 0 <= step <= last else None,
                words(f"records.{name}"),
            )
            for name, step in targets.items()
        )
        label = words("records.step", step=state.step, last=last)
        return slider("step", label, range(last + 1), state.step, go), row(buttons, key="steps")
