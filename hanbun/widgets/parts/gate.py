"""The one way out for a position. Hidden cards leave a page only when their holder says so."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from hanbun import records
from hanbun.core.position import AnyPosition, AnyView, seen_from
from hanbun.records import links
from hanbun.widgets.parts import files
from hanbun.widgets.parts.controls import choice, row, yes_no
from hanbun.widgets.runtime.assets import page_link
from hanbun.widgets.runtime.html import Child, button, tag
from hanbun.widgets.runtime.panel import Visit
from hanbun.wording import Words


@dataclass(frozen=True)
class Gate:
    """Links, files and pictures are made from `position`, and from nothing else."""

    _whole: AnyPosition
    _public: AnyPosition
    consent: bool = False

    @classmethod
    def of(cls, position: AnyPosition, consent: bool = False, seat: int = 0) -> Self:
        """It makes no difference that the game is over: a slip can end one."""
        return cls(position, seen_from(position, seat).public(), consent)

    @classmethod
    def of_example(cls, view: AnyView) -> Self:
        """A lesson or a dealt drill, whose cards are nobody's secret."""
        return cls(view, view)

    @property
    def has_secrets(self) -> bool:
        return self._whole != self._public

    @property
    def position(self) -> AnyPosition:
        return self._whole if self.consent else self._public

    def fragment(self, names: Sequence[str] = ()) -> str:
        return links.pack(records.dumps(self.position, names))

    def question(self, words: Words, choose: Callable[[bool], object]) -> Child:
        if not self.has_secrets:
            return None
        return (
            choice("private", words("files.private"), yes_no(words), self.consent, choose),
            tag("p.hint", words("files.reveals"), role="alert") if self.consent else None,
        )


def download(words: Words, gate: Gate, names: Sequence[str]) -> Child:
    filename, record = f"{gate.position.game_name}.txt", records.dumps(gate.position, names)
    return row(files.download(words("files.download"), filename, record), key="download")


def link(label: str, address: str, page: str, gate: Gate, names: Sequence[str] = ()) -> Child:
    return files.link_field(label, address, page, gate.fragment(names))


def carry_to(
    page: str, name: str, label: str, position: AnyPosition, names: Sequence[str] = ()
) -> Child:
    """Opens the whole position on another page of this tab. A link could be copied and sent."""

    def visit() -> Visit:
        return Visit(f"{page_link(page)}#{links.pack(records.dumps(position, names))}")

    return button(name, visit, label) if page_link(page) else None
