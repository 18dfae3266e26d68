"""Opens a record from a file, a paste or a link, and steps through it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from random import Random
from typing import Any

from hanbun import records
from hanbun.core.position import BaseGame
from hanbun.core.spec import AnyView, Course
from hanbun.core.text import read_text
from hanbun.errors import RecordError
from hanbun.records import links
from hanbun.teaching import review
from hanbun.widgets.game_ui import KITS
from hanbun.widgets.panels.companion.setup import table_words
from hanbun.widgets.parts import files
from hanbun.widgets.parts.controls import choice, fold_out, live, row, seated, slider, story
from hanbun.widgets.parts.review import Reviewer
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Child, Html, button, join, tag
from hanbun.widgets.runtime.panel import Panel
from hanbun.widgets.runtime.site_settings import house
from hanbun.wording import Seat, Words

_read = lru_cache(maxsize=2)(records.read)


def _at_table(words: Words, view: AnyView, names: Sequence[str]) -> Words:
    """Wording that calls an unnamed seat what the companion called it."""
    places = table_words(words, records.dumps(view.at_start())).names
    return Words(words.language, tuple(n or place for n, place in zip(names, places, strict=True)))


@dataclass(frozen=True)
class Reading:
    text: str = ""
    step: int = 0
    seat: int = 0
    paste: str = ""
    private: bool = False
    reviewing: bool = False


class RecordsPanel(Panel[Reading]):
    linked = True

    def __init__(self, language: str) -> None:
        super().__init__("records", language)
        self.reviewer = Reviewer()

    def start(self) -> Reading:
        return Reading()

    def from_link(self, state: Reading, fragment: str) -> Reading:
        return self._open(links.unpack(fragment))

    def _reviewed(self, state: Reading) -> tuple[Course, Any]:
        last = _read(state.text).positions[-1]
        view = last.view(state.seat) if isinstance(last, BaseGame) else last
        return KITS[records.game_name(last)].course, view

    def pending(self, state: Reading) -> int | None:
        return 0 if state.reviewing and self.reviewer.pending(*self._reviewed(state)) else None

    def advance(self, state: Reading) -> Reading:
        self.reviewer.advance(*self._reviewed(state))
        return state

    def _review(self, state: Reading, words: Words) -> Child:
        record, (course, last) = _read(state.text), self._reviewed(state)
        if not state.reviewing:
            label = words("review.open")
            begin = partial(replace, state, reviewing=True)
            return row(button("review", begin, label, style="button.primary"), key="review")

        def retry(rank: int, view: AnyView) -> Child:
            if not self.address or course.name not in house().games:
                return None
            position: Any = view
            page = "play"
            if isinstance(record.positions[0], BaseGame):
                position = review.game_behind(record.positions, view)
            elif not course.hindsight.imagine(view, Random(0)):
                page = "table"
            link = links.pack(records.dumps(position, record.names))
            href = page_link(f"{course.name}-{page}", link)
            return tag("a.button", words("review.retry"), href=href)

        drawn = self.reviewer.draw(course, words, record.positions[-1], last.seat, retry)
        return drawn, tag("p.small", words("review.retry-how")) if self.address else None

    def _open(self, source: str | bytes) -> Reading:
        text = read_text(source, RecordError)
        positions = _read(text).positions
        return Reading(text, step=len(positions) - 1, reviewing=positions[-1].over)

    def draw(self, state: Reading) -> Html:
        words = self.words
        opener = (
            row(files.upload(words("records.upload"), self._open)),
            files.paste_box(words("records.paste"), state.paste, lambda t: replace(state, paste=t)),
            row(button("open", lambda: self._open(state.paste), words("records.open"))),
        )
        if not state.text:
            return join(opener)
        return join(self._replay(state), fold_out("another", words("records.another"), opener))

    def _replay(self, state: Reading) -> Child:
        record = _read(state.text)
        position, game = record.positions[state.step], records.game_name(record.positions[0])
        kit, whole = KITS[game], isinstance(position, BaseGame)

        def view_at(step: int) -> Any:
            return record.positions[step].view(state.seat) if whole else record.positions[step]

        view = view_at(state.step)
        before = view_at(state.step - 1) if state.step else view.at_start()
        words = (seated if whole else _at_table)(self.words, view, record.names)
        seats = {seat: words.say(Seat(seat)) for seat in range(view.players)}
        watching = choice(
            "seat", words("records.seat"), seats, state.seat, lambda seat: replace(state, seat=seat)
        )
        follow = page_link(f"{game}-table", links.pack(records.dumps(view, record.names)))
        told = kit.course.story(before, view)
        return (
            tag("p.kicker", tag("b", words(f"{game}.title"))),
            self._steps(state, words, len(record.positions) - 1),
            tag(
                "div.stage",
                tag("div", kit.felt(kit.course.outcome(before, view), words, None)),
                tag("div", live(story(words, told)), watching if whole else None),
                data_key="stage",
            ),
            kit.notice(view, words),
            self._review(state, words),
            row(tag("a.button", words("records.follow"), href=follow), key="follow")
            if self.address and game in house().games and not view.over
            else None,
            files.sharing(
                words,
                self.address,
                position,
                record.names,
                state.private,
                lambda private: replace(state, private=private),
            ),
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
